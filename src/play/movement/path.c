#include "play/movement/path.h"

#include "play/movement/course.h"
#include "play/movement/view.h"

trp_move trp_sum_of_pieces(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    const trp_course *course = &animator->storage.courses[character];
    const trp_placement *placement = &animator->storage.placements[character];
    const trp_ticks elapsed = tick - course->anchor, piece = trp_course_piece(course);
    const trp_ticks turn_end = trp_ticks_from_seconds(course->turn_s);
    const trp_ticks ramp_end = trp_ticks_from_seconds(course->ramp_s);
    const trp_ticks pieces_end = TRP_MIN(TRP_MAX(turn_end, ramp_end), TRP_MAX_MOTION_PIECES * piece);
    const double turn_per_tick = course->turn_rate / (double)TRP_TICKS_PER_SECOND;
    trp_move way = {0};
    for (trp_ticks start = 0, end; start < elapsed; start = end) {
        end = start < pieces_end ? TRP_MIN(elapsed, start - start % piece + piece) : elapsed;
        end = start < turn_end ? TRP_MIN(end, turn_end) : end;
        end = start < ramp_end ? TRP_MIN(end, ramp_end) : end;
        const trp_move move = trp_piece_move(animator, character, course->anchor + start, course->anchor + end);
        const double half = start < turn_end ? turn_per_tick * (double)(end - start) / 2 : 0;
        const double to_come = turn_per_tick * (double)TRP_MAX(turn_end - end, 0) + half;
        const double length = placement->scale * (1 - half * half / 6);
        float sine, cosine;
        trp_sine_and_cosine((float)trp_wrap_angle(placement->heading + way.yaw - to_come), &sine, &cosine);
        way.x += (cosine * move.x + sine * move.z) * length;
        way.z += (cosine * move.z - sine * move.x) * length;
        way.yaw += move.yaw;
    }
    return way;
}

static void follow_courses(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                           trp_placement *placements)
{
    const trp_course *courses = animator->storage.courses;
    trp_arcs arcs;
    for (uint32_t i = 0; i < count; i++) {
        const trp_course *course = &courses[characters[i]];
        placements[i] = animator->storage.placements[characters[i]];
        trp_set_arc(&arcs, i, course, placements[i].heading,
                    trp_seconds_of(course->flags & TRP_COURSE_PAUSED ? 0 : animator->now - course->anchor));
    }
    trp_follow_arcs(&arcs, count);
    for (uint32_t i = 0; i < count; i++) {
        const trp_course *course = &courses[characters[i]];
        if (course->flags & TRP_COURSE_IN_PIECES) {
            const trp_move way = trp_sum_of_pieces(animator, characters[i], animator->now);
            arcs.x[i] = (float)way.x;
            arcs.z[i] = (float)way.z;
            arcs.heading[i] = (float)trp_wrap_angle(arcs.heading[i] + way.yaw);
        }
        if (course->flags != 0) {
            placements[i].position.x += arcs.x[i] + course->x_rest;
            placements[i].position.z += arcs.z[i] + course->z_rest;
            placements[i].heading = arcs.heading[i];
        }
    }
}

/* The cells are all found first, so that the waits for their heights overlap. */
static void stand_on_ground(const trp_ground ground, trp_placement *placements, uint32_t count)
{
    trp_ground_spot spots[TRP_ARC_LANES];
    for (uint32_t i = 0; i < count; i++) {
        spots[i] = trp_ground_spot_at(&ground, placements[i].position.x, placements[i].position.z);
        TRP_PREFETCH(&ground.heights[spots[i].corner]);
        TRP_PREFETCH(&ground.heights[spots[i].corner + ground.columns]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (placements[i].scale > 0)
            placements[i].position.y = trp_spot_height(&ground, spots[i]);
    }
}

void trp_find_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                         trp_placement *placements)
{
    const trp_storage *storage = &animator->storage;
    const bool has_courses = storage->placements && storage->courses;
    if (has_courses)
        follow_courses(animator, characters, count, placements);
    for (uint32_t i = 0; !has_courses && i < count; i++)
        placements[i] = storage->placements ? storage->placements[characters[i]] : (trp_placement){0};
    if (animator->ground.heights)
        stand_on_ground(animator->ground, placements, count);
}

trp_placement trp_character_placement(const trp_animator *animator, uint32_t character)
{
    trp_placement placement;
    trp_find_placements(animator, &character, 1, &placement);
    return placement;
}
