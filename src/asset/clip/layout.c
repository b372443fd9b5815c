#include "asset/clip/layout.h"

#include <string.h>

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

static const float **lay_out_constants(const trp_asset *asset, trp_group_draft *drafts, trp_arena *arena)
{
    const uint32_t group_count = trp_clip_group_count(asset);
    size_t count = 0;
    for (uint32_t i = 0; i < group_count; i++)
        count += drafts[i].at_rest ? 0 : trp_group_components(asset, i) * TRP_GROUP_LANES;
    const float **constants = TRP_NEW(arena, const float *, group_count);
    float *next = TRP_NEW(arena, float, count);
    for (uint32_t i = 0; constants && next && i < group_count; i++) {
        drafts[i].constants = drafts[i].at_rest ? NULL : next;
        constants[i] = drafts[i].at_rest ? trp_group_rest(asset, i) : next;
        next += drafts[i].at_rest ? 0 : trp_group_components(asset, i) * TRP_GROUP_LANES;
    }
    return next ? constants : NULL;
}

/* Numbers the moving tracks of some groups from `first`, and gives the number after the last. */
static uint32_t number_tracks(const trp_group_draft *drafts, uint32_t count, uint32_t first, uint32_t *moving)
{
    for (uint32_t i = 0; i < count; i++) {
        moving[i] = first << TRP_GROUP_LANES | drafts[i].moving;
        first += trp_count_bits(drafts[i].moving);
    }
    return first;
}

bool trp_keys_lay_out(const trp_asset *asset, trp_group_draft *drafts, trp_arena *arena, trp_keys *keys)
{
    const uint32_t joint_groups = trp_joint_group_count(asset), morph_groups = trp_group_count(asset->info.morph_count);
    uint32_t *moving = TRP_NEW(arena, uint32_t, joint_groups + morph_groups);
    if (!moving)
        return false;
    const uint32_t block_count = trp_group_count(number_tracks(drafts, joint_groups, 0, moving));
    const uint32_t field_count = number_tracks(drafts + joint_groups, morph_groups,
                                               block_count * TRP_BLOCK_PLANES * TRP_GROUP_LANES, moving + joint_groups);
    trp_track_block *blocks = TRP_NEW(arena, trp_track_block, block_count);
    *keys = (trp_keys){lay_out_constants(asset, drafts, arena),    moving, blocks, NULL, joint_groups, block_count,
                       .plane_count = trp_group_count(field_count)};
    for (uint32_t i = 0, track = 0; blocks && i < joint_groups * TRP_GROUP_LANES; i++) {
        const uint32_t group = i / TRP_GROUP_LANES, lane = i % TRP_GROUP_LANES;
        if (!(drafts[group].moving >> lane & 1))
            continue;
        const trp_track_form form =
            trp_group_components(asset, group) == 4 ? drafts[group].forms[lane] : TRP_FORM_VECTOR;
        trp_track_block *block = &blocks[track / TRP_GROUP_LANES];
        block->forms[track++ % TRP_GROUP_LANES] = form;
        if (form == TRP_FORM_FOUR_FIELDS && block->fourth_plane == 0)
            block->fourth_plane = keys->plane_count++;
    }
    /* Fields are numbered in 24 bits, which only millions of moving morphs could outgrow. */
    return blocks && keys->constants && field_count < 1 << 24;
}

trp_group_draft trp_group_draft_of(const trp_asset *asset, const trp_keys *keys, uint32_t group)
{
    trp_group_draft draft = {(uint8_t)keys->moving[group],
                             .at_rest = keys->constants[group] == trp_group_rest(asset, group)};
    for (uint32_t lane = 0; trp_group_components(asset, group) == 4 && lane < TRP_GROUP_LANES; lane++) {
        const uint32_t track = trp_moving_track(keys->moving[group], lane);
        if (draft.moving >> lane & 1)
            draft.forms[lane] = keys->blocks[track / TRP_GROUP_LANES].forms[track % TRP_GROUP_LANES];
    }
    return draft;
}

trp_segment *trp_cut_segments(trp_keys *keys, uint32_t key_count, uint32_t segment_shift, trp_arena *arena)
{
    const uint32_t count = trp_segment_count(key_count, segment_shift);
    trp_segment *segments = TRP_NEW(arena, trp_segment, count);
    for (uint32_t i = 0; segments && i < count; i++)
        segments[i].key_count = trp_segment_length(key_count, segment_shift, i) & INT32_MAX;
    keys->segment_shift = segment_shift;
    keys->segment_count = count;
    keys->segments = segments;
    return segments;
}

