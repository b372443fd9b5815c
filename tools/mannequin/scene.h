/* Describes the mannequin in glTF's terms. */
#ifndef MANNEQUIN_SCENE_H
#define MANNEQUIN_SCENE_H

#include "glb.h"
#include "parts.h"

/* Adds the skeleton, meshes, material and clips to an empty file. */
void scene_add_mannequin(glb *file);

/* Or something for it to wear, which is white so that a tint shows. */
void scene_add_gear(glb *file, const part_list *gear);

#endif
