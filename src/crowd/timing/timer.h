/* GPU time, added up by pass. */
#ifndef TRP_CROWD_TIMING_TIMER_H
#define TRP_CROWD_TIMING_TIMER_H

#include "gpu/device.h"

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

typedef struct trp_timestamp {
    uint32_t name;
    trp_pass ended; /* TRP_PASS_COUNT if the time since the one before is not ours */
} trp_timestamp;

typedef struct trp_pass_timer {
    bool running, in_target;
    trp_timestamp *stamps;
    uint32_t count, capacity;
} trp_pass_timer;

/* Forgets the times. Unless `running`, nothing is measured until the next start. */
void trp_timer_start(trp_gpu *gpu, trp_pass_timer *timer, bool running);

/* Charges the time since the last call to a pass. */
void trp_timer_end_pass(trp_gpu *gpu, trp_pass_timer *timer, trp_pass pass);

/* All that follows is drawn into the host's target, perhaps after other work of the host's. */
void trp_timer_enter_target(trp_gpu *gpu, trp_pass_timer *timer);

/* Waits for the GPU, and adds each pass's time. */
trp_status trp_timer_collect(trp_gpu *gpu, const trp_pass_timer *timer, uint64_t nanoseconds[TRP_PASS_COUNT],
                             trp_error *err);

void trp_timer_destroy(trp_gpu *gpu, trp_pass_timer *timer);

#endif
