/* Reading a clip between two keys: its moving tracks are decoded in a row, and then spread over their groups. */
#ifndef TRP_POSE_KERNEL_WIDE_SAMPLE_H
#define TRP_POSE_KERNEL_WIDE_SAMPLE_H

#include "pose/kernel/wide/fields.h"
#include "pose/kernel/workspace.h"
#include "pose/layer.h"

typedef struct group_list {
    const trp_plan_group *groups;
    uint32_t count;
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

/* Gives where the result is: in `own`, unless the tracks are constant. */
TRP_VECTOR const float *spread_channel(const float *values, size_t row, uint32_t moving, const float *constants,
                                       trp_channel kind, trp_transform_lanes *group_own)
{
    if ((uint8_t)moving == 0)
        return constants;
    const uint32_t components = kind == TRP_CHANNEL_ROTATION ? 4 : 3;
    trp_wf planes[4];
    TRP_UNROLLED
    for (uint32_t c = 0; c < components; c++)
        planes[c] =
            spread_values(values + (moving >> TRP_GROUP_LANES) + c * row, moving, constants + c * TRP_GROUP_LANES);
    float *own = trp_lanes_channel(group_own, kind);
    TRP_UNROLLED
    for (uint32_t c = 0; c < components; c++)
        store_plane(own, c, planes[c]);
    return own;
}

static void sample_rest(const trp_asset *asset, group_list list, const trp_working_pose *working)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const float **channels = &working->channels[group * TRP_JOINT_CHANNELS];
        channels[TRP_CHANNEL_ROTATION] = asset->rest_lanes[group].rotation[0];
        channels[TRP_CHANNEL_TRANSLATION] = asset->rest_lanes[group].translation[0];
        channels[TRP_CHANNEL_SCALE] = asset->rest_lanes[group].scale[0];
    }
}

/* The list must be in order. */
static void sample_joints(const trp_asset *asset, trp_clip_place place, group_list list, const trp_workspace *workspace,
                          trp_working_pose working)
{
    if (!place.clip || list.count == 0) {
        sample_rest(asset, list, &working);
        return;
    }
    const uint32_t *moving = place.clip->keys.moving;
    const size_t first = list.groups[0].index, last = list.groups[list.count - 1].index;
    const uint32_t end_track = trp_moving_track(moving[last * TRP_JOINT_CHANNELS + TRP_CHANNEL_SCALE], TRP_GROUP_LANES);
    decode_blocks(place, (moving[first * TRP_JOINT_CHANNELS] >> TRP_GROUP_LANES) / TRP_GROUP_LANES,
                  trp_group_count(end_track), workspace);

    const float *const *constants = place.clip->keys.constants, *values = workspace->moving_values;
    const size_t row = workspace->moving_row;
    for (const trp_plan_group *next = list.groups, *end = next + list.count; next != end; next++) {
        const size_t group = next->index;
        TRP_UNROLLED
        for (size_t kind = 0; kind < TRP_JOINT_CHANNELS; kind++) {
            const size_t channel = group * TRP_JOINT_CHANNELS + kind;
            working.channels[channel] = spread_channel(values, row, moving[channel], constants[channel],
                                                       (trp_channel)kind, &working.own[group]);
        }
    }
}

#endif
