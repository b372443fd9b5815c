#include "bake/project/clips.h"

#include <float.h>
#include <string.h>

#include <troupe/events.h>

#include "asset/asset.h"
#include "bake/project/options.h"

void trp_check_project_clips(const trp_field *clips)
{
    for (uint32_t i = 0; i < trp_field_length(clips); i++)
        trp_field_object(TRP_ITEM(clips, i), "*name|from|cut|cut_frames|mode|events|footfalls");
}

/* The clip that an item is about, by the name that the import gave it. */
static uint32_t find_clip(const trp_field *clip, const trp_asset *asset)
{
    const bool is_renamed = trp_member(clip, "from").value && !trp_is_cut(clip);
    const trp_field name = trp_member(clip, is_renamed ? "from" : "name");
    return trp_field_find(&name, trp_field_text(&name), TRP_NAMES("clip", asset->clips, asset->info.clip_count));
}

static void add_events(const trp_field *events, trp_asset *asset, uint32_t clip)
{
    for (uint32_t i = 0; i < trp_field_length(events); i++) {
        const trp_field event = trp_item(events, i);
        trp_field_object(&event, "*name|*time");
        const char *name = trp_field_text(TRP_MEMBER(&event, "name"));
        const float time_s = (float)trp_field_number(TRP_MEMBER(&event, "time"), 0, FLT_MAX, 0);
        if (trp_project_ok(events))
            trp_field_try(&event, trp_asset_add_event(asset, clip, name, time_s, events->project->reader->err));
    }
}

static void set_footfalls(const trp_field *footfalls, trp_asset *asset, uint32_t clip)
{
    float times_s[TRP_MAX_FOOTFALLS + 1]; /* one too many is enough to be refused */
    const uint32_t count = TRP_MIN(trp_field_length(footfalls), (uint32_t)TRP_COUNT_OF(times_s));
    for (uint32_t i = 0; i < count; i++)
        times_s[i] = (float)trp_field_number(TRP_ITEM(footfalls, i), 0, FLT_MAX, 0);
    if (count != 0 && trp_project_ok(footfalls))
        trp_field_try(footfalls, trp_asset_set_footfalls(asset, clip, times_s, count, footfalls->project->reader->err));
}

static void apply_clip(const trp_field *clip, trp_asset *asset, uint32_t index)
{
    trp_clip_info *info = &asset->clips[index].info;
    const char *name = trp_field_keep(TRP_MEMBER(clip, "name"), &asset->arena);
    info->name = name ? name : info->name;
    info->mode = trp_field_choice(TRP_MEMBER(clip, "mode"), TRP_MODE_CHOICES, info->mode);
    add_events(TRP_MEMBER(clip, "events"), asset, index);
    set_footfalls(TRP_MEMBER(clip, "footfalls"), asset, index);
}

static uint32_t count_named(const trp_asset *asset, const char *name)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < asset->info.clip_count; i++)
        count += strcmp(asset->clips[i].info.name, name) == 0;
    return count;
}

/* All are found before any is renamed, so that two may swap names. */
void trp_apply_project_clips(const trp_field *clips, trp_asset *asset)
{
    trp_arena *arena = clips->project->reader->arena;
    const uint32_t count = trp_field_length(clips);
    uint32_t *indices = TRP_FIELD_NEW(clips, arena, uint32_t, count);
    bool *is_listed = TRP_FIELD_NEW(clips, arena, bool, asset->info.clip_count);
    for (uint32_t i = 0; indices && is_listed && i < count && trp_project_ok(clips); i++) {
        indices[i] = find_clip(TRP_ITEM(clips, i), asset);
        if (indices[i] == TRP_NONE)
            return;
        if (is_listed[indices[i]])
            trp_reject(TRP_ITEM(clips, i), TRP_ERR_CORRUPT, "an earlier item is about the same clip");
        is_listed[indices[i]] = true;
    }
    for (uint32_t i = 0; indices && i < count && trp_project_ok(clips); i++)
        apply_clip(TRP_ITEM(clips, i), asset, indices[i]);
    for (uint32_t i = 0; indices && i < count && trp_project_ok(clips); i++) {
        const trp_field clip = trp_item(clips, i);
        if (trp_member(&clip, "from").value && count_named(asset, asset->clips[indices[i]].info.name) > 1)
            trp_reject(TRP_MEMBER(&clip, "name"), TRP_ERR_CORRUPT, "another clip has that name");
    }
}
