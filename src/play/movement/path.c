#include "play/movement/path.h"

#include <float.h>

#include "play/movement/course.h"
#include "play/movement/view.h"

enum {
    STRETCHES = 4 /* one vector's worth */
};

static TRP_FORCE_INLINE float lesser(float a, float b)
{
    return a < b ? a : b;
}

/* These have no branch or table, so that compilers make vector code of them. They are good to 3e-7. */
static TRP_FORCE_INLINE float wrapped(float radians)
{
    const float nearest_turn = (radians * (float)(0.5 / TRP_PI) + 0x1.8p23F) - 0x1.8p23F;
    return radians - nearest_turn * (float)(2 * TRP_PI);
}

static TRP_FORCE_INLINE void sine_and_cosine(float radians, float *sine, float *cosine)
{
    const float half = 0.5F * wrapped(radians), hh = half * half, h4 = hh * hh;
    const float s = half * ((1 - hh * (1 / 6.0F)) +
                            h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 362880.0F - hh * (1 / 40530000.0F))));
    const float c =
        (1 - hh * 0.5F) + h4 * ((1 / 24.0F - hh * (1 / 720.0F)) + h4 * (1 / 40320.0F - hh * (1 / 3696000.0F)));
    *sine = 2 * s * c;
    *cosine = 1 - 2 * s * s;
}

/* What the closed form reads. The ends of the turn and of the ramp cut the time into
 * three stretches, in each of which the heading and the velocity change evenly. */
typedef struct arc {
    float heading, turn_rate, turn_s, ramp_s;
    float velocity_x, velocity_z, acceleration_x, acceleration_z;
} arc;

static TRP_FORCE_INLINE arc arc_of(const trp_course *course, float heading)
{
    return (arc){heading,
                 course->turn_rate,
                 course->turn_s,
                 course->ramp_s,
                 course->velocity_x,
                 course->velocity_z,
                 course->acceleration_x,
                 course->acceleration_z};
}

static TRP_FORCE_INLINE void stretch(arc a, float start, float end, float *x, float *z)
{
    const float turn_before = lesser(start, a.turn_s), turn_after = lesser(end, a.turn_s);
    const float ramp_before = lesser(start, a.ramp_s), ramp_after = lesser(end, a.ramp_s);
    const float ramp_left = a.ramp_s - 0.5F * (ramp_before + ramp_after);
    /* Over an arc of twice this angle, the mean velocity gives the chord, and speeding up leans towards its end. */
    const float h = 0.5F * a.turn_rate * (turn_after - turn_before), hh = h * h, h4 = hh * hh;
    const float chord = (1 - hh * (1 / 6.0F)) + h4 * ((1 / 120.0F - hh * (1 / 5040.0F)) + h4 * (1 / 371000.0F));
    const float lean =
        (ramp_after - ramp_before) * h * ((1 / 6.0F - hh * (1 / 60.0F)) + h4 * (1 / 1680.0F - hh * (1 / 93300.0F)));
    const float own_x = (a.velocity_x - a.acceleration_x * ramp_left) * chord + a.acceleration_z * lean;
    const float own_z = (a.velocity_z - a.acceleration_z * ramp_left) * chord - a.acceleration_x * lean;
    float sine, cosine;
    sine_and_cosine(a.heading - a.turn_rate * (a.turn_s - 0.5F * (turn_before + turn_after)), &sine, &cosine);
    *x = (cosine * own_x + sine * own_z) * (end - start);
    *z = (cosine * own_z - sine * own_x) * (end - start);
}

/* For one character, each stretch takes a lane. The last lane's is empty. */
static trp_move closed_form(arc a, float seconds)
{
    static const float first_start[STRETCHES] = {0, FLT_MAX, FLT_MAX, FLT_MAX};
    static const float lift_early[STRETCHES] = {0, 0, FLT_MAX, FLT_MAX}, lift_late[STRETCHES] = {0, 0, 0, FLT_MAX};
    const float early = TRP_MIN(a.turn_s, a.ramp_s), late = TRP_MAX(a.turn_s, a.ramp_s);
    float x[STRETCHES], z[STRETCHES];
    TRP_VECTORISED
    for (uint32_t i = 0; i < STRETCHES; i++) {
        /* 0, early, late and `seconds`, picked by minima, since a vector that is built in memory is slow to load. */
        const float start = lesser(lesser(early + lift_early[i], late + lift_late[i]), lesser(seconds, first_start[i]));
        const float end = lesser(lesser(early + first_start[i], late + lift_early[i]), seconds);
        stretch(a, start, end, &x[i], &z[i]);
    }
    return (trp_move){(x[0] + x[1]) + x[2], (z[0] + z[1]) + z[2], 0};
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
    const arc a = arc_of(course, animator->storage.placements[character].heading);
    return closed_form(a, trp_course_seconds(course, tick));
}

