/* The benchmarks' view and lights, for a square of characters that runs from the origin along +X and +Z. */
#ifndef STAGE_CORNER_H
#define STAGE_CORNER_H

#include <troupe/crowd.h>

enum {
    CORNER_LIGHTS = 3
};

#define CORNER_FIELD_OF_VIEW 1.0471976F

/* The lighting points at the lights, so it must not move. The first light is the sun. */
typedef struct corner_lights {
    trp_light lights[CORNER_LIGHTS];
    trp_lighting_desc lighting;
} corner_lights;

/* height_m is a character's. */
void hang_corner_lights(corner_lights *rig, float height_m);

/* From three body heights above the origin, along the diagonal. */
trp_camera corner_camera(float height_m, float aspect);

#endif
