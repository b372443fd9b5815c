/* Reading a record's clocks: the arithmetic that record_layout.h sets out. */
#ifndef TRP_PLAY_SLOT_H
#define TRP_PLAY_SLOT_H

#include "asset/clip/clip.h"
#include "base/math3d.h"
#include "play/record_layout.h"

#define TRP_CYCLE (INT64_C(1) << 32) /* as a position */
#define TRP_MAX_RATE (INT64_C(1) << 46)
#define TRP_NEVER INT64_MAX
#define TRP_LONGEST_WAIT 0x1p61      /* in ticks; it leaves room to be added to any clock */
#define TRP_SINGLE_POSE_S (1.0 / 60) /* a clip that is one pose still needs a moment in which to end */

/* How far a ramp has come, from 0 to 1. */
static inline float trp_ramp_progress(float rate, trp_ticks elapsed)
{
    const float progress = (float)elapsed * rate;
    return rate != 0 && progress < 1 ? progress : 1;
}

static inline float trp_slot_weight(const trp_slot_record *slot, float fade_progress)
{
    return trp_lerp(slot->weight_from, slot->weight_to, fade_progress);
}

static inline float trp_layer_own_weight(const trp_layer_record *layer, trp_ticks elapsed)
{
    if (layer->weight_rate == 0)
        return layer->weight_to;
    return trp_lerp(layer->weight_from, layer->weight_to, trp_ramp_progress(layer->weight_rate, elapsed));
}

/* Weights that add up to 1 may miss it by a rounding, which would keep the kernels off their fast path. */
static inline float trp_slot_coverage(float weight_sum)
{
    return weight_sum > 1 - 1e-6F ? 1 : weight_sum;
}

/* The rate at which what is left of a ramp ends on time. */
static inline float trp_remaining_rate(float rate, float progress)
{
    return progress < 1 ? TRP_MIN(rate / (1 - progress), 1) : 0;
}

static inline int64_t trp_looped_position(const trp_slot_record *slot, trp_ticks elapsed)
{
    /* Bits 32 to 95 of elapsed * rate, from 32-bit halves. */
    const uint64_t ticks = (uint64_t)elapsed, rate_low = (uint32_t)slot->rate, rate_high = (uint64_t)(slot->rate >> 32);
    const uint64_t moved = ticks * rate_high + (ticks >> 32) * rate_low + ((uint32_t)ticks * rate_low >> 32);
    return (int64_t)((uint64_t)slot->position + moved);
}

/* A clamped slot's position stays within the clip. */
static inline int64_t trp_slot_position(const trp_slot_record *slot, trp_ticks elapsed)
{
    const int64_t position = trp_looped_position(slot, elapsed);
    return slot->mode == TRP_PLAY_CLAMP ? TRP_MAX(0, TRP_MIN(position, TRP_CYCLE)) : position;
}

/* The middle of the phase's two positions, so that a running clock rounds to the nearest phase. */
static inline int64_t trp_position_of(trp_phase phase, trp_play_mode mode)
{
    return TRP_MIN((int64_t)phase * 2 + 1, mode == TRP_PLAY_LOOP ? TRP_CYCLE - 1 : TRP_CYCLE);
}

/* The clip's phase at a place in the stride. It rises with the stride, so it can pass TRP_PHASE_END. */
int64_t trp_stride_to_phase(const trp_clip *clip, trp_phase stride);
trp_phase trp_phase_to_stride(const trp_clip *clip, trp_phase phase);

/* The position in its first cycle at which a slot shows a phase. */
static inline int64_t trp_slot_position_at(const trp_slot_record *slot, const trp_clip *clip, trp_phase phase)
{
    return trp_position_of(slot->flags & TRP_SLOT_BY_FOOTFALLS ? trp_phase_to_stride(clip, phase) : phase, slot->mode);
}

/* The way that a slot has come through its clip: whole cycles times TRP_PHASE_END, plus the way into this one. */
static inline int64_t trp_slot_travel(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed)
{
    const int64_t travel = trp_slot_position(slot, elapsed) >> 1;
    if (!TRP_RARELY(slot->flags & TRP_SLOT_BY_FOOTFALLS))
        return travel;
    const trp_phase stride = (trp_phase)travel & (TRP_PHASE_END - 1);
    return travel - stride + trp_stride_to_phase(clip, stride);
}

/* The other way: the lowest position at which it has come that far. */
int64_t trp_slot_first_position(const trp_slot_record *slot, const trp_clip *clip, int64_t travel);

static inline trp_phase trp_travel_phase(int64_t travel, trp_play_mode mode)
{
    const trp_phase within = (trp_phase)travel & (TRP_PHASE_END - 1);
    const bool turned = mode != TRP_PLAY_LOOP && (travel & TRP_PHASE_END);
    return turned ? TRP_PHASE_END - within : within;
}

static inline trp_phase trp_slot_phase(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed)
{
    return trp_travel_phase(trp_slot_travel(slot, clip, elapsed), slot->mode);
}

/* The rate that plays duration_s at a speed. It is rounded up, so a clip has ended once its duration has passed. */
static inline int64_t trp_rate_for(float speed, double duration_s, trp_play_mode mode)
{
    if (speed == 0 || (duration_s <= 0 && mode != TRP_PLAY_CLAMP))
        return 0;
    const double cycles_per_second = fabsf(speed) / (duration_s > 0 ? duration_s : TRP_SINGLE_POSE_S);
    const double exact = cycles_per_second * (0x1p64 / (double)TRP_TICKS_PER_SECOND);
    const int64_t rate = exact < (double)TRP_MAX_RATE ? (int64_t)exact + 1 : TRP_MAX_RATE;
    return speed < 0 ? -rate : rate;
}

float trp_speed_of(int64_t rate, double duration_s);

/* The elapsed time at which a slot first is at or past a position in its direction of play, or TRP_NEVER. */
trp_ticks trp_slot_arrival(const trp_slot_record *slot, int64_t position);

/* The rate of a ramp that lasts this long, rounded up likewise. */
static inline float trp_ramp_rate(float duration_s)
{
    const double ticks = (double)duration_s * (double)TRP_TICKS_PER_SECOND;
    return (float)((1 + 0x1p-21) / TRP_MAX(1, TRP_MIN(ticks, TRP_LONGEST_WAIT / 2)));
}

/* The elapsed time by which a ramp is over. */
trp_ticks trp_ramp_end(float rate);

#endif
