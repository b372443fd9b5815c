/* The closed form of course_layout.h, for many courses at once. Each takes a lane of the processor's vectors. */
#ifndef TRP_PLAY_MOVEMENT_ARCS_H
#define TRP_PLAY_MOVEMENT_ARCS_H

#include "base/compiler.h"
#include "base/math3d.h"
#include "play/movement/course_layout.h"

enum {
    TRP_ARC_LANES = 64
};

typedef struct trp_arcs {
    float turn_rate[TRP_ARC_LANES], turn_s[TRP_ARC_LANES], ramp_s[TRP_ARC_LANES];
    float velocity_x[TRP_ARC_LANES], velocity_z[TRP_ARC_LANES];
    float acceleration_x[TRP_ARC_LANES], acceleration_z[TRP_ARC_LANES];
    float seconds[TRP_ARC_LANES];
    float heading[TRP_ARC_LANES];             /* that the turn ends at, and once followed, that it has come to */
    float x[TRP_ARC_LANES], z[TRP_ARC_LANES]; /* once followed, how far it has come along the world's axes */
} trp_arcs;

static TRP_FORCE_INLINE void trp_set_arc(trp_arcs *arcs, size_t lane, const trp_course *course, float heading,
                                         float seconds)
{
    arcs->turn_rate[lane] = course->turn_rate;
    arcs->turn_s[lane] = course->turn_s;
    arcs->ramp_s[lane] = course->ramp_s;
    arcs->velocity_x[lane] = course->velocity_x;
    arcs->velocity_z[lane] = course->velocity_z;
    arcs->acceleration_x[lane] = course->acceleration_x;
    arcs->acceleration_z[lane] = course->acceleration_z;
    arcs->seconds[lane] = seconds;
    arcs->heading[lane] = heading;
}

/* A lane's result does not depend on the others, or on their number. */
void trp_follow_arcs(trp_arcs *arcs, uint32_t count);

/* These have no branch or table, so that compilers make vector code of them. They are good to 3e-7. */
static TRP_FORCE_INLINE float trp_wrapped(float radians)
{
    const float nearest_turn = (radians * (float)(0.5 / TRP_PI) + 0x1.8p23F) - 0x1.8p23F;
    return radians - nearest_turn * (float)(2 * TRP_PI);
}

static TRP_FORCE_INLINE void trp_sine_and_cosine(float radians, float *sine, float *cosine)
{
    const float half = 0.5F * trp_wrapped(radians), hh = half * half, h4 = hh * hh;
    const float s = half * ((1 - hh * (1 / 6.0F)) +
                            h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 362880.0F - hh * (1 / 40530000.0F))));
    const float c =
        (1 - hh * 0.5F) + h4 * ((1 / 24.0F - hh * (1 / 720.0F)) + h4 * (1 / 40320.0F - hh * (1 / 3696000.0F)));
    *sine = 2 * s * c;
    *cosine = 1 - 2 * s * s;
}

#endif
