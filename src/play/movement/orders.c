/* The calls that steer characters, ask where they are and give them ground. */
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
        placement->scale = trp_scale_or_1(placement->scale);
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
    trp_run_bulk(animator, &(trp_bulk_job){characters, 60, trp_prefetch_movement, steer_one, .input = steerings});
    return TRP_OK;
}

/* Asking changes nothing, so the tasks share out the items and not the characters. */
static void get_items(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    const trp_bulk_job *job = context;
    for (; first < end; first += TRP_ARC_LANES) {
        const uint32_t count = TRP_MIN(end - first, TRP_ARC_LANES);
        trp_placement *placements = (trp_placement *)job->output + first;
        uint32_t characters[TRP_ARC_LANES];
        for (uint32_t i = 0; i < count; i++)
            characters[i] = job->characters.list ? job->characters.list[first + i] : job->characters.first + first + i;
        for (uint32_t i = 0; job->characters.list && i < count; i++)
            trp_prefetch_movement(worker, characters[i]);
        trp_find_placements(worker, characters, count, placements);
        for (uint32_t i = 0; i < count; i++)
            placements[i].scale = trp_scale_or_1(placements[i].scale);
    }
}

trp_status trp_animator_get_placements(const trp_animator *animator, trp_characters characters,
                                       trp_placement *placements, trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, placements, err));
    trp_run_blocks(animator, 0, characters.count, 25 * (uint64_t)characters.count, get_items,
                   &(trp_bulk_job){characters, .output = placements});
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
