/* What tells two armies apart. Each is a file of its own, in the frame of the joint that it is to be put on. */
#include "motion_math.h"
#include "parts.h"

/* Columns: along, half width, half depth, centre in depth, centre in X, tilt. */

/* For the head, from the nape to the brow. */
static const ring CREST[] = {
    {-0.23F, 0, 0, 0.06F, 0, 0},       {-0.19F, 0.012F, 0.07F, 0.13F, 0, 0}, {-0.10F, 0.022F, 0.09F, 0.23F, 0, 0},
    {0, 0.024F, 0.085F, 0.265F, 0, 0}, {0.08F, 0.02F, 0.085F, 0.245F, 0, 0}, {0.14F, 0, 0, 0.27F, 0, 0},
};

/* For the chest: a pole that rises from the backpack, and its flag. */
static const ring POLE[] = {
    {0.1F, 0, 0, -0.17F, 0, 0},
    {0.11F, 0.012F, 0.012F, -0.17F, 0, 0},
    {1.05F, 0.01F, 0.01F, -0.2F, 0, 0},
    {1.06F, 0, 0, -0.2F, 0, 0},
};

static const ring FLAG[] = {
    {0.6F, 0, 0, -0.3F, 0, 0},
    {0.61F, 0.012F, 0.11F, -0.3F, 0, 0},
    {1.01F, 0.012F, 0.12F, -0.32F, 0, 0},
    {1.02F, 0, 0, -0.32F, 0, 0},
};

static const part CREST_SHAPES[] = {
    {.rings = CREST, .ring_count = LENGTH_OF(CREST), .sides = 8, .squareness = 3, .along_z = true},
};

static const part BANNER_SHAPES[] = {
    {.rings = POLE, .ring_count = LENGTH_OF(POLE), .sides = 6, .squareness = 2},
    {.rings = FLAG, .ring_count = LENGTH_OF(FLAG), .sides = 8, .squareness = 6},
};

const part_list CREST_PARTS = {"crest", CREST_SHAPES, LENGTH_OF(CREST_SHAPES)};
const part_list BANNER_PARTS = {"banner", BANNER_SHAPES, LENGTH_OF(BANNER_SHAPES)};
