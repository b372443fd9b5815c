/* Sampling a clip that was baked for another rig: its own groups are sampled, and their lanes are dealt out. */
#ifndef TRP_POSE_KERNEL_WIDE_MAPPED_H
#define TRP_POSE_KERNEL_WIDE_MAPPED_H

#include "asset/clip/map.h"
#include "pose/kernel/wide/sample.h"

/* The source rig's groups that these groups read, in order. */
static group_list groups_read(const trp_clip_map *map, group_list list, const trp_workspace *workspace)
{
    bool *listed = workspace->source_listed;
    for (uint32_t i = 0; i < list.count; i++) {
        const trp_group_sources *sources = &map->groups[list.groups[i].index];
        for (uint32_t k = 0; k < sources->group_count; k++)
            listed[sources->groups[k]] = true;
    }
    uint32_t count = 0;
    for (uint32_t group = 0; group < trp_group_count(map->source->info.joint_count); group++) {
        workspace->source_groups[count].index = (uint16_t)group;
        count += listed[group];
        listed[group] = false;
    }
    return (group_list){workspace->source_groups, count};
}

static void adjust_lanes(const trp_joint_source *joints, uint32_t lanes, trp_channel kind, float *values)
{
    float(*planes)[TRP_GROUP_LANES] = (float(*)[TRP_GROUP_LANES])values;
    for (uint32_t lane = 0; lanes >> lane != 0; lane++) {
        if (!(lanes >> lane & 1))
            continue;
        trp_vec3 v = {planes[0][lane], planes[1][lane], planes[2][lane]};
        if (kind == TRP_CHANNEL_ROTATION) {
            const trp_quat q = trp_adjust_rotation(&joints[lane], (trp_quat){v.x, v.y, v.z, planes[3][lane]});
            v = (trp_vec3){q.x, q.y, q.z};
            planes[3][lane] = q.w;
        } else {
            v = trp_adjust_vector(&joints[lane], kind, v);
        }
        planes[0][lane] = v.x;
        planes[1][lane] = v.y;
        planes[2][lane] = v.z;
    }
}

/* Gives where the result is: in `own`, unless every lane stays at rest. */
TRP_VECTOR const float *deal_channel(const trp_clip_map *map, size_t group, trp_channel kind,
                                     const float *const *sampled, trp_transform_lanes *all_own)
{
    const trp_channel_sources *sources = &map->groups[group].channels[kind];
    const float *rest = trp_lanes_channel(&map->target->rest_lanes[group], kind);
    if (sources->lane_count == 0)
        return rest;
    const uint32_t components = kind == TRP_CHANNEL_ROTATION ? 4 : 3;
    float *own = trp_lanes_channel(&all_own[group], kind);
    for (uint32_t c = 0; c < components; c++)
        store_plane(own, c, load_plane(rest, c));
    for (const trp_lane_source *lane = sources->lanes, *end = lane + sources->lane_count; lane != end; lane++) {
        const float *from = sampled[lane->group * TRP_JOINT_CHANNELS + kind] + lane->from_lane;
        float *to = own + lane->to_lane;
        TRP_UNROLLED
        for (uint32_t c = 0; c < components; c++)
            to[c * TRP_GROUP_LANES] = from[c * TRP_GROUP_LANES];
    }
    if (sources->adjusted_lanes != 0)
        adjust_lanes(&map->joints[group * TRP_GROUP_LANES], sources->adjusted_lanes, kind, own);
    return own;
}

static TRP_NO_INLINE void sample_mapped_joints(trp_clip_place place, group_list list, const trp_workspace *workspace,
                                               const trp_working_pose *result)
{
    const trp_clip_map *map = place.clip->map;
    const group_list read = groups_read(map, list, workspace);
    if (read.count != 0)
        sample_joints(place, read, workspace, &workspace->source);
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        TRP_UNROLLED
        for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++)
            result->channels[group * TRP_JOINT_CHANNELS + kind] =
                deal_channel(map, group, kind, workspace->source.channels, result->own);
    }
}

TRP_VECTOR void sample_any_joints(const trp_asset *asset, trp_clip_place place, group_list list,
                                  const trp_workspace *workspace, const trp_working_pose *result)
{
    if (TRP_RARELY(!place.clip))
        sample_rest(asset, list, result);
    else if (TRP_RARELY(place.clip->map != NULL))
        sample_mapped_joints(place, list, workspace, result);
    else
        sample_joints(place, list, workspace, result);
}

#endif
