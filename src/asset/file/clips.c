/* The clips of a .troupe file. */
#include "asset/clip/layout.h"
#include "asset/clip/map.h"
#include "asset/file/sections.h"
#include "base/math3d.h"

/* A group's layout takes one word: its widths, or this. */
#define GROUP_AT_REST UINT32_C(0x10000)

static void archive_key_phases(trp_archive *archive, trp_clip *clip)
{
    const uint32_t count = clip->info.key_count;
    TRP_ARCHIVE_OPTIONAL(archive, clip->key_phases, count);
    if (!trp_archive_loading(archive) || !trp_archive_ok(archive) || !clip->key_phases)
        return;
    bool valid = clip->key_phases[0] == 0 && clip->key_phases[count - 1] == TRP_PHASE_END;
    for (uint32_t key = 1; key < count; key++)
        valid = valid && clip->key_phases[key - 1] <= clip->key_phases[key];
    if (trp_archive_require(archive, valid, "a clip's key times are out of order") &&
        !trp_clip_index_phases(clip, archive->arena))
        archive->status = TRP_FAIL_MEMORY(archive->err);
}

static void save_groups(trp_archive *archive, const trp_asset *asset, const trp_clip *clip)
{
    for (uint32_t i = 0; i < trp_clip_group_count(asset); i++) {
        const trp_track_group *group = &clip->joint_groups[i];
        uint32_t layout = group->origin == trp_group_rest(asset, i) ? GROUP_AT_REST : group->widths;
        TRP_ARCHIVE_VALUE(archive, layout);
    }
    for (uint32_t i = 0; i < trp_clip_group_count(asset); i++) {
        const trp_track_group *group = &clip->joint_groups[i];
        if (group->origin != trp_group_rest(asset, i))
            trp_archive_bytes(archive, (void *)group->origin,
                              sizeof(float) * trp_group_components(asset, i) * TRP_GROUP_LANES);
        if (group->coding)
            trp_archive_bytes(archive, (void *)group->coding->step, sizeof group->coding->step);
    }
}

static void load_ranges(trp_archive *archive, const trp_track_group *group, const trp_group_draft *draft,
                        uint32_t components)
{
    trp_archive_bytes(archive, draft->origin, sizeof(float) * components * TRP_GROUP_LANES);
    if (draft->step)
        trp_archive_bytes(archive, draft->step, sizeof(float) * TRP_GROUP_LANES);
    bool finite = true;
    for (uint32_t i = 0; i < components * TRP_GROUP_LANES; i++) {
        const uint32_t lane = i % TRP_GROUP_LANES;
        const float largest = (float)((UINT32_C(1) << (8 * trp_lane_width(group, lane))) - 1);
        finite = finite && isfinite(draft->origin[i] + (draft->step ? draft->step[lane] * largest : 0));
    }
    trp_archive_require(archive, finite, "a clip's values are not finite");
}

static void load_groups(trp_archive *archive, const trp_asset *asset, trp_clip *clip, trp_group_draft *drafts)
{
    const uint32_t count = trp_clip_group_count(asset);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t layout = 0;
        TRP_ARCHIVE_VALUE(archive, layout);
        drafts[i] = (trp_group_draft){.widths = (uint16_t)layout, .at_rest = layout == GROUP_AT_REST};
        const bool valid = layout <= UINT16_MAX || (drafts[i].at_rest && trp_group_rest(asset, i));
        if (!trp_archive_require(archive, valid, "a clip's tracks have an unknown layout"))
            return;
    }
    if (!trp_clip_lay_out(asset, drafts, archive->arena, clip))
        archive->status = TRP_FAIL_MEMORY(archive->err);
    for (uint32_t i = 0; i < count && trp_archive_ok(archive); i++) {
        if (!drafts[i].at_rest)
            load_ranges(archive, &clip->joint_groups[i], &drafts[i], trp_group_components(asset, i));
    }
}

static void archive_events(trp_archive *archive, trp_clip *clip)
{
    TRP_ARCHIVE_TABLE(archive, clip->events, clip->event_count);
    trp_clip_event *events = (trp_clip_event *)clip->events;
    for (uint32_t i = 0; i < clip->event_count && trp_archive_ok(archive); i++) {
        trp_archive_string(archive, &events[i].name);
        TRP_ARCHIVE_VALUE(archive, events[i].phase);
        const bool in_order = events[i].phase <= TRP_PHASE_END && (i == 0 || events[i - 1].phase <= events[i].phase);
        trp_archive_require(archive, in_order, "a clip's events are out of order");
    }
}

