/* The clips of a .troupe file. */
#include "asset/clip/footfalls.h"
#include "asset/clip/layout.h"
#include "asset/clip/map.h"
#include "asset/file/clip_keys.h"
#include "asset/file/sections.h"
#include "base/math3d.h"

static void archive_key_phases(trp_archive *archive, trp_clip *clip)
{
    const uint32_t count = clip->info.key_count;
    TRP_ARCHIVE_OPTIONAL(archive, clip->key_phases, count);
    if (!trp_archive_loading(archive) || !trp_archive_ok(archive) || !clip->key_phases)
        return;
    bool valid = clip->key_phases[0] == 0 && clip->key_phases[count - 1] == TRP_PHASE_END;
    for (uint32_t key = 1; key < count; key++)
        valid = valid && clip->key_phases[key - 1] <= clip->key_phases[key];
    if (trp_archive_require(archive, valid, "a clip's key times are out of order"))
        trp_archive_has_memory(archive, trp_clip_index_phases(clip, archive->arena));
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
    uint32_t count = trp_has_marked_footfalls(clip) ? clip->footfall_count : 0;
    TRP_ARCHIVE_VALUE(archive, count);
    if (!trp_archive_require(archive, count <= TRP_MAX_FOOTFALLS, "a clip has too many footfalls"))
        return;
    trp_archive_bytes(archive, clip->footfalls, count * sizeof *clip->footfalls);
    bool valid = true;
    uint32_t wraps = 0;
    for (uint32_t i = 0; i < count; i++) {
        valid = valid && clip->footfalls[i] <= TRP_PHASE_END;
        wraps += clip->footfalls[(i + 1) % count] <= clip->footfalls[i];
    }
    if (trp_archive_require(archive, valid && wraps <= 1, "a clip's footfalls are out of order") &&
        trp_archive_loading(archive) && !trp_mark_footfalls(clip, clip->footfalls, count, archive->arena))
        archive->status = TRP_FAIL_MEMORY(archive->err);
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

static void archive_clip(trp_archive *archive, const trp_asset *asset, trp_clip *clip)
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

    uint32_t coding = archive->version < 2 ? TRP_CODING_BYTES : TRP_CODING_BITS;
    if (!trp_archive_coding(archive, &coding, TRP_CODING_BITS + 1, "clip"))
        return;
    archive_key_phases(archive, clip);
    if (!trp_archive_ok(archive))
        return;
    if (coding == TRP_CODING_BYTES)
        trp_load_byte_keys(archive, asset, clip);
    else
        trp_archive_bit_keys(archive, asset, clip);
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
        archive_clip(archive, trp_clip_rig(asset, clip), clip);
    }
}
