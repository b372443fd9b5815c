/* Moving a course's anchor on, which adds the way that it has come to the character's placement. */
#ifndef TRP_PLAY_MOVEMENT_SETTLE_H
#define TRP_PLAY_MOVEMENT_SETTLE_H

#include "play/movement/arcs.h"
#include "play/movement/path.h"

/* Ways that have yet to be added. No order reads a position, so a task can put them off and follow many at once. */
typedef struct trp_owed_ways {
    trp_arcs arcs;
    uint32_t characters[TRP_ARC_LANES];
    uint32_t count;
} trp_owed_ways;

void trp_pay_ways(const trp_animator *animator, trp_owed_ways *owed);

/* Between these two, a worker's positions are out of date. */
static inline void trp_begin_owing_ways(trp_animator *worker, trp_owed_ways *owed)
{
    owed->count = 0;
    worker->owed_ways = owed;
}

static inline void trp_end_owing_ways(trp_animator *worker)
{
    trp_pay_ways(worker, worker->owed_ways);
    worker->owed_ways = NULL;
}

/* Moves a steered character's anchor on to a tick. It comes before any change to the character's layers. */
void trp_course_settle(const trp_animator *animator, uint32_t character, trp_ticks tick);

static TRP_FORCE_INLINE void trp_shorten_course(trp_course *course, float seconds, trp_ticks tick)
{
    course->turn_s -= TRP_MIN(seconds, course->turn_s);
    course->ramp_s -= TRP_MIN(seconds, course->ramp_s);
    course->anchor = tick;
}

/* The same for a course that has a closed form and is not paused, but it tells no change tracker. */
static TRP_FORCE_INLINE void trp_settle_arc(const trp_animator *animator, trp_owed_ways *owed, uint32_t character,
                                            trp_ticks tick)
{
    trp_course *course = &animator->storage.courses[character];
    const float seconds = trp_seconds_of(tick - course->anchor);
    trp_set_arc(&owed->arcs, owed->count, course, animator->storage.placements[character].heading, seconds);
    trp_shorten_course(course, seconds, tick);
    owed->characters[owed->count++] = character;
    if (owed->count == TRP_ARC_LANES)
        trp_pay_ways(animator, owed);
}

#endif
