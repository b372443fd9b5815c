#include "play/movement/settle.h"

#include "play/movement/course.h"

static const double HEADING_REST_UNIT = 0x1p-36;

/* Kahan's sum: what rounding takes from it is kept for the next time. */
static TRP_FORCE_INLINE void add_exactly(float *sum, float *rest, float more)
{
    const float before = *sum, added = more + *rest, after = before + added;
    *sum = after;
    *rest = added - (after - before);
}

static TRP_FORCE_INLINE void add_way(const trp_storage *storage, uint32_t character, float x, float z)
{
    add_exactly(&storage->placements[character].position.x, &storage->courses[character].x_rest, x);
    add_exactly(&storage->placements[character].position.z, &storage->courses[character].z_rest, z);
}

void trp_pay_ways(const trp_animator *animator, trp_owed_ways *owed)
{
    trp_follow_arcs(&owed->arcs, owed->count);
    for (uint32_t i = 0; i < owed->count; i++)
        add_way(&animator->storage, owed->characters[i], owed->arcs.x[i], owed->arcs.z[i]);
    owed->count = 0;
}

static void settle_pieces(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    trp_course *course = &animator->storage.courses[character];
    trp_placement *placement = &animator->storage.placements[character];
    /* A character's ways are added in their order, so that the sum rounds alike however they are shared out. */
    if (animator->owed_ways)
        trp_pay_ways(animator, animator->owed_ways);
    const trp_move way = trp_sum_of_pieces(animator, character, tick);
    add_way(&animator->storage, character, (float)way.x, (float)way.z);
    if (way.yaw != 0) {
        const double heading = trp_wrap_angle(placement->heading + course->heading_rest * HEADING_REST_UNIT + way.yaw);
        placement->heading = (float)heading;
        course->heading_rest = (int16_t)((heading - placement->heading) / HEADING_REST_UNIT);
    }
    trp_shorten_course(course, trp_seconds_of(tick - course->anchor), tick);
}

static TRP_NO_INLINE void settle_arc_at_once(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    trp_owed_ways owed;
    owed.count = 0;
    trp_settle_arc(animator, &owed, character, tick);
    trp_pay_ways(animator, &owed);
}

void trp_course_settle(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    trp_course *course = &animator->storage.courses[character];
    if (course->anchor == tick)
        return;
    if (course->flags & TRP_COURSE_PAUSED)
        course->anchor = tick;
    else if (course->flags & TRP_COURSE_IN_PIECES)
        settle_pieces(animator, character, tick);
    else if (animator->owed_ways)
        trp_settle_arc(animator, animator->owed_ways, character, tick);
    else
        settle_arc_at_once(animator, character, tick);
    trp_note_movement(animator, character);
}
