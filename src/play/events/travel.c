/* Moves a placement by root motion, and warps that motion to a target.
 *
 * Each call works out where the rest of the window would take the character, and makes up its own share of the miss.
 * So nothing is remembered, the target may move, and whatever a fade does on the way is put right. */
#include <string.h>

#include "asset/clip/marks.h"
#include "base/desc.h"
#include "play/events/watch.h"

static trp_move scaled(trp_move move, float scale)
{
    return (trp_move){move.x * scale, move.z * scale, move.yaw};
}

static double length_of(trp_move move)
{
    return sqrt(move.x * move.x + move.z * move.z);
}

static double shorter_way(double radians)
{
    return radians - 2 * TRP_PI * floor(radians / (2 * TRP_PI) + 0.5);
}

/* The part of what was left of the window that has now been played. It goes by distance where the clip travels, so that
 * a character does not glide while it stands to wind up. */
static double share_of(const trp_clip *clip, trp_phase from, trp_phase to, trp_phase end)
{
    const double gone = length_of(trp_clip_move_between(clip, from, to, 0));
    const double left = length_of(trp_clip_move_between(clip, to, end, 0));
    return gone + left > 1e-3 ? gone / (gone + left) : (double)(to - from) / (end - from);
}

/* *place has had this passage's own motion already. Gives the share of the miss that was made up. */
static double warp_passage(const trp_clip *clip, const trp_passage *passage, const trp_window *window,
                           const trp_placement *target, float scale, trp_move *place)
{
    const trp_phase start = trp_mark_phase(clip, window->start_s), end = trp_mark_phase(clip, window->end_s);
    if (passage->from >= end || passage->to <= start)
        return 0;
    const trp_move rest = scaled(trp_clip_move_between(clip, passage->to, end, 0), scale);
    const double turn = shorter_way(target->heading - place->yaw - rest.yaw);
    if (passage->to >= end) {
        *place = trp_move_then((trp_move){target->position.x, target->position.z, place->yaw + rest.yaw + turn},
                               trp_move_undone(rest));
        return 1;
    }
    /* The rest is travelled while the turn is made, so on the whole half way round. */
    const double share = share_of(clip, TRP_MAX(passage->from, start), passage->to, end);
    const trp_move arrival = trp_move_then((trp_move){place->x, place->z, place->yaw + turn * (1 + share) / 2}, rest);
    *place = (trp_move){place->x + share * (target->position.x - arrival.x),
                        place->z + share * (target->position.z - arrival.z), place->yaw + share * turn};
    return share;
}

static bool is_sound(const trp_placement *placement)
{
    return placement && trp_vec3_is_finite(placement->position) && isfinite(placement->heading + placement->scale);
}

static trp_status check_window(const trp_asset *asset, const char *name, trp_error *err)
{
    for (const trp_clip *clip = asset->clips; clip != asset->clips + asset->info.clip_count; clip++) {
        if (TRP_FIND_NAMED(clip->info.windows, clip->info.window_count, name) != TRP_NONE)
            return TRP_OK;
    }
    return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "no clip has a window named '%s'", name);
}

trp_status trp_animator_travel(trp_animator *animator, uint32_t character, const trp_warp_desc *warp,
                               trp_placement *placement, trp_error *err)
{
    trp_warp_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_warp_desc, &ours, warp, err));
    TRP_TRY(trp_check_reserved(ours.reserved, "trp_warp_desc", err));
    if (!is_sound(placement) || (ours.window && !is_sound(ours.target)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the placement or the warp's target is missing or not finite");
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (ours.window)
        TRP_TRY(check_window(animator->asset, ours.window, err));
    trp_watch *watch;
    TRP_TRY(trp_watch_for_motion(animator, character, &watch, err));

    const float scale = placement->scale != 0 ? placement->scale : 1;
    trp_move place = trp_move_then((trp_move){placement->position.x, placement->position.z, placement->heading},
                                   scaled(watch->motion, scale));
    for (uint32_t i = 0; ours.window && i < watch->passage_count; i++) {
        const trp_clip *clip = &animator->clips[watch->passages[i].clip];
        for (const trp_window *window = clip->info.windows; window != clip->info.windows + clip->info.window_count;
             window++) {
            if (strcmp(window->name, ours.window) == 0)
                placement->position.y =
                    trp_lerp(placement->position.y, ours.target->position.y,
                             (float)warp_passage(clip, &watch->passages[i], window, ours.target, scale, &place));
        }
    }
    placement->position.x = (float)place.x;
    placement->position.z = (float)place.z;
    placement->heading = (float)place.yaw;
    trp_watch_clear_motion(watch);
    return TRP_OK;
}