static void archive_footfalls(trp_archive *archive, trp_clip *clip)
{
    TRP_ARCHIVE_VALUE(archive, clip->footfall_count);
    const uint32_t count = clip->footfall_count;
    if (!trp_archive_require(archive, count <= TRP_MAX_FOOTFALLS, "a clip has too many footfalls"))
        return;
    trp_archive_bytes(archive, clip->footfalls, count * sizeof *clip->footfalls);
    bool valid = true;
    uint32_t wraps = 0;
    for (uint32_t i = 0; i < count; i++) {
        valid = valid && clip->footfalls[i] <= TRP_PHASE_END;
        wraps += clip->footfalls[(i + 1) % count] <= clip->footfalls[i];
    }
    trp_archive_require(archive, valid && wraps <= 1, "a clip's footfalls are out of order");
}

static void archive_motion(trp_archive *archive, trp_clip *clip)
{
    TRP_ARCHIVE_VALUE(archive, clip->motion_count);
    if (clip->motion_count == 0)
        return;
    TRP_ARCHIVE_ARRAY(archive, clip->motion, clip->motion_count);
    bool valid = clip->motion_count >= 2 && clip->motion_count <= TRP_MAX_KEYS;
    for (uint32_t i = 0; i < clip->motion_count && trp_archive_ok(archive); i++)
        valid = valid && isfinite(clip->motion[i].x) && isfinite(clip->motion[i].z) && isfinite(clip->motion[i].yaw);
    trp_archive_require(archive, valid, "a clip's root motion is not valid");
}

/* drafts is room for the loader to work in, and NULL when saving. */
static void archive_clip(trp_archive *archive, const trp_asset *asset, trp_clip *clip, trp_group_draft *drafts)
{
    trp_clip_info *info = &clip->info;
    trp_archive_string(archive, &info->name);
    TRP_ARCHIVE_VALUE(archive, info->duration_s);
    TRP_ARCHIVE_VALUE(archive, info->key_count);
    TRP_ARCHIVE_VALUE(archive, info->error_m);
    trp_archive_require(archive, info->duration_s >= 0 && info->duration_s <= TRP_MAX_CLIP_SECONDS,
                        "a clip's length is out of range");
    trp_archive_require(archive, info->error_m >= 0 && isfinite(info->error_m), "a clip's error is out of range");
    if (!trp_archive_require(archive, info->key_count >= 2 && info->key_count <= TRP_MAX_KEYS,
                             "a clip's key count is out of range"))
        return;

    uint32_t coding = 0;
    if (!trp_archive_coding(archive, &coding, 1, "clip"))
        return;
    archive_key_phases(archive, clip);
    if (drafts)
        load_groups(archive, asset, clip, drafts);
    else
        save_groups(archive, asset, clip);
    trp_archive_array(archive, &clip->keys, (uint64_t)info->key_count * clip->key_stride, 1, TRP_KEY_PADDING);
    archive_events(archive, clip);
    archive_footfalls(archive, clip);
    archive_motion(archive, clip);
    if (trp_archive_loading(archive) && trp_archive_ok(archive))
        info->memory_bytes = trp_clip_memory_bytes(asset, clip);
}

void trp_archive_clips(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->clips, asset->info.clip_count);
    if (!trp_archive_require(archive, asset->info.clip_count <= TRP_MAX_CLIPS, "it has too many clips"))
        return;
    for (uint32_t i = 0; i < asset->info.clip_count && trp_archive_ok(archive); i++) {
        trp_clip *clip = &asset->clips[i];
        trp_archive_map_of_clip(archive, asset, clip);
        const trp_asset *rig = trp_clip_rig(asset, clip);
        trp_group_draft *drafts = NULL;
        if (trp_archive_loading(archive)) {
            drafts = trp_alloc(&archive->arena->allocator, trp_clip_group_count(rig), sizeof *drafts);
            if (!drafts) {
                archive->status = TRP_FAIL_MEMORY(archive->err);
                return;
            }
        }
        archive_clip(archive, rig, clip, drafts);
        if (drafts)
            trp_free(&archive->arena->allocator, drafts);
    }
}