/* For many characters, each takes a lane. */
typedef struct lanes {
    float heading[TRP_PATH_BATCH], turn_rate[TRP_PATH_BATCH], turn_s[TRP_PATH_BATCH], ramp_s[TRP_PATH_BATCH];
    float velocity_x[TRP_PATH_BATCH], velocity_z[TRP_PATH_BATCH];
    float acceleration_x[TRP_PATH_BATCH], acceleration_z[TRP_PATH_BATCH];
    float seconds[TRP_PATH_BATCH];
    float x[TRP_PATH_BATCH], z[TRP_PATH_BATCH];
} lanes;

static void fill_lane(lanes *l, uint32_t i, const trp_course *course, float heading, trp_ticks now)
{
    l->heading[i] = heading;
    l->turn_rate[i] = course->turn_rate;
    l->turn_s[i] = course->turn_s;
    l->ramp_s[i] = course->ramp_s;
    l->velocity_x[i] = course->velocity_x;
    l->velocity_z[i] = course->velocity_z;
    l->acceleration_x[i] = course->acceleration_x;
    l->acceleration_z[i] = course->acceleration_z;
    l->seconds[i] = trp_course_seconds(course, now);
}

static void follow_lanes(lanes *l, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const arc a = {l->heading[i],    l->turn_rate[i],  l->turn_s[i],         l->ramp_s[i],
                       l->velocity_x[i], l->velocity_z[i], l->acceleration_x[i], l->acceleration_z[i]};
        const float seconds = l->seconds[i], turned_s = lesser(a.turn_s, seconds), ramped_s = lesser(a.ramp_s, seconds);
        const float early = lesser(turned_s, ramped_s), late = -lesser(-turned_s, -ramped_s);
        float x[3], z[3];
        stretch(a, 0, early, &x[0], &z[0]);
        stretch(a, early, late, &x[1], &z[1]);
        stretch(a, late, seconds, &x[2], &z[2]);
        l->x[i] = (x[0] + x[1]) + x[2];
        l->z[i] = (z[0] + z[1]) + z[2];
        l->heading[i] = wrapped(a.heading - a.turn_rate * (a.turn_s - turned_s));
    }
}

static void follow_courses(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                           trp_placement *placements)
{
    const trp_course *courses = animator->storage.courses;
    lanes l;
    for (uint32_t i = 0; i < count; i++)
        fill_lane(&l, i, &courses[characters[i]], placements[i].heading, animator->now);
    follow_lanes(&l, count);
    for (uint32_t i = 0; i < count; i++) {
        const trp_course *course = &courses[characters[i]];
        if (course->flags & TRP_COURSE_IN_PIECES) {
            const trp_move way = sum_of_pieces(animator, characters[i], animator->now);
            l.x[i] = (float)way.x;
            l.z[i] = (float)way.z;
            l.heading[i] = (float)trp_wrap_angle(l.heading[i] + way.yaw);
        }
        if (course->flags != 0) {
            placements[i].position.x += l.x[i] + course->x_rest;
            placements[i].position.z += l.z[i] + course->z_rest;
            placements[i].heading = l.heading[i];
        }
    }
}

void trp_find_placements(const trp_animator *animator, const uint32_t *characters, uint32_t count,
                         trp_placement *placements)
{
    const trp_storage *storage = &animator->storage;
    const trp_ground ground = animator->ground;
    for (uint32_t i = 0; i < count; i++)
        placements[i] = storage->placements ? storage->placements[characters[i]] : (trp_placement){0};
    if (storage->placements && storage->courses)
        follow_courses(animator, characters, count, placements);
    for (trp_placement *placed = placements; ground.heights && placed != placements + count; placed++) {
        if (placed->scale != 0)
            placed->position.y = trp_ground_height(&ground, placed->position.x, placed->position.z);
    }
}

trp_placement trp_character_placement(const trp_animator *animator, uint32_t character)
{
    trp_placement placement;
    trp_find_placements(animator, &character, 1, &placement);
    return placement;
}
