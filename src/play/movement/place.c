/* The call that places characters. */
#include <float.h>
#include <string.h>

#include "base/platform.h"
#include "play/bulk.h"
#include "play/movement/course.h"
#include "play/movement/path.h"

/* A sum is finite only if every term is. */
static bool placement_is_sound(const trp_placement *placement)
{
    const trp_vec3 at = placement->position;
    return fabsf((at.x + at.y) + (at.z + placement->heading) + placement->scale) <= FLT_MAX && placement->scale >= 0;
}

static void place_one(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    trp_placement *placement = &worker->storage.placements[character];
    *placement = ((const trp_placement *)job->input)[item];
    placement->scale = trp_scale_or_1(placement->scale);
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

/* What a first look at the placements found. It reads their bits alone, and so is as quick as memory. */
typedef struct survey {
    const trp_placement *placements;
    trp_atomic *doubtful, *unscaled; /* how many tasks saw one that may be unsound, and one with a scale of 0 */
} survey;

static void survey_items(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    enum {
        WORDS = TRP_PLACEMENTS_PER_PACK * sizeof(trp_placement) / sizeof(uint32_t)
    };
    static const uint32_t is_scale[WORDS] = {[4] = UINT32_MAX, [9] = UINT32_MAX, [14] = UINT32_MAX, [19] = UINT32_MAX};
    const survey *look = context;
    uint32_t doubts[WORDS] = {0}, zeros[WORDS] = {0}, doubt = 0, zero = 0;
    (void)worker;
    /* Backwards, since the cache is likely to hold the last that the game wrote, and then the first that are copied. */
    for (; end - first >= TRP_PLACEMENTS_PER_PACK; end -= TRP_PLACEMENTS_PER_PACK) {
        const uint8_t *pack = (const uint8_t *)&look->placements[end - TRP_PLACEMENTS_PER_PACK];
        for (uint32_t i = 0; i < WORDS; i++) {
            uint32_t bits;
            memcpy(&bits, pack + i * sizeof bits, sizeof bits);
            /* The top bit is then set for a huge exponent, a negative scale, and a scale of 0. */
            doubts[i] |= ((bits & 0x7F800000) + 0x04000000) | (bits & is_scale[i]);
            zeros[i] |= (bits - 1) & is_scale[i];
        }
    }
    for (uint32_t i = 0; i < WORDS; i++) {
        doubt |= doubts[i] >> 31;
        zero |= zeros[i] >> 31;
    }
    for (; first < end; first++) {
        doubt |= !placement_is_sound(&look->placements[first]);
        zero |= look->placements[first].scale == 0;
    }
    if (doubt)
        trp_atomic_increment(look->doubtful);
    if (zero)
        trp_atomic_increment(look->unscaled);
}

/* For a game that moves everyone itself. The job's parameter says whether any scale is 0. */
static void copy_placements(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    const trp_bulk_job *job = context;
    trp_placement *to = worker->storage.placements + first;
    memcpy(to, (const trp_placement *)job->input + (first - job->characters.first), (end - first) * sizeof *to);
    for (uint32_t i = 0; job->parameter && i < end - first; i++)
        to[i].scale = trp_scale_or_1(to[i].scale);
    if (worker->tracked)
        trp_change_set_add_range(&worker->storage.placement_changes, first / TRP_PLACEMENTS_PER_PACK,
                                 (end - 1) / TRP_PLACEMENTS_PER_PACK + 1);
}

trp_status trp_animator_place(trp_animator *animator, trp_characters characters, const trp_placement *placements,
                              trp_error *err)
{
    TRP_TRY(trp_check_characters(animator, characters, placements, err));
    trp_atomic doubtful = {0}, unscaled = {0};
    const uint64_t copy_ns = 2 * (uint64_t)characters.count;
    trp_run_blocks(animator, 0, characters.count, copy_ns, survey_items, &(survey){placements, &doubtful, &unscaled});
    for (uint32_t i = 0, doubts = trp_atomic_load(&doubtful); doubts && i < characters.count; i++) {
        if (!placement_is_sound(&placements[i]))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "placement %u must be finite, and its scale not negative", i);
    }
    TRP_TRY(trp_movement_reserve(animator, false, err));
    const trp_bulk_job job = {
        characters, 20, trp_prefetch_movement, place_one, .input = placements, .parameter = trp_atomic_load(&unscaled)};
    if (characters.list || animator->storage.courses)
        trp_run_bulk(animator, &job);
    else
        trp_run_blocks(animator, characters.first, characters.first + characters.count, copy_ns, copy_placements, &job);
    return TRP_OK;
}
