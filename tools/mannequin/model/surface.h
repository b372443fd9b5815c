/* A part's surface as a grid of points, which both its triangles and its texels are made from. */
#ifndef MANNEQUIN_SURFACE_H
#define MANNEQUIN_SURFACE_H

#include "parts.h"

enum {
    SURFACE_MAX_RINGS = 32,
    SURFACE_MAX_SIDES = 24
};

/* Column `sides` repeats column 0, at the texture's seam. */
typedef struct surface {
    trp_vec3 points[SURFACE_MAX_RINGS][SURFACE_MAX_SIDES + 1]; /* in the anchor's frame */
    float column_x[SURFACE_MAX_SIDES + 1];                     /* in atlas texels */
    float row_y[SURFACE_MAX_RINGS];                            /* in atlas texels, falling as the part rises */
    uint32_t rings;
    uint32_t sides;
} surface;

surface surface_of(const part *shape);

/* The point under a place in the atlas. Off the chart it wraps in x and clamps in y. */
trp_vec3 surface_at(const surface *grid, float x, float y);

#endif
