/* What the characters stand in: a sky, a floor, and the shadow map that both receive. */
#ifndef STAGE_BACKDROP_H
#define STAGE_BACKDROP_H

#include "headless/graphics.h"

typedef struct backdrop {
    graphics_painter *painter;
    graphics_texture shadow_map;
    float grid_spacing_m; /* of the lines on the floor; 0: none */
} backdrop;

/* Destroy it whether or not this succeeds. */
trp_status backdrop_create(backdrop *scenery, uint32_t shadow_side, trp_error *err);
void backdrop_destroy(backdrop *scenery);

/* Paints the whole viewport and clears its depth, so the floor never hides a character that dips below it. The first
 * light is taken to be the sun. */
void backdrop_draw(const backdrop *scenery, const trp_camera *camera, const trp_lighting_desc *lighting,
                   float floor_height, float haze_distance);

#endif
