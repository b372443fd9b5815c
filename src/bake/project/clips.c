#include "bake/project/clips.h"

#include <float.h>
#include <string.h>

#include <troupe/edit.h>
#include <troupe/events.h>

#include "asset/asset.h"
#include "bake/project/options.h"

void trp_check_project_clips(const trp_field *clips)
{
    for (uint32_t i = 0; i < trp_field_length(clips); i++)
        trp_field_object(TRP_ITEM(clips, i),
                         "*name|from|cut|cut_frames|trim|root_motion|mirror_of|mode|events|footfalls|curves");
}

/* The clip that an item is about, by the name that the import gave it. */
static uint32_t find_clip(const trp_field *clip, const trp_asset *asset)
{
    const trp_field name = trp_imported_name(clip);
    return trp_field_find(&name, trp_field_text(&name), TRP_NAMES("clip", asset->clips, asset->info.clip_count));
}

/* One thing at a time, so that a mistake has its own place. */
static void edit_clip(const trp_field *field, trp_asset *asset, trp_clip_edit edit)
{
    trp_reader *reader = field->project->reader;
    trp_field_try(field,
                  trp_reserve_decompressed(reader, asset->info.clip_count * sizeof(trp_clip))); /* it copies them */
    if (trp_project_ok(field))
        trp_field_try(field,
                      trp_asset_edit(asset, TRP_DESC(trp_edit_desc, .clips = &edit, .clip_count = 1), reader->err));
}

/* An event with a length or a value is a window. */
static void add_event(const trp_field *event, trp_asset *asset, uint32_t clip)
{
    trp_field_object(event, "*name|*time|length|value");
    const trp_field length = trp_member(event, "length"), value = trp_member(event, "value");
    const double time_s = trp_field_number(TRP_MEMBER(event, "time"), 0, TRP_MAX_CLIP_SECONDS, 0);
    trp_window window = {.name = trp_field_text(TRP_MEMBER(event, "name")), .start_s = (float)time_s};
    window.end_s = (float)(time_s + trp_field_number(&length, 0, TRP_MAX_CLIP_SECONDS, 0));
    window.value = (float)trp_field_number(&value, -FLT_MAX, FLT_MAX, 0);
    if (length.value || value.value)
        edit_clip(event, asset, (trp_clip_edit){asset->clips[clip].info.name, .windows = &window, .window_count = 1});
    else if (trp_project_ok(event))
        trp_field_try(event,
                      trp_asset_add_event(asset, clip, window.name, window.start_s, event->project->reader->err));
}

static void add_curve(const trp_field *field, trp_asset *asset, uint32_t clip)
{
    trp_field_object(field, "*name|*keys");
    const trp_field listed = trp_member(field, "keys");
    const uint32_t count = trp_field_length(&listed);
    trp_curve_key *keys = TRP_FIELD_NEW(field, field->project->reader->arena, trp_curve_key, count);
    for (uint32_t i = 0; keys && i < count; i++) {
        const trp_field key = trp_item(&listed, i);
        if (trp_field_length(&key) != 2)
            trp_reject(&key, TRP_ERR_CORRUPT, "it must be a list of a time and a value");
        keys[i].time_s = (float)trp_field_number(TRP_ITEM(&key, 0), 0, FLT_MAX, 0);
        keys[i].value = (float)trp_field_number(TRP_ITEM(&key, 1), -FLT_MAX, FLT_MAX, 0);
    }
    const trp_clip_curve curve = {trp_field_text(TRP_MEMBER(field, "name")), keys, count, 0};
    edit_clip(field, asset, (trp_clip_edit){asset->clips[clip].info.name, .curves = &curve, .curve_count = 1});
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

static void mark_clip(const trp_field *clip, trp_asset *asset, uint32_t index)
{
    trp_clip_info *info = &asset->clips[index].info;
    info->mode = trp_field_choice(TRP_MEMBER(clip, "mode"), TRP_MODE_CHOICES, info->mode);
    const trp_field events = trp_member(clip, "events"), curves = trp_member(clip, "curves");
    for (uint32_t i = 0; i < trp_field_length(&events); i++)
        add_event(TRP_ITEM(&events, i), asset, index);
    for (uint32_t i = 0; i < trp_field_length(&curves); i++)
        add_curve(TRP_ITEM(&curves, i), asset, index);
    set_footfalls(TRP_MEMBER(clip, "footfalls"), asset, index);
}

static bool is_mirror(const trp_field *clip)
{
    return trp_member(clip, "mirror_of").value != NULL;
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
        indices[i] = is_mirror(TRP_ITEM(clips, i)) ? TRP_NONE : find_clip(TRP_ITEM(clips, i), asset);
        if (indices[i] == TRP_NONE)
            continue;
        if (is_listed[indices[i]])
            trp_reject(TRP_ITEM(clips, i), TRP_ERR_CORRUPT, "an earlier item is about the same clip");
        is_listed[indices[i]] = true;
    }
    for (uint32_t i = 0; indices && i < count && trp_project_ok(clips); i++) {
        const trp_field clip = trp_item(clips, i);
        const char *name = trp_field_keep(TRP_MEMBER(&clip, "name"), &asset->arena);
        if (name && indices[i] != TRP_NONE)
            asset->clips[indices[i]].info.name = name;
    }
    for (uint32_t i = 0; indices && i < count && trp_project_ok(clips); i++) {
        const trp_field clip = trp_item(clips, i);
        if (indices[i] == TRP_NONE)
            continue;
        if (trp_member(&clip, "from").value && count_named(asset, asset->clips[indices[i]].info.name) > 1)
            trp_reject(TRP_MEMBER(&clip, "name"), TRP_ERR_CORRUPT, "another clip has that name");
        mark_clip(&clip, asset, indices[i]);
    }
}

void trp_add_project_mirrors(const trp_field *clips, trp_asset *asset)
{
    for (uint32_t i = 0; i < trp_field_length(clips) && trp_project_ok(clips); i++) {
        const trp_field clip = trp_item(clips, i), original = trp_member(&clip, "mirror_of");
        if (!original.value)
            continue;
        const trp_clip_edit mirror = {.clip = trp_field_text(TRP_MEMBER(&clip, "name")),
                                      .mirror_of = trp_field_text(&original)};
        trp_field_find(&original, mirror.mirror_of, TRP_NAMES("clip", asset->clips, asset->info.clip_count));
        edit_clip(&clip, asset, mirror);
        if (trp_project_ok(clips))
            mark_clip(&clip, asset, asset->info.clip_count - 1);
    }
}
