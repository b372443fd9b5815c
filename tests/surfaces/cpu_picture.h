/* What a crowd's surfaces should be, worked out from poses on the CPU alone. */
#ifndef TESTS_SURFACES_CPU_PICTURE_H
#define TESTS_SURFACES_CPU_PICTURE_H

#include "asset/asset.h"
#include "gl/support/stage.h"
#include "headless/gbuffer/gbuffer.h"

enum {
    CAST_SIZE = 6,
    MOST_MATRICES = 64
};

typedef struct cpu_character {
    bool is_shown;
    trp_mat34 palette[MOST_MATRICES]; /* in the world */
} cpu_character;

typedef struct cpu_frame {
    trp_camera camera;
    cpu_character cast[CAST_SIZE];
} cpu_frame;

/* The worst pixels of a picture. */
typedef struct picture_errors {
    uint32_t pixels_of[CAST_SIZE];
    float motion_px, previous_position_m;
    float longest_motion_px;
} picture_errors;

/* Fails unless each pixel shows the nearest triangle there, under its own character's and mesh's numbers. One that was
 * not shown `before` is taken to have been as it is now. */
picture_errors compare_with_cpu(const trp_asset *asset, uint32_t level, const cpu_frame *before, const cpu_frame *now,
                                const float jitter_px[2], const gbuffer_pixel *pixels);

#endif
