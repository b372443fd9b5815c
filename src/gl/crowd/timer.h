/* GPU time, added up by pass. */
#ifndef TRP_GL_CROWD_TIMER_H
#define TRP_GL_CROWD_TIMER_H

#include "gl/context.h"

typedef enum trp_pass {
    TRP_PASS_UPLOAD,
    TRP_PASS_CULL,
    TRP_PASS_POSE,
    TRP_PASS_HARDWARE,
    TRP_PASS_RASTER,
    TRP_PASS_SHADE,
    TRP_PASS_MERGE,
    TRP_PASS_COUNT
} trp_pass;

enum {
    TRP_TIMER_STAMPS = 64
};

typedef struct trp_pass_timer {
    bool running;
    GLuint queries[TRP_TIMER_STAMPS];
    trp_pass ended[TRP_TIMER_STAMPS];
    uint32_t stamp_count;
    uint64_t nanoseconds[TRP_PASS_COUNT];
} trp_pass_timer;

/* Zeroes the times. Unless `running`, nothing is measured until the next start. */
void trp_timer_start(const trp_gl *gl, trp_pass_timer *timer, bool running);

/* Charges the time since the last call to a pass. */
void trp_timer_end_pass(const trp_gl *gl, trp_pass_timer *timer, trp_pass pass);

/* Waits for the GPU, and brings `nanoseconds` up to date. */
void trp_timer_collect(const trp_gl *gl, trp_pass_timer *timer);

void trp_timer_destroy(const trp_gl *gl, trp_pass_timer *timer);

#endif
