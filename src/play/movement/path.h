/* Where a course leads. */
#ifndef TRP_PLAY_MOVEMENT_PATH_H
#define TRP_PLAY_MOVEMENT_PATH_H

#include "play/events/root_motion.h"
#include "play/movement/course_layout.h"

enum {
    TRP_PATH_BATCH = 64
};

/* The same angle, from -pi to pi. */
static inline double trp_wrap_angle(double radians)
{
    if (!(fabs(radians) < 1e9))
        return 0;
    return radians - 2 * TRP_PI * (double)(int64_t)(radians * (0.5 / TRP_PI) + copysign(0.5, radians));
}

static inline float trp_course_seconds(const trp_course *course, trp_ticks tick)
{
    const trp_ticks elapsed = course->flags & TRP_COURSE_PAUSED ? 0 : tick - course->anchor;
    return (float)((double)elapsed * (1 / (double)TRP_TICKS_PER_SECOND));
}

/* How far a steered character has come from its anchor along the world's axes, and what its clips have turned it by. */
trp_move trp_course_way(const trp_animator *animator, uint32_t character, trp_ticks tick);

/* trp_character_placement, for up to TRP_PATH_BATCH characters at once. */
void trp_find_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                         trp_placement *placements);

#endif
