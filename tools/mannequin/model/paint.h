/* The mannequin's livery: what each part looks like at a point, given in its anchor's frame. */
#ifndef MANNEQUIN_PAINT_H
#define MANNEQUIN_PAINT_H

#include "base/math3d.h"

typedef struct finish {
    trp_vec3 colour; /* sRGB */
    float glow;      /* how much of the colour is given off as light */
    float metallic;
    float roughness;
    float height_m; /* relief, for the normal map */
} finish;

typedef finish paint_fn(trp_vec3 at);

paint_fn paint_torso, paint_helmet, paint_backpack, paint_leg, paint_boot;
paint_fn paint_arm, paint_pauldron, paint_hand, paint_thumb;
paint_fn paint_receiver, paint_sight, paint_grip, paint_magazine;

#endif
