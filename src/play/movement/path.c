#include "play/movement/path.h"

#include "play/movement/course.h"
#include "play/movement/view.h"

enum {
    STRETCHES = 4 /* one vector's worth; the last is empty */
};

/* Good to 3e-7, with no branch or table, so that compilers make vector code of it. */
static TRP_FORCE_INLINE void sine_and_cosine(float radians, float *sine, float *cosine)
{
    const float turns = radians * (float)(0.5 / TRP_PI), nearest = (turns + 0x1.8p23F) - 0x1.8p23F;
    const float half = 0.5F * (radians - nearest * (float)(2 * TRP_PI)), hh = half * half, h4 = hh * hh;
    const float s = half * ((1 - hh * (1 / 6.0F)) +
                            h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 362880.0F - hh * (1 / 40530000.0F))));
    const float c =
        (1 - hh * 0.5F) + h4 * ((1 / 24.0F - hh * (1 / 720.0F)) + h4 * (1 / 40320.0F - hh * (1 / 3696000.0F)));
    *sine = 2 * s * c;
    *cosine = 1 - 2 * s * s;
}

/* The ends of the turn and of the ramp cut the time into three stretches, in each of which the heading and the velocity
 * change evenly. Each stretch is worked out in a lane of its own. */
static TRP_FORCE_INLINE trp_move closed_form(const trp_course *course, float heading, float seconds)
{
    const float turn_s = course->turn_s, ramp_s = course->ramp_s, turn_rate = course->turn_rate;
    const float early = TRP_MIN(TRP_MIN(turn_s, ramp_s), seconds), late = TRP_MIN(TRP_MAX(turn_s, ramp_s), seconds);
    const float starts[STRETCHES] = {0, early, late, seconds}, ends[STRETCHES] = {early, late, seconds, seconds};
    float x[STRETCHES], z[STRETCHES];
    TRP_VECTORISED
    for (uint32_t i = 0; i < STRETCHES; i++) {
        const float turn_before = TRP_MIN(starts[i], turn_s), turn_after = TRP_MIN(ends[i], turn_s);
        const float ramp_before = TRP_MIN(starts[i], ramp_s), ramp_after = TRP_MIN(ends[i], ramp_s);
        const float ramp_left = ramp_s - 0.5F * (ramp_before + ramp_after);
        /* Over an arc of twice this angle, the mean velocity gives the chord, and speeding up leans towards its end. */
        const float h = 0.5F * turn_rate * (turn_after - turn_before), hh = h * h, h4 = hh * hh;
        const float chord = (1 - hh * (1 / 6.0F)) + h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 371000.0F));
        const float lean =
            (ramp_after - ramp_before) * h * ((1 / 6.0F - hh * (1 / 60.0F)) + h4 * (1 / 1680.0F - hh * (1 / 93300.0F)));
        const float own_x =
            (course->velocity_x - course->acceleration_x * ramp_left) * chord + course->acceleration_z * lean;
        const float own_z =
            (course->velocity_z - course->acceleration_z * ramp_left) * chord - course->acceleration_x * lean;
        float sine, cosine;
        sine_and_cosine(heading - turn_rate * (turn_s - 0.5F * (turn_before + turn_after)), &sine, &cosine);
        x[i] = (cosine * own_x + sine * own_z) * (ends[i] - starts[i]);
        z[i] = (cosine * own_z - sine * own_x) * (ends[i] - starts[i]);
    }
    return (trp_move){(x[0] + x[2]) + (x[1] + x[3]), (z[0] + z[2]) + (z[1] + z[3]), 0};
}

static TRP_NO_INLINE trp_move sum_of_pieces(const trp_animator *animator, uint32_t character, trp_ticks tick)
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
        sine_and_cosine((float)trp_wrap_angle(placement->heading + way.yaw - to_come), &sine, &cosine);
        way.x += (cosine * move.x + sine * move.z) * length;
        way.z += (cosine * move.z - sine * move.x) * length;
        way.yaw += move.yaw;
    }
    return way;
}

trp_move trp_course_way(const trp_animator *animator, uint32_t character, trp_ticks tick)
{
    const trp_course *course = &animator->storage.courses[character];
    if (course->flags & TRP_COURSE_IN_PIECES)
        return sum_of_pieces(animator, character, tick);
    return closed_form(course, animator->storage.placements[character].heading, trp_course_seconds(course, tick));
}

trp_placement trp_character_placement(const trp_animator *animator, uint32_t character)
{
    if (!animator->storage.placements)
        return (trp_placement){0};
    trp_placement placement = animator->storage.placements[character];
    if (trp_is_steered(animator, character)) {
        const trp_course *course = &animator->storage.courses[character];
        const trp_move way = trp_course_way(animator, character, animator->now);
        const float turn_left_s = TRP_MAX(course->turn_s - trp_course_seconds(course, animator->now), 0);
        placement.position.x += (float)way.x + course->x_rest;
        placement.position.z += (float)way.z + course->z_rest;
        placement.heading = (float)trp_wrap_angle(placement.heading + way.yaw - course->turn_rate * turn_left_s);
    }
    if (animator->ground.heights && placement.scale != 0)
        placement.position.y = trp_ground_height(&animator->ground, placement.position.x, placement.position.z);
    return placement;
}
