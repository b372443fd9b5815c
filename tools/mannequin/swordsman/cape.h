#ifndef MANNEQUIN_SWORDSMAN_CAPE_H
#define MANNEQUIN_SWORDSMAN_CAPE_H

#include "glb.h"

/* Hangs a cape from the chest of the file's skeleton, on three chains of joints that start at cape_l_1, cape_c_1 and
 * cape_r_1. */
void cape_add(glb *file, json_t *scene);

#endif
