/* Endless hills. */
#ifndef HERO_TERRAIN_H
#define HERO_TERRAIN_H

#include <troupe/base.h>

float terrain_height(float x, float z);
trp_vec3 terrain_normal(float x, float z);

#endif
