/* Reading a clip between two keys: its moving tracks are decoded in a row, and then spread over their groups. */
#ifndef TRP_POSE_KERNEL_WIDE_SAMPLE_H
#define TRP_POSE_KERNEL_WIDE_SAMPLE_H

#include "pose/kernel/wide/fields.h"
#include "pose/kernel/workspace.h"
#include "pose/layer.h"

/* In order, and never empty once it is sampled or blended. */
typedef struct group_list {
    const trp_plan_group *groups;
    size_t count;
} group_list;

/* For each set of moving lanes, which of its tracks each lane takes, or -1. */
#define COUNT_OF_SET(m) (int8_t)(((m)*0x08040201ULL >> 3 & 0x11111111) % 15)
#define PLACE(m, lane) ((m) >> (lane)&1 ? COUNT_OF_SET((m) & ((1 << (lane)) - 1)) : -1)
#define ONE_SET(m)                                                                                             \
    {                                                                                                          \
        PLACE(m, 0), PLACE(m, 1), PLACE(m, 2), PLACE(m, 3), PLACE(m, 4), PLACE(m, 5), PLACE(m, 6), PLACE(m, 7) \
    }
#define FOUR_SETS(m) ONE_SET(m), ONE_SET((m) + 1), ONE_SET((m) + 2), ONE_SET((m) + 3)
#define SIXTEEN_SETS(m) FOUR_SETS(m), FOUR_SETS((m) + 4), FOUR_SETS((m) + 8), FOUR_SETS((m) + 12)
#define QUARTER(m) SIXTEEN_SETS(m), SIXTEEN_SETS((m) + 16), SIXTEEN_SETS((m) + 32), SIXTEEN_SETS((m) + 48)
static const int8_t MOVING_PLACES[256][TRP_GROUP_LANES] = {QUARTER(0), QUARTER(64), QUARTER(128), QUARTER(192)};

/* The moving lanes take the values in turn, and the others their constants. */
TRP_VECTOR trp_wf spread_values(const float *values, uint32_t moving, const float *constants)
{
    return trp_wf_pick(values, MOVING_PLACES[(uint8_t)moving], trp_wf_load(constants));
}

/* Points the channel to its result: in `own`, unless the tracks are constant. */
TRP_VECTOR void spread_channel(const float *const rows[4], uint32_t moving, const float *constants, uint32_t components,
                               float *own, const float **channel)
{
    if ((uint8_t)moving == 0) {
        *channel = constants;
        return;
    }
    trp_wf planes[4];
    TRP_UNROLLED
    for (uint32_t c = 0; c < components; c++)
        planes[c] = spread_values(rows[c] + (moving >> TRP_GROUP_LANES), moving, constants + c * TRP_GROUP_LANES);
    TRP_UNROLLED
    for (uint32_t c = 0; c < components; c++)
        store_plane(own, c, planes[c]);
    *channel = own;
}

static TRP_NO_INLINE void sample_rest(const trp_asset *asset, group_list list, const trp_working_pose *working)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const float **channels = &working->channels[group * TRP_JOINT_CHANNELS];
        channels[TRP_CHANNEL_ROTATION] = asset->rest_lanes[group].rotation[0];
        channels[TRP_CHANNEL_TRANSLATION] = asset->rest_lanes[group].translation[0];
        channels[TRP_CHANNEL_SCALE] = asset->rest_lanes[group].scale[0];
    }
}

/* Samples every group from the list's first to its last. */
static TRP_NO_INLINE void sample_joints(trp_clip_place place, group_list list, const trp_workspace *workspace,
                                        const trp_working_pose *working)
{
    const trp_keys *keys = &place.clip->keys;
    const size_t first = list.groups[0].index;
    const uint32_t *moving = &keys->moving[first * TRP_JOINT_CHANNELS];
    const uint32_t *end = &keys->moving[((size_t)list.groups[list.count - 1].index + 1) * TRP_JOINT_CHANNELS];
    const size_t first_block = (*moving >> TRP_GROUP_LANES) / TRP_GROUP_LANES;
    const size_t end_block = trp_group_count(trp_moving_track(end[-1], TRP_GROUP_LANES));
    if (first_block != end_block)
        decode_blocks(place, first_block, end_block, workspace);

    const float *values = workspace->moving_values;
    const size_t row = workspace->moving_row;
    const float *const rows[4] = {values, values + row, values + 2 * row, values + 3 * row};
    const float *const *constants = &keys->constants[first * TRP_JOINT_CHANNELS];
    const float **channels = &working->channels[first * TRP_JOINT_CHANNELS];
    trp_transform_lanes *own = &working->own[first];
    do {
        TRP_UNROLLED
        for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++)
            spread_channel(rows, *moving++, *constants++, kind == TRP_CHANNEL_ROTATION ? 4 : 3,
                           trp_lanes_channel(own, kind), channels++);
        own++;
    } while (moving != end);
}

#endif
