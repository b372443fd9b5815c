/* A small picture with a crowd in it, which the crowd's tests share. */
#ifndef TESTS_GL_STAGE_H
#define TESTS_GL_STAGE_H

#include <troupe/crowd.h>

#include "gl/support/either_api.h"

enum {
    STAGE_WIDTH = 160,
    STAGE_HEIGHT = 96,
    STAGE_PIXELS = STAGE_WIDTH * STAGE_HEIGHT
};

/* Top row first. Where nothing was drawn, it is all zero. */
typedef struct picture {
    uint8_t pixels[STAGE_PIXELS][4];
} picture;

/* Zero is the default. */
typedef struct stage_desc {
    trp_gl_desc gl;
    trp_animator_desc animator;
    trp_crowd_desc crowd;
} stage_desc;

typedef struct stage {
    trp_gl *gl;
    trp_animator *animator;
    trp_crowd *crowd;
} stage;

/* For cmocka_run_group_tests. A test's state is then the headless context, on test_backend(). */
int open_context(void **state);
int close_context(void **state);

stage open_stage(const trp_asset *asset, stage_desc desc);
void close_stage(const stage *self);

trp_mat34 standing_at(float x, float y, float z);

void clear_picture(float depth);
void read_picture(const headless *context, picture *result);

/* Clears, draws and reads back. There must be no graphics error. */
void take_picture(const headless *context, const stage *self, const trp_draw_desc *desc, picture *result);
trp_crowd_stats stats_of(const stage *self);

const uint8_t *middle_pixel(const picture *image);
float middle_depth(void); /* in the bound framebuffer */
uint32_t covered_pixels(const picture *image);

/* By more than `tolerance` of 255 in some channel. */
uint32_t differing_pixels(const picture *a, const picture *b, int tolerance);

#endif
