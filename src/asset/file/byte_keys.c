/* Release 0.1's coding of clips: each track has a width in bytes and one step for all its components. */
#include "asset/clip/encode.h"
#include "asset/clip/layout.h"
#include "asset/file/clip_keys.h"
#include "base/math3d.h"

#define GROUP_AT_REST UINT32_C(0x10000) /* in place of its widths */

typedef struct byte_group {
    uint32_t widths; /* two bits a lane */
    uint32_t components;
    float origins[4][TRP_GROUP_LANES], steps[TRP_GROUP_LANES];
    float *values[TRP_GROUP_LANES]; /* [key * 4 + component]; only one key if the width is 0 */
} byte_group;

static uint32_t lane_width(const byte_group *group, uint32_t lane)
{
    return group->widths >> (2 * lane) & 3;
}

/* Gives the bytes in a key. */
static uint64_t load_groups(trp_archive *archive, const trp_asset *rig, byte_group *groups)
{
    uint64_t key_bytes = 0;
    for (uint32_t i = 0; i < trp_clip_group_count(rig); i++) {
        TRP_ARCHIVE_VALUE(archive, groups[i].widths);
        const bool at_rest = groups[i].widths == GROUP_AT_REST && trp_group_rest(rig, i);
        trp_archive_require(archive, groups[i].widths <= UINT16_MAX || at_rest,
                            "a clip's tracks have an unknown layout");
        groups[i].components = at_rest ? 0 : trp_group_components(rig, i);
    }
    for (byte_group *group = groups; group < groups + trp_clip_group_count(rig); group++) {
        trp_archive_bytes(archive, group->origins, group->components * sizeof group->origins[0]);
        trp_archive_bytes(archive, group->steps, (uint16_t)group->widths != 0 ? sizeof group->steps : 0);
        for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++)
            key_bytes += (uint64_t)group->components * lane_width(group, lane);
    }
    return key_bytes;
}

static void load_key(trp_archive *archive, const byte_group *group, uint32_t key)
{
    for (uint32_t c = 0; c < group->components; c++) {
        for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
            uint32_t integer = 0;
            if (key != 0 && lane_width(group, lane) == 0)
                continue;
            trp_archive_bytes(archive, &integer, lane_width(group, lane));
            const float value = group->origins[c][lane] + group->steps[lane] * (float)integer;
            trp_archive_require(archive, fabsf(value) < TRP_LARGEST_KEY_VALUE, "a clip's values are not finite");
            group->values[lane][(size_t)key * 4 + c] = value;
        }
    }
}

static trp_track_keys finish_track(const byte_group *group, uint32_t lane, uint32_t key_count)
{
    float *values = group->values[lane], largest = 0;
    const bool moves = lane_width(group, lane) != 0;
    for (float *value = values; moves && value < values + (size_t)key_count * 4; value += 4) {
        if (group->components == 4) {
            const trp_quat unit = trp_quat_normalize((trp_quat){value[0], value[1], value[2], value[3]});
            memcpy(value, &unit, sizeof unit);
        }
        for (uint32_t c = 0; c < 4; c++)
            largest = TRP_MAX(largest, fabsf(value[c]));
    }
    const float tolerance = largest * 0x1p-22F;
    return (trp_track_keys){values, moves ? 4 : 0, {tolerance, tolerance, tolerance, tolerance}};
}

static bool load_tracks(trp_archive *archive, const trp_asset *rig, uint32_t key_count, trp_arena *scratch,
                        trp_track_keys *tracks)
{
    const uint32_t group_count = trp_clip_group_count(rig), joint_groups = trp_joint_group_count(rig);
    byte_group *groups = TRP_NEW(scratch, byte_group, group_count);
    if (!trp_archive_has_memory(archive, groups && tracks))
        return false;
    const uint64_t key_bytes = load_groups(archive, rig, groups);
    if (!trp_archive_require(archive, key_bytes * key_count <= archive->end - archive->at,
                             "a clip's keys are cut short"))
        return false;
    for (uint32_t i = 0; i < group_count * TRP_GROUP_LANES; i++) {
        byte_group *group = &groups[i / TRP_GROUP_LANES];
        const size_t count = lane_width(group, i % TRP_GROUP_LANES) != 0 ? key_count : 1;
        if (group->components == 0)
            continue;
        group->values[i % TRP_GROUP_LANES] = TRP_NEW(scratch, float, 4 * count);
        if (!trp_archive_has_memory(archive, group->values[i % TRP_GROUP_LANES]))
            return false;
    }
    for (uint32_t key = 0; key < (key_bytes != 0 ? key_count : 1); key++) {
        for (uint32_t i = 0; i < group_count; i++)
            load_key(archive, &groups[i], key);
    }
    for (uint32_t i = 0; i < group_count * TRP_GROUP_LANES; i++) {
        const uint32_t group = i / TRP_GROUP_LANES, lane = i % TRP_GROUP_LANES;
        const uint32_t track =
            group < joint_groups ? trp_lane_joint(group, lane) * TRP_JOINT_CHANNELS + group % TRP_JOINT_CHANNELS : i;
        tracks[track] = finish_track(&groups[group], lane, key_count);
    }
    return trp_archive_ok(archive);
}

void trp_load_byte_keys(trp_archive *archive, const trp_asset *rig, trp_clip *clip)
{
    trp_arena scratch = trp_arena_make(&archive->arena->allocator);
    trp_track_keys *tracks = TRP_NEW(&scratch, trp_track_keys, (size_t)trp_clip_group_count(rig) * TRP_GROUP_LANES);
    if (load_tracks(archive, rig, clip->info.key_count, &scratch, tracks)) {
        const trp_clip_keys keys = {.key_count = clip->info.key_count,
                                    .joints = tracks,
                                    .morphs = tracks + (size_t)trp_joint_group_count(rig) * TRP_GROUP_LANES,
                                    .segment_shift = TRP_MAX_SEGMENT_SHIFT};
        trp_clip encoded = {0};
        archive->status = trp_clip_encode(rig, &keys, archive->arena, &encoded, archive->err);
        clip->keys = encoded.keys;
        if (encoded.info.key_count != keys.key_count) { /* nothing moves */
            clip->info.key_count = 2;
            clip->key_phases = NULL;
        }
    }
    trp_arena_free(&scratch);
}
