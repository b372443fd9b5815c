/* The calls that place and steer characters, and ask where they are. */
#include <float.h>

#include "base/desc.h"
#include "play/bulk.h"
#include "play/movement/course.h"
#include "play/movement/path.h"
#include "play/movement/view.h"

enum {
    MAX_GROUND_SIDE = 16384
};

static const double LONGEST_TURN_S = 1e9;

/* A sum is finite only if every term is. */
static bool placement_is_sound(const trp_placement *placement)
{
    const trp_vec3 at = placement->position;
    return fabsf((at.x + at.y) + (at.z + placement->heading) + placement->scale) <= FLT_MAX && placement->scale >= 0;
}

static trp_placement with_scale(trp_placement placement)
{
    placement.scale = placement.scale != 0 ? placement.scale : 1;
    return placement;
}

static void prefetch_movement(const trp_animator *animator, uint32_t character)
{
    const trp_storage *storage = &animator->storage;
    if (storage->placements) {
        TRP_PREFETCH(&storage->placements[character]);
        TRP_PREFETCH(&storage->placements[character].scale);
    }
    if (storage->courses) {
        TRP_PREFETCH(&storage->courses[character]);
        TRP_PREFETCH(&storage->courses[character].acceleration_z);
    }
}

static void place_one(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    trp_placement *placement = &worker->storage.placements[character];
    *placement = with_scale(((const trp_placement *)job->input)[item]);
    if (trp_is_steered(worker, character)) {
        trp_course *course = &worker->storage.courses[character];
        *course = (trp_course){worker->now, .flags = course->flags, .velocity_x = course->velocity_x,
                               .velocity_z = course->velocity_z};
        placement->heading = (float)trp_wrap_angle(placement->heading);
        trp_course_plan(worker, character);
    } else if (worker->tracked) {
        trp_change_set_add(&worker->storage.placement_changes, character / TRP_PLACEMENTS_PER_PACK);
    }
}

/* For a game that moves everyone itself. */
static void copy_placements(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    const trp_bulk_job *job = context;
    const trp_placement *from = (const trp_placement *)job->input + (first - job->characters.first);
    trp_placement *to = worker->storage.placements + first;
    for (uint32_t i = 0; i < end - first; i++) {
        to[i] = from[i];
        if (from[i].scale == 0)
            to[i].scale = 1;
    }
    if (worker->tracked)
        trp_change_set_add_range(&worker->storage.placement_changes, first / TRP_PLACEMENTS_PER_PACK,
                                 (end - 1) / TRP_PLACEMENTS_PER_PACK + 1);
}

trp_status trp_animator_place(trp_animator *animator, trp_characters characters, const trp_placement *placements,
                              trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, placements, err));
    for (uint32_t i = 0; i < characters.count; i++) {
        if (!placement_is_sound(&placements[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "placement %u must be finite, and its scale not negative", i);
    }
    TRP_TRY(trp_movement_reserve(animator, false, err));
    const trp_bulk_job job = {characters, 20, prefetch_movement, place_one, .input = placements};
    if (characters.list || animator->storage.courses)
        trp_run_bulk(animator, &job);
    else
        trp_run_blocks(animator, characters.first, characters.first + characters.count, 2 * (uint64_t)characters.count,
                       copy_placements, &job);
    return TRP_OK;
}

static void start_turn(trp_course *course, trp_placement *placement, const trp_steering *steering)
{
    const double heading = trp_wrap_angle(steering->heading);
    const double turn = trp_wrap_angle(heading - placement->heading + course->turn_rate * course->turn_s);
    const double turn_s = steering->turn_rate > 0 ? TRP_MIN(fabs(turn) / steering->turn_rate, LONGEST_TURN_S) : 0;
    course->turn_s = turn_s > 1e-6 ? (float)turn_s : 0;
    course->turn_rate = turn_s > 1e-6 ? (float)(turn / turn_s) : 0;
    course->heading_rest = 0;
    placement->heading = (float)heading;
}

static void steer_one(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    const trp_steering *steering = &((const trp_steering *)job->input)[item];
    trp_course *course = &worker->storage.courses[character];
    trp_placement *placement = &worker->storage.placements[character];
    if (course->flags == 0) {
        course->anchor = worker->now;
        *placement = with_scale(*placement);
    }
    trp_course_settle(worker, character, worker->now);
    start_turn(course, placement, steering);

    const bool by_velocity = steering->drive == TRP_DRIVE_VELOCITY;
    if (by_velocity) {
        course->velocity_x = steering->velocity_x;
        course->velocity_z = steering->velocity_z;
        course->ramp_s = course->acceleration_x = course->acceleration_z = 0;
    }
    const uint16_t flags = trp_with_flag(course->flags | TRP_COURSE_STEERED, TRP_COURSE_BY_VELOCITY, by_velocity);
    const bool plan_holds = flags == course->flags && !(flags & TRP_COURSE_IN_PIECES);
    course->flags = flags;
    if (plan_holds)
        trp_note_movement(worker, character);
    else
        trp_course_plan(worker, character);
}

trp_status trp_animator_steer(trp_animator *animator, trp_characters characters, const trp_steering *steerings,
                              trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, steerings, err));
    for (uint32_t i = 0; i < characters.count; i++) {
        const trp_steering *s = &steerings[i];
        if (!isfinite(s->heading + s->turn_rate + s->velocity_x + s->velocity_z) || s->turn_rate < 0)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "steering %u must be finite, and its turn_rate not negative", i);
        if (s->drive > TRP_DRIVE_VELOCITY)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "steering %u: no drive %u", i, s->drive);
        if (s->drive != TRP_DRIVE_VELOCITY && (s->velocity_x != 0 || s->velocity_z != 0))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "steering %u: a velocity needs TRP_DRIVE_VELOCITY", i);
    }
    TRP_TRY(trp_movement_reserve(animator, true, err));
    trp_run_bulk(animator, &(trp_bulk_job){characters, 60, prefetch_movement, steer_one, .input = steerings});
    return TRP_OK;
}

static void get_one(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    ((trp_placement *)job->output)[item] = with_scale(trp_character_placement(worker, character));
}

trp_status trp_animator_get_placements(const trp_animator *animator, trp_characters characters,
                                       trp_placement *placements, trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, placements, err));
    trp_run_bulk(animator, &(trp_bulk_job){characters, 30, prefetch_movement, get_one, .output = placements});
    return TRP_OK;
}

trp_status trp_animator_set_ground(trp_animator *animator, const trp_ground_desc *desc, trp_error *err)
{
    if (!animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is NULL");
    trp_ground_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_ground_desc, &ours, desc, err));
    if (desc && (!ours.heights || TRP_MIN(ours.columns, ours.rows) < 2))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the ground needs at least 2 x 2 heights");
    if (TRP_MAX(ours.columns, ours.rows) > MAX_GROUND_SIDE)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the ground has %u x %u heights, and the limit is %d a side", ours.columns,
                        ours.rows, MAX_GROUND_SIDE);
    if (desc && !(ours.spacing_m >= FLT_MIN && isfinite(ours.spacing_m + ours.x + ours.z) &&
                  trp_all_finite(ours.heights, (size_t)ours.columns * ours.rows)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "the ground's place and heights must be finite, and its spacing above 0");
    animator->ground = (trp_ground){ours.heights,
                                    ours.columns,
                                    ours.rows,
                                    ours.x,
                                    ours.z,
                                    desc ? 1 / ours.spacing_m : 0,
                                    animator->ground.serial + 1};
    return TRP_OK;
}
