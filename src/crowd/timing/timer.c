#include "crowd/timing/timer.h"

#include <string.h>

#include "base/error.h"

enum {
    FIRST_CAPACITY = 64
};

static bool grow(trp_gpu *gpu, trp_pass_timer *timer)
{
    const uint32_t capacity = TRP_MAX(2 * timer->capacity, FIRST_CAPACITY);
    trp_timestamp *grown = trp_alloc(&gpu->allocator, capacity, sizeof *grown);
    if (!grown) {
        trp_error cause;
        (void)TRP_FAIL_MEMORY(&cause);
        trp_gpu_fail(gpu, &cause);
        return false;
    }
    if (timer->stamps)
        memcpy(grown, timer->stamps, timer->capacity * sizeof *grown);
    trp_free(&gpu->allocator, timer->stamps);
    timer->stamps = grown;
    timer->capacity = capacity;
    return true;
}

void trp_timer_end_pass(trp_gpu *gpu, trp_pass_timer *timer, trp_pass pass)
{
    if (!timer->running || (timer->count == timer->capacity && !grow(gpu, timer)))
        return;
    trp_timestamp *stamp = &timer->stamps[timer->count++];
    stamp->ended = pass;
    gpu->backend->write_timestamp(gpu, &stamp->name, timer->in_target);
}

void trp_timer_start(trp_gpu *gpu, trp_pass_timer *timer, bool running)
{
    timer->count = 0;
    timer->running = running;
    timer->in_target = false;
    trp_timer_end_pass(gpu, timer, TRP_PASS_COUNT);
}

void trp_timer_enter_target(trp_gpu *gpu, trp_pass_timer *timer)
{
    timer->in_target = true;
    trp_timer_end_pass(gpu, timer, TRP_PASS_COUNT);
}

trp_status trp_timer_collect(trp_gpu *gpu, const trp_pass_timer *timer, uint64_t nanoseconds[TRP_PASS_COUNT],
                             trp_error *err)
{
    uint64_t before = 0;
    for (uint32_t i = 0; i < timer->count; i++) {
        uint64_t time = 0;
        TRP_TRY(gpu->backend->read_timestamp(gpu, timer->stamps[i].name, &time, err));
        if (timer->stamps[i].ended != TRP_PASS_COUNT)
            nanoseconds[timer->stamps[i].ended] += time - before;
        before = time;
    }
    return TRP_OK;
}

void trp_timer_destroy(trp_gpu *gpu, trp_pass_timer *timer)
{
    for (uint32_t i = 0; i < timer->capacity; i++) {
        if (timer->stamps[i].name != 0)
            gpu->backend->destroy(gpu, TRP_GPU_TIMESTAMP, timer->stamps[i].name);
    }
    trp_free(&gpu->allocator, timer->stamps);
}
