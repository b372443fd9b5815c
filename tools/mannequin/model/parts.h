/* The mannequin's shape, as a list of closed surfaces stretched over rings. */
#ifndef MANNEQUIN_PARTS_H
#define MANNEQUIN_PARTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "paint.h"
#include "skeleton.h"

enum {
    ATLAS_SIZE = 512,
    PART_MAX_BANDS = 6
};

/* A cross-section, in metres. Width is along X, and depth along whichever of Y and Z is left. */
typedef struct ring {
    float along;
    float half_width;
    float half_depth;
    float centre_depth;
    float centre_x;
    float tilt_deg; /* about the depth axis */
} ring;

/* A joint that takes over the skin from the band before it, between two places along the part. */
typedef struct band {
    joint owner;
    float from;
    float to;
} band;

/* A rectangle of the texture atlas, in texels. */
typedef struct chart {
    uint32_t x, y, width, height;
} chart;

typedef struct part {
    const ring *rings; /* the first and last have no size, and close the ends */
    size_t ring_count;
    paint_fn *paint;
    joint anchor; /* whose rest frame the rings are in */
    uint32_t sides;
    float squareness;           /* 2 is an ellipse; more is boxier */
    band bands[PART_MAX_BANDS]; /* ends at JOINT_ROOT; none: the part is fixed to its anchor */
    chart texels;
    bool along_z; /* otherwise the rings are stacked along Y */
    bool paired;  /* given for the left side, and mirrored for the right */
} part;

typedef struct part_list {
    const char *name;
    const part *parts;
    size_t count;
} part_list;

extern const part_list BODY_PARTS;
extern const part_list RIFLE_PARTS;
extern const part_list CREST_PARTS;
extern const part_list BANNER_PARTS;

#endif
