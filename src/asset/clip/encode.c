#include "asset/clip/encode.h"

#include "asset/clip/layout.h"
#include "asset/clip/segment_encoder.h"
#include "base/error.h"

static trp_track_plan plan_lane(const trp_asset *asset, const trp_clip_keys *keys, uint32_t group, uint32_t lane)
{
    const uint32_t components = trp_group_components(asset, group);
    const trp_track_keys *track = NULL;
    float rest[4] = {0};
    if (group < trp_joint_group_count(asset)) {
        const uint32_t joint = trp_lane_joint(group, lane);
        if (joint < asset->info.joint_count)
            track = &keys->joints[joint * TRP_JOINT_CHANNELS + group % TRP_JOINT_CHANNELS];
        for (uint32_t c = 0; c < components; c++)
            rest[c] = trp_group_rest(asset, group)[c * TRP_GROUP_LANES + lane];
    } else {
        const uint32_t morph = (group - trp_joint_group_count(asset)) * TRP_GROUP_LANES + lane;
        if (morph < asset->info.morph_count) {
            track = keys->morphs ? &keys->morphs[morph] : NULL;
            rest[0] = asset->morphs[morph].rest_weight;
        }
    }
    return trp_plan_track(track, components, keys->key_count, rest);
}

/* A bit for each lane whose constant is not the rest pose's. */
static uint32_t lanes_off_rest(const float *rest, const trp_track_plan *plans)
{
    uint32_t lanes = 0;
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
        for (uint32_t c = 0; c < plans[lane].components; c++)
            lanes |= (uint32_t)(plans[lane].constant[c] != rest[c * TRP_GROUP_LANES + lane]) << lane;
    }
    return lanes;
}

static trp_group_draft plan_group(const trp_asset *asset, const trp_clip_keys *keys, uint32_t group,
                                  trp_track_plan *plans)
{
    trp_group_draft draft = {0};
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
        plans[lane] = plan_lane(asset, keys, group, lane);
        draft.moving |= (uint8_t)(plans[lane].moves << lane);
        draft.forms[lane] = plans[lane].form;
    }
    const float *rest = trp_group_rest(asset, group);
    draft.at_rest = rest && lanes_off_rest(rest, plans) == 0;
    return draft;
}

/* The last block's spare lanes cost nothing, so they take the constants of the groups that have fewest off the rest
 * pose. Those groups then need no constants of their own. */
static void fill_spare_lanes(const trp_asset *asset, trp_group_draft *drafts, trp_track_plan *plans)
{
    uint32_t track_count = 0;
    for (uint32_t group = 0; group < trp_joint_group_count(asset); group++)
        track_count += trp_count_bits(drafts[group].moving);
    uint32_t spare = trp_group_count(track_count) * TRP_GROUP_LANES - track_count;
    for (uint32_t wanted = 1; wanted <= spare; wanted++) {
        for (uint32_t group = 0; group < trp_joint_group_count(asset) && wanted <= spare; group++) {
            trp_track_plan *own = &plans[group * TRP_GROUP_LANES];
            const uint32_t lanes = drafts[group].at_rest ? 0 : lanes_off_rest(trp_group_rest(asset, group), own);
            /* A lane may round its constant in the last bit, so the tracks must allow that. */
            if (trp_count_bits(lanes) != wanted || own[trp_lowest_bit(lanes)].track->tolerances[0] == 0)
                continue;
            for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++)
                own[lane].takes_spare_lane = lanes >> lane & 1;
            drafts[group].moving |= (uint8_t)lanes;
            drafts[group].at_rest = true;
            spare -= wanted;
        }
    }
}

static bool encode(const trp_asset *asset, const trp_clip_keys *keys, trp_arena *arena, trp_arena *scratch,
                   trp_clip *clip)
{
    const uint32_t group_count = trp_clip_group_count(asset);
    trp_group_draft *drafts = TRP_NEW(scratch, trp_group_draft, group_count);
    trp_track_plan *plans = TRP_NEW(scratch, trp_track_plan, (size_t)group_count * TRP_GROUP_LANES);
    if (!drafts || !plans)
        return false;
    for (uint32_t group = 0; group < group_count; group++)
        drafts[group] = plan_group(asset, keys, group, &plans[group * TRP_GROUP_LANES]);
    if (trp_segment_count(keys->key_count, keys->segment_shift) == 1)
        fill_spare_lanes(asset, drafts, plans);
    if (!trp_keys_lay_out(asset, drafts, arena, &clip->keys))
        return false;
    for (uint32_t i = 0; i < group_count * TRP_GROUP_LANES; i++) {
        float *constants = drafts[i / TRP_GROUP_LANES].constants;
        for (uint32_t c = 0; constants && c < plans[i].components; c++)
            constants[c * TRP_GROUP_LANES + i % TRP_GROUP_LANES] = plans[i].constant[c];
    }

    const bool still = clip->keys.plane_count == 0;
    const char *name = keys->name ? keys->name : "";
    clip->info = (trp_clip_info){.name = trp_arena_string(arena, name, strlen(name)),
                                 .duration_s = keys->duration_s,
                                 .key_count = still ? 2 : keys->key_count};
    if (keys->key_phases && !still) {
        clip->key_phases = TRP_COPY(arena, trp_phase, keys->key_phases, keys->key_count);
        if (!clip->key_phases || !trp_clip_index_phases(clip, arena))
            return false;
    }
    if (!clip->info.name || !trp_encode_segments(asset, keys, plans, clip, arena, scratch))
        return false;
    clip->info.memory_bytes = trp_clip_memory_bytes(asset, clip);
    return true;
}

trp_status trp_clip_encode(const trp_asset *asset, const trp_clip_keys *keys, trp_arena *arena, trp_clip *clip,
                           trp_error *err)
{
    trp_arena scratch = trp_arena_make(&arena->allocator);
    trp_clip result = {0};
    const bool done = encode(asset, keys, arena, &scratch, &result);
    trp_arena_free(&scratch);
    if (!done)
        return TRP_FAIL_MEMORY(err);
    *clip = result;
    return TRP_OK;
}
