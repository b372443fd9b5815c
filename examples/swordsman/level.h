/* Where the swordsman fights: flat ground, a stair up and down, and a dummy beyond it. */
#ifndef SWORDSMAN_LEVEL_H
#define SWORDSMAN_LEVEL_H

#include <troupe/base.h>

typedef struct box {
    trp_vec3 center, radii;
} box;

enum {
    STEP_COUNT = 3
};

static const box STEPS[STEP_COUNT] = {
    {{0, 0.075F, 6}, {2, 0.075F, 3}}, {{0, 0.225F, 6}, {2, 0.075F, 2.3F}}, {{0, 0.375F, 6}, {2, 0.075F, 1.6F}}};
static const trp_vec3 DUMMY = {1.2F, 0, 15};

static inline float level_height(trp_vec3 at)
{
    float height = 0;
    for (const box *step = STEPS; step != STEPS + STEP_COUNT; step++) {
        const float x = at.x - step->center.x, z = at.z - step->center.z;
        if (x * x < step->radii.x * step->radii.x && z * z < step->radii.z * step->radii.z)
            height = step->center.y + step->radii.y;
    }
    return height;
}

#endif
