/* Checking a blend space's description, and keeping it. */
#include <float.h>

#include "asset/clip/footfalls.h"
#include "asset/clip/motion.h"
#include "base/desc.h"
#include "play/blend_space/blend_space.h"
#include "play/layer/layer.h"
#include "play/snapshot/fingerprint.h"

/* Of the space's extent. Nearer points could not be told apart when they are joined. */
static const double least_spacing = 2e-3;

static trp_status read_point(const trp_asset *asset, const trp_blend_point *given, trp_space_point *point,
                             trp_error *err)
{
    if (!given->clip)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a blend point has no clip");
    point->clip = trp_asset_find_clip(asset, given->clip);
    if (point->clip == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no clip is named '%s'", given->clip);
    TRP_TRY(trp_check_reserved(given->reserved, "trp_blend_point", err));
    if (!isfinite(given->x) || !isfinite(given->y) || !isfinite(given->speed) || given->speed < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the point of '%s' needs a finite place and a speed from 0 up",
                        given->clip);
    return TRP_OK;
}

static trp_blend_point point_by_motion(trp_blend_point point, const trp_clip *clip, float speed, trp_axes axes)
{
    if (axes == TRP_AXES_FREE || clip->motion_count == 0 || !(clip->info.duration_s > 0))
        return point;
    const trp_move move = trp_clip_move(clip, TRP_PHASE_END);
    const double per_second = speed / clip->info.duration_s;
    point.x = (float)fmax(
        fmin((axes == TRP_AXES_SPEED ? sqrt(move.x * move.x + move.z * move.z) : move.x) * per_second, FLT_MAX),
        -FLT_MAX);
    point.y = axes == TRP_AXES_SPEED ? 0 : (float)fmax(fmin(move.z * per_second, FLT_MAX), -FLT_MAX);
    return point;
}

static trp_status place_points(trp_blend_space *space, const trp_blend_point *given, trp_error *err)
{
    trp_space_place low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (uint32_t i = 0; i < space->point_count; i++) {
        low = (trp_space_place){fmin(low.x, given[i].x), fmin(low.y, given[i].y)};
        high = (trp_space_place){fmax(high.x, given[i].x), fmax(high.y, given[i].y)};
    }
    space->origin = low;
    space->scale =
        (trp_space_place){high.x > low.x ? 1 / (high.x - low.x) : 0, high.y > low.y ? 1 / (high.y - low.y) : 0};
    for (uint32_t i = 0; i < space->point_count; i++) {
        const trp_space_place place = space->points[i].place = trp_space_place_of(space, given[i].x, given[i].y);
        for (uint32_t j = 0; j < i; j++) {
            const double x = place.x - space->points[j].place.x, y = place.y - space->points[j].place.y;
            if (sqrt(x * x + y * y) < least_spacing)
                return TRP_FAIL(err, TRP_ERR_ARGUMENT, "blend points %u and %u are at almost the same place", j, i);
        }
    }
    return TRP_OK;
}

static trp_status check_footfalls(const trp_asset *asset, const trp_blend_space *space, trp_error *err)
{
    const trp_clip *first = NULL;
    for (uint32_t i = 0; i < space->point_count; i++) {
        const trp_clip *clip = &asset->clips[space->points[i].clip];
        if (!trp_keeps_step(space, clip))
            continue;
        if (first && clip->footfall_count != first->footfall_count)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "clip '%s' has %u footfalls, but '%s' has %u", clip->info.name,
                            clip->footfall_count, first->info.name, first->footfall_count);
        first = first ? first : clip;
    }
    return first ? TRP_OK : TRP_FAIL(err, TRP_ERR_ARGUMENT, "no clip has footfalls: see trp_asset_set_footfalls");
}

trp_status trp_space_fit_clips(const trp_asset *asset, uint32_t slot_count, trp_blend_space *space, trp_error *err)
{
    trp_blend_point placed[TRP_MAX_BLEND_POINTS];
    for (uint32_t i = 0; i < space->point_count; i++) {
        const trp_blend_point given = {.x = (float)space->given[i].x, .y = (float)space->given[i].y};
        placed[i] = point_by_motion(given, &asset->clips[space->points[i].clip], space->speeds[i], space->axes);
    }
    TRP_TRY(place_points(space, placed, err));

    space->by_marked_footfalls = false;
    space->in_step = 0;
    for (uint32_t i = 0; i < space->point_count; i++)
        space->by_marked_footfalls |= trp_has_marked_footfalls(&asset->clips[space->points[i].clip]);
    for (uint32_t i = 0; i < space->point_count; i++) {
        trp_space_point *point = &space->points[i];
        space->in_step |= (uint32_t)trp_keeps_step(space, &asset->clips[point->clip]) << i;
        point->cycle_s = (float)fmin(asset->clips[point->clip].info.duration_s / space->speeds[i], FLT_MAX);
    }
    if (space->sync == TRP_SYNC_FOOTFALLS)
        TRP_TRY(check_footfalls(asset, space, err));
    if (trp_space_join_points(space) && slot_count < TRP_CELL_CORNERS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a 2D blend space needs slots_per_layer to be at least 3");
    return TRP_OK;
}

static trp_status build(const trp_animator *animator, const trp_space_desc *desc, trp_blend_space *space,
                        trp_error *err)
{
    if (!desc->points || desc->point_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a blend space needs points");
    if (desc->point_count > TRP_MAX_BLEND_POINTS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "point_count is %u, and the limit is %d", desc->point_count,
                        TRP_MAX_BLEND_POINTS);
    if (desc->sync > TRP_SYNC_FOOTFALLS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no kind of sync %u", desc->sync);
    if (desc->axes > TRP_AXES_VELOCITY)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no kind of axes %u", desc->axes);
    TRP_TRY(trp_check_reserved(desc->reserved, "trp_space_desc", err));
    TRP_TRY(trp_check_seconds(desc->smoothing_s, "smoothing_s", err));

    space->point_count = desc->point_count;
    space->sync = desc->sync;
    space->axes = desc->axes;
    space->smoothing_s = desc->smoothing_s != 0 ? desc->smoothing_s : TRP_DEFAULT_FADE_S;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        TRP_TRY(read_point(animator->asset, &desc->points[i], &space->points[i], err));
        space->speeds[i] = desc->points[i].speed != 0 ? desc->points[i].speed : 1;
        space->given[i] = (trp_space_place){desc->points[i].x, desc->points[i].y};
    }
    TRP_TRY(trp_space_fit_clips(animator->asset, animator->slot_count, space, err));
    space->fingerprint = trp_space_fingerprint(animator->asset, space);
    return TRP_OK;
}

trp_status trp_animator_add_space(trp_animator *animator, const trp_space_desc *desc, trp_space *space, trp_error *err)
{
    if (!animator || !space)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or space is NULL");
    if (animator->spaces.count == UINT16_MAX)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the animator is at its limit of %d blend spaces", UINT16_MAX);
    trp_space_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_space_desc, &ours, desc, err));
    trp_blend_space built = {0};
    TRP_TRY(build(animator, &ours, &built, err));

    trp_blend_space *kept = TRP_PUSH(&animator->arena, &animator->spaces);
    if (!kept)
        return TRP_FAIL_MEMORY(err);
    *kept = built;
    *space = animator->spaces.count;
    return TRP_OK;
}
