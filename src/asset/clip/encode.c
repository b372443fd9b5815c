#include "asset/clip/encode.h"

#include <string.h>

#include "asset/clip/layout.h"
#include "base/error.h"
#include "base/math3d.h"

/* Moves `value` on from the key before to this one. A rotation takes the sign that is nearer to where it was. */
static void read_key(const trp_track_keys *track, uint32_t components, uint32_t key, float value[4])
{
    const float *next = track->values + (size_t)key * track->stride;
    float agreement = 0;
    for (uint32_t c = 0; components == 4 && c < 4; c++)
        agreement += value[c] * next[c];
    for (uint32_t c = 0; c < components; c++)
        value[c] = agreement < 0 ? -next[c] : next[c];
}

trp_track_range trp_track_range_of(const trp_track_keys *track, uint32_t components, uint32_t key_count)
{
    trp_track_range range = {0};
    float value[4] = {0};
    for (uint32_t key = 0; key < (track->stride != 0 ? key_count : 1); key++) {
        read_key(track, components, key, value);
        for (uint32_t c = 0; c < components; c++) {
            range.low[c] = key == 0 ? value[c] : TRP_MIN(range.low[c], value[c]);
            range.high[c] = key == 0 ? value[c] : TRP_MAX(range.high[c], value[c]);
        }
    }
    for (uint32_t c = 0; c < components; c++)
        range.extent = TRP_MAX(range.extent, range.high[c] - range.low[c]);
    return range;
}

/* One lane of one group. */
typedef struct lane_plan {
    const trp_track_keys *track; /* NULL: it stays at rest */
    trp_track_range range;
} lane_plan;

static lane_plan plan_lane(const trp_asset *asset, const trp_clip_keys *keys, uint32_t group, uint32_t lane)
{
    const float *rest = trp_group_rest(asset, group);
    const trp_track_keys *track = NULL;
    lane_plan plan = {0};
    if (rest) {
        const uint32_t joint = group / TRP_JOINT_CHANNELS * TRP_GROUP_LANES + lane;
        if (joint < asset->info.joint_count)
            track = &keys->joints[joint * TRP_JOINT_CHANNELS + group % TRP_JOINT_CHANNELS];
        for (uint32_t c = 0; c < trp_group_components(asset, group); c++)
            plan.range.low[c] = plan.range.high[c] = rest[c * TRP_GROUP_LANES + lane];
    } else {
        const uint32_t morph = (group - trp_joint_group_count(asset)) * TRP_GROUP_LANES + lane;
        if (morph < asset->info.morph_count) {
            track = keys->morphs ? &keys->morphs[morph] : NULL;
            plan.range.low[0] = plan.range.high[0] = asset->morphs[morph].rest_weight;
        }
    }
    if (!track || !track->values)
        return plan;

    const trp_track_range range = trp_track_range_of(track, trp_group_components(asset, group), keys->key_count);
    bool at_rest = range.extent == 0;
    for (uint32_t c = 0; c < 4; c++)
        at_rest = at_rest && range.low[c] == plan.range.low[c];
    return at_rest ? plan : (lane_plan){track, range};
}

static uint32_t planned_width(const lane_plan *plan)
{
    const bool moves = plan->track && plan->track->width != 0 && trp_track_step(&plan->range, plan->track->width) > 0;
    return moves ? plan->track->width : 0;
}

static void write_lane(const trp_clip *clip, uint8_t *keys, const trp_track_group *group, uint32_t lane,
                       uint32_t components, const trp_track_keys *track)
{
    const uint32_t width = trp_lane_width(group, lane);
    const double largest = (double)((UINT32_C(1) << (8 * width)) - 1);
    const double per_step = 1 / (double)group->coding->step[lane];
    float value[4] = {0};
    for (uint32_t key = 0; key < clip->info.key_count; key++) {
        read_key(track, components, key, value);
        for (uint32_t c = 0; c < components; c++) {
            const double steps = ((double)value[c] - group->origin[c * TRP_GROUP_LANES + lane]) * per_step + 0.5;
            const uint32_t integer = (uint32_t)(steps < largest ? steps : largest);
            uint8_t *bytes = keys + trp_key_byte(clip, group, key, lane, c);
            for (uint32_t i = 0; i < width; i++)
                bytes[i] = (uint8_t)(integer >> (8 * i));
        }
    }
}

static void write_group(const trp_asset *asset, const trp_clip *clip, uint8_t *keys, uint32_t group,
                        const trp_group_draft *draft, const lane_plan *plans)
{
    const uint32_t components = trp_group_components(asset, group);
    for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
        const trp_track_range *range = &plans[lane].range;
        const uint32_t width = planned_width(&plans[lane]);
        for (uint32_t c = 0; c < components; c++) {
            const float half = width == 0 ? (range->high[c] - range->low[c]) / 2 : 0;
            draft->origin[c * TRP_GROUP_LANES + lane] = range->low[c] + half;
        }
        if (width != 0) {
            draft->step[lane] = trp_track_step(range, width);
            write_lane(clip, keys, &clip->joint_groups[group], lane, components, plans[lane].track);
        }
    }
}

static bool encode(const trp_asset *asset, const trp_clip_keys *keys, trp_arena *arena, trp_arena *scratch,
                   trp_clip *clip)
{
    const uint32_t group_count = trp_clip_group_count(asset);
    trp_group_draft *drafts = TRP_NEW(scratch, trp_group_draft, group_count);
    lane_plan *plans = TRP_NEW(scratch, lane_plan, (size_t)group_count * TRP_GROUP_LANES);
    if (!drafts || !plans)
        return false;
    for (uint32_t group = 0; group < group_count; group++) {
        drafts[group].at_rest = trp_group_rest(asset, group) != NULL;
        for (uint32_t lane = 0; lane < TRP_GROUP_LANES; lane++) {
            const lane_plan plan = plan_lane(asset, keys, group, lane);
            plans[group * TRP_GROUP_LANES + lane] = plan;
            drafts[group].widths |= (uint16_t)(planned_width(&plan) << (2 * lane));
            drafts[group].at_rest = drafts[group].at_rest && !plan.track;
        }
    }
    if (!trp_clip_lay_out(asset, drafts, arena, clip))
        return false;

    const bool still = clip->key_stride == 0;
    const char *name = keys->name ? keys->name : "";
    clip->info = (trp_clip_info){.name = trp_arena_string(arena, name, strlen(name)),
                                 .duration_s = keys->duration_s,
                                 .key_count = still ? 2 : keys->key_count};
    if (keys->key_phases && !still) {
        clip->key_phases = TRP_COPY(arena, trp_phase, keys->key_phases, keys->key_count);
        if (!clip->key_phases || !trp_clip_index_phases(clip, arena))
            return false;
    }
    uint8_t *bytes = TRP_NEW(arena, uint8_t, (size_t)clip->info.key_count * clip->key_stride + TRP_KEY_PADDING);
    if (!bytes || !clip->info.name)
        return false;
    for (uint32_t group = 0; group < group_count; group++) {
        if (!drafts[group].at_rest)
            write_group(asset, clip, bytes, group, &drafts[group], &plans[group * TRP_GROUP_LANES]);
    }
    clip->keys = bytes;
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
