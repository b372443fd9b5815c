#include "asset/edit/mirror_marks.h"

#include "asset/clip/footfalls.h"

/* A copy of a list of structs that begin with their names. */
static const void *renamed(trp_arena *arena, const void *items, uint32_t count, size_t item_size)
{
    char *copy = trp_arena_copy(arena, items, count, item_size);
    for (uint32_t i = 0; copy && i < count; i++) {
        const char **name = (const char **)(void *)(copy + i * item_size);
        *name = trp_other_side_name(arena, *name);
        if (!*name)
            return NULL;
    }
    return copy;
}

static uint32_t twin_leg(const trp_asset *asset, const trp_sides *sides, uint32_t leg)
{
    const trp_body *body = &asset->body;
    const uint32_t ankle = leg < body->leg_count ? trp_asset_find_joint(asset, body->legs[leg].ankle) : TRP_NONE;
    for (uint32_t other = 0; ankle != TRP_NONE && other < body->leg_count; other++) {
        if (trp_asset_find_joint(asset, body->legs[other].ankle) == sides->twins[ankle])
            return other;
    }
    return leg;
}

static bool mirror_feet(trp_asset *asset, const trp_sides *sides, const trp_clip *clip, trp_clip *mirror)
{
    trp_clip_curve *contacts = TRP_NEW(&asset->arena, trp_clip_curve, clip->contact_count);
    trp_footfall *found = TRP_COPY(&asset->arena, trp_footfall, clip->info.footfalls, clip->info.footfall_count);
    if (!contacts || !found)
        return false;
    for (uint32_t leg = 0; leg < clip->contact_count; leg++) {
        const uint32_t twin = twin_leg(asset, sides, leg);
        contacts[leg] = clip->contacts[twin < clip->contact_count ? twin : leg];
    }
    mirror->contacts = contacts;
    mirror->contact_count = clip->contact_count;
    if (trp_has_marked_footfalls(clip)) {
        /* The same foot is first in every clip, and it now lands when the second did. */
        trp_phase phases[TRP_MAX_FOOTFALLS];
        for (uint32_t i = 0; i < clip->footfall_count; i++)
            phases[i] = clip->footfalls[(i + 1) % clip->footfall_count];
        return trp_mark_footfalls(mirror, phases, clip->footfall_count, &asset->arena);
    }
    for (uint32_t i = 0; i < clip->info.footfall_count; i++)
        found[i].leg = twin_leg(asset, sides, found[i].leg);
    return trp_take_found_footfalls(mirror, found, clip->info.footfall_count, &asset->arena);
}

bool trp_mirror_marks(trp_asset *asset, const trp_sides *sides, const trp_clip *clip, trp_clip *mirror)
{
    trp_arena *arena = &asset->arena;
    mirror->events = renamed(arena, clip->events, mirror->event_count = clip->event_count, sizeof *clip->events);
    const trp_clip_info *from = &clip->info;
    trp_clip_info *to = &mirror->info;
    to->mode = from->mode;
    to->windows = renamed(arena, from->windows, to->window_count = from->window_count, sizeof *from->windows);
    to->curves = renamed(arena, from->curves, to->curve_count = from->curve_count, sizeof *from->curves);

    trp_motion_key *motion = TRP_COPY(arena, trp_motion_key, clip->motion, clip->motion_count);
    for (uint32_t i = 0; motion && i < clip->motion_count; i++)
        motion[i] = (trp_motion_key){motion[i].x * sides->flip.x, motion[i].z * sides->flip.z, -motion[i].yaw};
    mirror->motion = motion;
    mirror->motion_count = clip->motion_count;
    return mirror->events && to->windows && to->curves && motion && mirror_feet(asset, sides, clip, mirror);
}
