#include "motion_math.h"
#include "parts.h"

/* Columns: along, half width, half depth, centre in depth, centre in X, tilt. */

/* From the butt to the muzzle. */
static const ring RECEIVER[] = {
    {-0.252F, 0, 0, 0.060F, 0, 0},
    {-0.250F, 0.017F, 0.058F, 0.060F, 0, 0},
    {-0.225F, 0.019F, 0.058F, 0.060F, 0, 0},
    {-0.150F, 0.017F, 0.032F, 0.082F, 0, 0},
    {-0.090F, 0.016F, 0.024F, 0.088F, 0, 0},
    {-0.070F, 0.024F, 0.038F, 0.084F, 0, 0},
    {0.060F, 0.026F, 0.040F, 0.085F, 0, 0},
    {0.080F, 0.027F, 0.050F, 0.075F, 0, 0},
    {0.170F, 0.027F, 0.050F, 0.075F, 0, 0},
    {0.190F, 0.025F, 0.036F, 0.084F, 0, 0},
    {0.370F, 0.022F, 0.030F, 0.087F, 0, 0},
    {0.395F, 0.016F, 0.020F, 0.092F, 0, 0},
    {0.400F, 0.010F, 0.010F, 0.094F, 0, 0},
    {0.480F, 0.010F, 0.010F, 0.094F, 0, 0},
    {0.484F, 0.016F, 0.016F, 0.094F, 0, 0},
    {0.540F, 0.015F, 0.015F, 0.094F, 0, 0},
    {0.541F, 0, 0, 0.094F, 0, 0},
};

static const ring SIGHT[] = {
    {-0.001F, 0, 0, 0.146F, 0, 0},          {0, 0.015F, 0.020F, 0.143F, 0, 0},
    {0.030F, 0.016F, 0.024F, 0.140F, 0, 0}, {0.100F, 0.017F, 0.025F, 0.141F, 0, 0},
    {0.112F, 0.015F, 0.017F, 0.148F, 0, 0}, {0.113F, 0, 0, 0.148F, 0, 0},
};

static const ring PISTOL_GRIP[] = {
    {-0.062F, 0, 0, -0.012F, 0, 0}, {-0.060F, 0.015F, 0.023F, -0.012F, 0, 0},
    {0, 0.015F, 0.021F, 0, 0, 0},   {0.060F, 0.014F, 0.022F, 0.012F, 0, 0},
    {0.062F, 0, 0, 0.012F, 0, 0},
};

static const ring FORE_GRIP[] = {
    {-0.052F, 0, 0, 0.270F, 0, 0},          {-0.050F, 0.015F, 0.017F, 0.270F, 0, 0},
    {0.030F, 0.014F, 0.016F, 0.270F, 0, 0}, {0.065F, 0.016F, 0.028F, 0.270F, 0, 0},
    {0.067F, 0, 0, 0.270F, 0, 0},
};

static const ring MAGAZINE[] = {
    {-0.077F, 0, 0, 0.012F, 0, 0},     {-0.075F, 0.016F, 0.034F, 0.012F, 0, 0}, {-0.060F, 0.014F, 0.031F, 0.009F, 0, 0},
    {0.010F, 0.014F, 0.031F, 0, 0, 0}, {0.085F, 0.014F, 0.031F, 0, 0, 0},       {0.087F, 0, 0, 0, 0, 0},
};

static const part PARTS[] = {
    {.rings = RECEIVER,
     .ring_count = LENGTH_OF(RECEIVER),
     .paint = paint_receiver,
     .anchor = JOINT_RIFLE,
     .sides = 8,
     .squareness = 6,
     .texels = {288, 288, 128, 224},
     .along_z = true},
    {.rings = SIGHT,
     .ring_count = LENGTH_OF(SIGHT),
     .paint = paint_sight,
     .anchor = JOINT_RIFLE,
     .sides = 8,
     .squareness = 4,
     .texels = {416, 288, 96, 56},
     .along_z = true},
    {.rings = PISTOL_GRIP,
     .ring_count = LENGTH_OF(PISTOL_GRIP),
     .paint = paint_grip,
     .anchor = JOINT_RIFLE,
     .sides = 8,
     .squareness = 3,
     .texels = {416, 344, 96, 56}},
    {.rings = FORE_GRIP,
     .ring_count = LENGTH_OF(FORE_GRIP),
     .paint = paint_grip,
     .anchor = JOINT_RIFLE,
     .sides = 8,
     .squareness = 3,
     .texels = {416, 400, 96, 56}},
    {.rings = MAGAZINE,
     .ring_count = LENGTH_OF(MAGAZINE),
     .paint = paint_magazine,
     .anchor = JOINT_MAGAZINE,
     .sides = 8,
     .squareness = 6,
     .texels = {416, 456, 96, 56}},
};

const part_list RIFLE_PARTS = {"rifle_mesh", PARTS, LENGTH_OF(PARTS)};
