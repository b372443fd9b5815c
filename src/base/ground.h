/* A height map, as a trp_ground_desc gives it. shaders/crowd/crowd_ground.glsl reads it alike. */
#ifndef TRP_BASE_GROUND_H
#define TRP_BASE_GROUND_H

#include "base/math3d.h"

typedef struct trp_ground {
    const float *heights; /* NULL: there is no ground */
    uint32_t columns, rows;
    float x, z;
    float cells_per_m;
    uint32_t serial; /* counts the times that it has been set, so that a copy can tell when it is stale */
} trp_ground;

/* Gives the cell along one axis, and how far across it the place is. A place that is not a number is in the first. */
static inline uint32_t trp_ground_cell(float place, uint32_t height_count, float *across)
{
    const float inside = TRP_MIN(place > 0 ? place : 0, (float)(height_count - 1));
    const int32_t cell = TRP_MIN((int32_t)inside, (int32_t)height_count - 2);
    *across = inside - (float)cell;
    return (uint32_t)cell;
}

typedef struct trp_ground_spot {
    uint32_t corner; /* the index of its cell's first height */
    float across, along;
} trp_ground_spot;

static inline trp_ground_spot trp_ground_spot_at(const trp_ground *ground, float x, float z)
{
    trp_ground_spot spot;
    const uint32_t column = trp_ground_cell((x - ground->x) * ground->cells_per_m, ground->columns, &spot.across);
    const uint32_t row = trp_ground_cell((z - ground->z) * ground->cells_per_m, ground->rows, &spot.along);
    spot.corner = row * ground->columns + column;
    return spot;
}

static inline float trp_spot_height(const trp_ground *ground, trp_ground_spot spot)
{
    const float *first = &ground->heights[spot.corner], *second = first + ground->columns;
    return trp_lerp(trp_lerp(first[0], first[1], spot.across), trp_lerp(second[0], second[1], spot.across), spot.along);
}

static inline float trp_ground_height(const trp_ground *ground, float x, float z)
{
    return trp_spot_height(ground, trp_ground_spot_at(ground, x, z));
}

#endif