/* Makes the plane's upper lanes count from its first byte too, if one vector from there holds them. */
static bool join_halves(trp_plane *plane)
{
    const uint32_t last = TRP_GROUP_LANES - 1, start = trp_lane_start(plane, 0), gap = plane->start >> TRP_START_BITS;
    const uint32_t mask = trp_field_mask(plane, last), last_bytes = mask >> 16 ? 3 : mask >> 8 ? 2 : 1;
    if (trp_field_byte(plane, last) + last_bytes > start + 16)
        return false;
    for (uint32_t lane = TRP_GROUP_LANES / 2; lane <= last; lane++)
        plane->picks[lane] += gap << TRP_MAX_FIELD_BITS;
    plane->start = start;
    return true;
}

/* Fields follow each other bit by bit, but one that would reach into a fourth byte starts on the next whole one. */
bool trp_segment_lay_out(trp_segment *segment, const trp_field *fields, uint32_t plane_count, trp_arena *arena)
{
    trp_plane *planes = TRP_NEW(arena, trp_plane, plane_count);
    if (!planes)
        return false;
    uint64_t bit = 0;
    for (uint32_t i = 0; i < plane_count * TRP_GROUP_LANES; i++) {
        trp_plane *plane = &planes[i / TRP_GROUP_LANES];
        const uint32_t lane = i % TRP_GROUP_LANES, width = fields[i].width;
        if (bit % 8 + width > TRP_MAX_FIELD_BITS)
            bit += 8 - bit % 8;
        if (lane % 4 == 0)
            plane->start |= ((uint32_t)(bit / 8) - plane->start) << (lane == 0 ? 0 : TRP_START_BITS);
        const uint32_t byte = (uint32_t)(bit / 8) - trp_lane_start(plane, lane), shift = bit % 8;
        plane->picks[lane] = byte << TRP_MAX_FIELD_BITS | ((UINT32_C(1) << width) - 1) << shift;
        plane->origins[lane] = fields[i].origin;
        plane->steps[lane] = width != 0 ? trp_step_of(trp_step_value(fields[i].step) / (float)(1U << shift)) : 0;
        bit += width;
    }
    segment->short_planes = true;
    for (uint32_t i = 0; i < plane_count; i++)
        segment->short_planes &= join_halves(&planes[i]);
    segment->planes = planes;
    segment->key_bytes = (uint32_t)((bit + 7) / 8);
    return true;
}

trp_field trp_segment_field(const trp_segment *segment, uint32_t index)
{
    const trp_plane *plane = &segment->planes[index / TRP_GROUP_LANES];
    const uint32_t lane = index % TRP_GROUP_LANES, mask = trp_field_mask(plane, lane);
    return (trp_field){plane->origins[lane],
                       trp_step_of(trp_step_value(plane->steps[lane]) * (float)trp_field_unit(plane, lane)),
                       (uint8_t)trp_count_bits(mask)};
}

bool trp_clip_index_phases(trp_clip *clip, trp_arena *arena)
{
    if (!clip->key_phases)
        return true;
    /* A bucket for each span, but in a long clip for every few, or the buckets would be a twentieth of its size. */
    const uint32_t spans = clip->info.key_count - 1, wanted = TRP_MAX(TRP_MIN(spans, 256), spans / 8);
    clip->bucket_shift = TRP_PHASE_BITS;
    while (trp_clip_bucket_count(clip) < wanted)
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
    const trp_keys *keys = &clip->keys;
    bytes += (uint64_t)keys->block_count * sizeof *keys->blocks;
    for (const trp_segment *segment = keys->segments; segment < keys->segments + keys->segment_count; segment++) {
        bytes += sizeof *segment + (uint64_t)keys->plane_count * sizeof *segment->planes;
        bytes += (uint64_t)segment->key_count * segment->key_bytes + TRP_KEY_PADDING;
    }
    bytes += (uint64_t)clip->info.key_count * (clip->key_phases ? sizeof *clip->key_phases : 0);
    bytes += (uint64_t)trp_clip_bucket_count(clip) * sizeof *clip->buckets;
    bytes += (uint64_t)clip->motion_count * sizeof *clip->motion;
    for (uint32_t i = 0; i < clip->event_count; i++)
        bytes += sizeof *clip->events + strlen(clip->events[i].name) + 1;
    for (uint32_t i = 0; i < trp_clip_group_count(asset); i++) {
        bytes += sizeof *keys->constants + sizeof *keys->moving;
        if (keys->constants[i] != trp_group_rest(asset, i))
            bytes += sizeof(float) * trp_group_components(asset, i) * TRP_GROUP_LANES;
    }
    return bytes;
}
