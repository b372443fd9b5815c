/* Where a course leads. */
#ifndef TRP_PLAY_MOVEMENT_PATH_H
#define TRP_PLAY_MOVEMENT_PATH_H

#include "play/events/root_motion.h"
#include "play/movement/arcs.h"

/* The same angle, from -pi to pi. */
static inline double trp_wrap_angle(double radians)
{
    if (!(fabs(radians) < 1e9))
        return 0;
    return radians - 2 * TRP_PI * (double)(int64_t)(radians * (0.5 / TRP_PI) + copysign(0.5, radians));
}

static inline float trp_seconds_of(trp_ticks ticks)
{
    return (float)((double)ticks * (1 / (double)TRP_TICKS_PER_SECOND));
}

/* How far a course in pieces has come from its anchor along the world's axes, and what its clips have turned it by. */
trp_move trp_sum_of_pieces(const trp_animator *animator, uint32_t character, trp_ticks tick);

/* trp_character_placement, for up to TRP_ARC_LANES characters at once. */
void trp_find_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                         trp_placement *placements);

#endif
