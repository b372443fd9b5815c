/* What a blend of clips does to the character at one moment, and the course that follows from that. */
#ifndef TRP_PLAY_MOVEMENT_GAIT_H
#define TRP_PLAY_MOVEMENT_GAIT_H

#include "play/movement/course_layout.h"
#include "play/slot.h"

/* A blend of clips that turn never comes to move in a way that has a closed form. */
#define TRP_ENDLESS_S 1e9F

/* It mixes as one vector. */
typedef struct trp_gait {
    float x, z;            /* the velocity from the clips that travel evenly */
    float uneven, turning; /* the weight of the others, and of those of them that turn */
} trp_gait;

static TRP_FORCE_INLINE trp_gait trp_mix_gaits(trp_gait a, float a_weight, trp_gait b, float b_weight)
{
    return (trp_gait){a.x * a_weight + b.x * b_weight, a.z * a_weight + b.z * b_weight,
                      a.uneven * a_weight + b.uneven * b_weight, a.turning * a_weight + b.turning * b_weight};
}

/* Whether a slot loops a clip that has motion, in a straight line and at an even pace. */
static TRP_FORCE_INLINE bool trp_travels_evenly(const trp_slot_record *slot, const trp_clip *clip)
{
    const uint64_t slack = 1 << 13;
    if (clip->motion_count != 2 || clip->motion[0].yaw != 0 || clip->motion[1].yaw != 0 || slot->mode != TRP_PLAY_LOOP)
        return false;
    for (uint32_t i = 1; (slot->flags & TRP_SLOT_BY_FOOTFALLS) && i < clip->footfall_count; i++) {
        const uint64_t step = (clip->footfalls[i] - clip->footfalls[i - 1]) & (TRP_PHASE_END - 1);
        if (step * clip->footfall_count - TRP_PHASE_END + slack > 2 * slack)
            return false;
    }
    return true;
}

/* Of such a clip, at one cycle a second. */
static TRP_FORCE_INLINE trp_gait trp_stride_of(const trp_clip *clip)
{
    return (trp_gait){clip->motion[1].x - clip->motion[0].x, .z = clip->motion[1].z - clip->motion[0].z};
}

static TRP_FORCE_INLINE trp_gait trp_gait_at_rate(trp_gait stride, int64_t rate)
{
    const float cycles_per_second = (float)rate * (float)((double)TRP_TICKS_PER_SECOND * 0x1p-64);
    return (trp_gait){stride.x * cycles_per_second, .z = stride.z * cycles_per_second};
}

/* The layer's slots have been summed by weight, and are not yet divided by the sum of those. */
static TRP_FORCE_INLINE trp_gait trp_lay_gait_over(trp_gait below, trp_gait layer, float weight_sum, float hold)
{
    /* Sums lie on either side of 1 by a rounding, which no branch could predict. */
    return trp_mix_gaits(below, 1 - hold * trp_slot_coverage(weight_sum), layer, hold / TRP_MAX(weight_sum, 1));
}

/* How long a ramp that has this share left lasts. */
static TRP_FORCE_INLINE float trp_ramp_seconds(float rate, float left)
{
    return TRP_MIN(left / (rate * (float)TRP_TICKS_PER_SECOND), TRP_ENDLESS_S);
}

/* Has the course go from one gait to the other in a line. */
static TRP_FORCE_INLINE void trp_ramp_course(trp_course *course, trp_gait first, trp_gait last, float ramp_s,
                                             float scale)
{
    const float per_second = ramp_s > 0 ? scale / ramp_s : 0;
    course->ramp_s = ramp_s;
    course->velocity_x = last.x * scale;
    course->velocity_z = last.z * scale;
    course->acceleration_x = (last.x - first.x) * per_second;
    course->acceleration_z = (last.z - first.z) * per_second;
}

#endif
