/* Describes the mannequin in glTF's terms. */
#ifndef MANNEQUIN_SCENE_H
#define MANNEQUIN_SCENE_H

#include "glb.h"

/* Adds the skeleton, meshes, material and clips to an empty file. */
void scene_add_mannequin(glb *file);

#endif
