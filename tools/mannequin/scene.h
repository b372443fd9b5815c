/* Describes the mannequin in glTF's terms. */
#ifndef MANNEQUIN_SCENE_H
#define MANNEQUIN_SCENE_H

#include "glb.h"
#include "model/parts.h"
#include "motion/clips.h"

/* Adds the skeleton, the material and the body to an empty file, and gives a scene for the caller to finish. */
json_t *scene_begin_with_body(glb *file, const char *name);

/* Takes over `keys`, which is NULL if memory ran out. */
void scene_add_clip(glb *file, clip *keys, bool keys_root);

/* Adds the skeleton, meshes, material and clips to an empty file. */
void scene_add_mannequin(glb *file);

/* Or something for it to wear, which is white so that a tint shows. */
void scene_add_gear(glb *file, const part_list *gear);

#endif
