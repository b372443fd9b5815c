#include "asset/clip/layout.h"

#include <string.h>

enum {
    SHUFFLE_REACH = 16, /* bytes */
    SHUFFLE_ZERO = 0x80
};

uint32_t trp_group_components(const trp_asset *asset, uint32_t group)
{
    if (group >= trp_joint_group_count(asset))
        return 1;
    return group % TRP_JOINT_CHANNELS == TRP_CHANNEL_ROTATION ? 4 : 3;
}

const float *trp_group_rest(const trp_asset *asset, uint32_t group)
{
    if (group >= trp_joint_group_count(asset))
        return NULL;
    const trp_transform_lanes *rest = &asset->rest_lanes[group / TRP_JOINT_CHANNELS];
    const uint32_t channel = group % TRP_JOINT_CHANNELS;
    if (channel == TRP_CHANNEL_ROTATION)
        return (const float *)&rest->rotation;
    return (const float *)(channel == TRP_CHANNEL_TRANSLATION ? &rest->translation : &rest->scale);
}

static void lay_out_plane(trp_track_group *group, trp_group_coding *coding)
{
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++)
        group->plane_bytes += (uint8_t)trp_lane_width(group, lane);
    uint32_t at = 0;
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
        if (lane == TRP_GROUP_LANES / 2 && group->plane_bytes > SHUFFLE_REACH) {
            group->low_bytes = (uint8_t)at;
            at = 0;
        }
        const uint32_t width = trp_lane_width(group, lane);
        for (uint32_t byte = 0; byte < 4; byte++)
            coding->shuffle[4 * lane + byte] = (uint8_t)(byte < width ? at + byte : SHUFFLE_ZERO);
        at += width;
    }
    group->coding = coding;
}

bool trp_clip_lay_out(const trp_asset *asset, trp_group_draft *drafts, trp_arena *arena, trp_clip *clip)
{
    const uint32_t group_count = trp_clip_group_count(asset);
    size_t origin_count = 0, coding_count = 0;
    for (uint32_t i = 0; i < group_count; i++) {
        origin_count += drafts[i].at_rest ? 0 : trp_group_components(asset, i) * TRP_GROUP_LANES;
        coding_count += drafts[i].widths != 0;
    }
    trp_track_group *groups = TRP_NEW(arena, trp_track_group, group_count);
    float *origins = TRP_NEW(arena, float, origin_count);
    trp_group_coding *codings = TRP_NEW(arena, trp_group_coding, coding_count);
    if (!groups || !origins || !codings)
        return false;

    clip->key_stride = 0;
    for (uint32_t i = 0; i < group_count; i++) {
        trp_group_draft *draft = &drafts[i];
        const uint32_t components = trp_group_components(asset, i);
        groups[i] = (trp_track_group){.origin = draft->at_rest ? trp_group_rest(asset, i) : origins,
                                      .key_offset = clip->key_stride,
                                      .widths = draft->widths};
        if (!draft->at_rest) {
            draft->origin = origins;
            origins += components * TRP_GROUP_LANES;
        }
        if (draft->widths != 0) {
            draft->step = codings->step;
            lay_out_plane(&groups[i], codings++);
            clip->key_stride += components * groups[i].plane_bytes;
        }
    }
    clip->joint_groups = groups;
    clip->morph_groups = groups + trp_joint_group_count(asset);
    return true;
}

bool trp_clip_index_phases(trp_clip *clip, trp_arena *arena)
{
    if (!clip->key_phases)
        return true;
    clip->bucket_shift = TRP_PHASE_BITS;
    while (trp_clip_bucket_count(clip) < clip->info.key_count - 1)
        clip->bucket_shift--;

    uint32_t *buckets = TRP_NEW(arena, uint32_t, trp_clip_bucket_count(clip));
    if (!buckets)
        return false;
    uint32_t key = 0;
    for (uint32_t bucket = 0; bucket < trp_clip_bucket_count(clip); bucket++) {
        while (clip->key_phases[key + 1] <= bucket << clip->bucket_shift)
            key++;
        buckets[bucket] = key;
    }
    clip->buckets = buckets;
    return true;
}

uint64_t trp_clip_memory_bytes(const trp_asset *asset, const trp_clip *clip)
{
    uint64_t bytes = sizeof *clip + strlen(clip->info.name) + 1;
    bytes += (uint64_t)clip->info.key_count * clip->key_stride + TRP_KEY_PADDING;
    bytes += (uint64_t)clip->info.key_count * (clip->key_phases ? sizeof *clip->key_phases : 0);
    bytes += (uint64_t)trp_clip_bucket_count(clip) * sizeof *clip->buckets;
    bytes += (uint64_t)clip->motion_count * sizeof *clip->motion;
    for (uint32_t i = 0; i < clip->event_count; i++)
        bytes += sizeof *clip->events + strlen(clip->events[i].name) + 1;
    for (uint32_t i = 0; i < trp_clip_group_count(asset); i++) {
        const trp_track_group *group = &clip->joint_groups[i];
        bytes += sizeof *group + (group->coding ? sizeof *group->coding : 0);
        if (group->origin != trp_group_rest(asset, i))
            bytes += sizeof(float) * trp_group_components(asset, i) * TRP_GROUP_LANES;
    }
    return bytes;
}
