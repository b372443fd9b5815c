#include "bake/clip/quantize.h"

#include <stdlib.h>

#include "base/math3d.h"

/* A track this near to rest, as a part of the budget, is rounding noise in the source. */
static const float NOISE = 1e-3F;

/* The middle of a wider range of quaternions is too far from unit length to stand for them, whatever the bound. */
static const float WIDEST_HELD_ROTATION = 0.05F;

/* Taking one byte from a track. */
typedef struct saving {
    float added_error_m;
    float price; /* that error per byte saved in a key */
    uint32_t track_index;
    uint32_t from_width;
} saving;

/* The error spent so far. */
typedef struct ledger {
    const trp_joint *joints;
    trp_pose_shape shape;
    float *own;       /* per joint */
    float *from_here; /* per joint: along the worst chain from it down */
    float worst_chain;
    float morphs; /* adds to every chain */
} ledger;

static float error_with(const ledger *spent, uint32_t track_index, float added_m)
{
    if (trp_track_path(spent->shape, track_index) == TRP_PATH_MORPH)
        return spent->morphs + spent->worst_chain + added_m;
    uint32_t joint = track_index / TRP_JOINT_CHANNELS;
    float total = spent->morphs + spent->from_here[joint] + added_m;
    while ((joint = spent->joints[joint].parent) != TRP_NONE)
        total += spent->own[joint];
    return total;
}

static void spend(ledger *spent, uint32_t track_index, float added_m)
{
    if (trp_track_path(spent->shape, track_index) == TRP_PATH_MORPH) {
        spent->morphs += added_m;
        return;
    }
    uint32_t joint = track_index / TRP_JOINT_CHANNELS;
    spent->own[joint] += added_m;
    float chain = spent->from_here[joint] += added_m;
    while ((joint = spent->joints[joint].parent) != TRP_NONE && chain + spent->own[joint] > spent->from_here[joint])
        chain = spent->from_here[joint] = chain + spent->own[joint];
    spent->worst_chain = fmaxf(spent->worst_chain, chain);
}

/* The farthest that a stored key can be from the true one. */
static float rounding_error(const trp_track_range *range, uint32_t width)
{
    float sum = 0;
    for (uint32_t c = 0; c < 4; c++) {
        const float side = range->high[c] - range->low[c];
        const float error = width == 0 ? side / 2 : fminf(side, trp_track_step(range, width) / 2);
        sum += error * error;
    }
    return sqrtf(sum);
}

static float distance_from(const trp_track_range *range, const trp_value *value, float sign)
{
    float sum = 0;
    for (uint32_t c = 0; c < 4; c++) {
        const float farthest = fmaxf(range->high[c] - sign * value->c[c], sign * value->c[c] - range->low[c]);
        sum += farthest * farthest;
    }
    return sqrtf(sum);
}

static int compare_savings(const void *left, const void *right)
{
    const saving *a = left, *b = right;
    if (a->price != b->price)
        return a->price < b->price ? -1 : 1;
    if (a->track_index != b->track_index)
        return a->track_index < b->track_index ? -1 : 1;
    return a->from_width > b->from_width ? -1 : a->from_width < b->from_width;
}

/* Starts the track at its widest, and lists what narrowing it would cost. */
static uint32_t list_savings(const trp_track_range *range, uint32_t track_index, float leverage, ledger *spent,
                             saving *savings)
{
    const trp_source_path path = trp_track_path(spent->shape, track_index);
    const float components = (float)trp_path_components(path);
    float error_m = rounding_error(range, TRP_MAX_KEY_WIDTH) * leverage;
    uint32_t count = 0;
    spend(spent, track_index, error_m);
    for (uint32_t width = TRP_MAX_KEY_WIDTH; width > 0; width--) {
        const float added_m = rounding_error(range, width - 1) * leverage - error_m;
        if (!isfinite(added_m) || (width == 1 && path == TRP_PATH_ROTATION && range->extent > WIDEST_HELD_ROTATION))
            break;
        savings[count++] = (saving){added_m, added_m / components, track_index, width};
        error_m += added_m;
    }
    return count;
}

bool trp_choose_widths(const trp_skin_meter *meter, const float *leverage, uint32_t key_count, float budget_m,
                       trp_track_keys *tracks, trp_arena *arena)
{
    const trp_pose_shape shape = meter->shape;
    ledger spent = {.joints = meter->asset->joints,
                    .shape = shape,
                    .own = TRP_NEW(arena, float, shape.joint_count),
                    .from_here = TRP_NEW(arena, float, shape.joint_count)};
    saving *savings = TRP_NEW(arena, saving, (size_t)trp_track_count(shape) * TRP_MAX_KEY_WIDTH);
    if (!spent.own || !spent.from_here || !savings)
        return false;

    size_t saving_count = 0;
    for (uint32_t track_index = 0; track_index < trp_track_count(shape); track_index++) {
        const trp_source_path path = trp_track_path(shape, track_index);
        const trp_track_range range = trp_track_range_of(&tracks[track_index], trp_path_components(path), key_count);
        float from_rest = distance_from(&range, &meter->rest[track_index], 1);
        if (path == TRP_PATH_ROTATION)
            from_rest = fminf(from_rest, distance_from(&range, &meter->rest[track_index], -1));

        tracks[track_index].width = TRP_MAX_KEY_WIDTH;
        if (from_rest == 0) {
            tracks[track_index].values = NULL;
        } else if (from_rest * leverage[track_index] <= NOISE * budget_m) {
            tracks[track_index].values = NULL;
            spend(&spent, track_index, from_rest * leverage[track_index]);
        } else if (range.extent > 0) {
            saving_count += list_savings(&range, track_index, leverage[track_index], &spent, &savings[saving_count]);
        }
    }

    qsort(savings, saving_count, sizeof *savings, compare_savings);
    for (const saving *s = savings; s < savings + saving_count; s++) {
        if (tracks[s->track_index].width == s->from_width &&
            error_with(&spent, s->track_index, s->added_error_m) <= budget_m) {
            tracks[s->track_index].width--;
            spend(&spent, s->track_index, s->added_error_m);
        }
    }
    return true;
}
