/* From a recipe to one character's local transforms, eight joints to a vector. */
#ifndef TRP_POSE_KERNEL_WIDE_LAYERS_H
#define TRP_POSE_KERNEL_WIDE_LAYERS_H

#include "pose/kernel/wide/blend.h"
#include "pose/kernel/wide/mapped.h"

/* The groups in which a mask has any weight. */
TRP_VECTOR group_list groups_under(const float *mask, group_list all, trp_plan_group *room)
{
    if (!mask)
        return all;
    trp_plan_group *next = room;
    for (const trp_plan_group *group = all.groups, *end = group + all.count; group != end; group++) {
        if (trp_wf_any(trp_wf_differs(trp_wf_load(mask + (size_t)group->index * TRP_GROUP_LANES), trp_wf_splat(0))))
            *next++ = *group;
    }
    return (group_list){room, (size_t)(next - room)};
}

TRP_VECTOR void blend_samples(const trp_asset *asset, const trp_recipe_layer *layer, trp_layer_side side,
                              group_list list, const trp_workspace *workspace, const trp_working_pose *result)
{
    const trp_recipe_sample *sample = layer->samples, *end = sample + layer->sample_count;
    sample_any_joints(asset, trp_sample_place(sample, side), list, workspace, result);
    while (++sample != end) {
        sample_any_joints(asset, trp_sample_place(sample, side), list, workspace, &workspace->sample);
        lay_evenly(result, workspace->sample.channels, sample->mix, list, workspace->arcs);
    }
}

static TRP_NO_INLINE void add_layer(const trp_asset *asset, const trp_recipe_layer *layer, group_list list,
                                    const trp_workspace *workspace, const trp_working_pose *pose)
{
    blend_samples(asset, layer, TRP_SIDE_REFERENCE, list, workspace, &workspace->reference);
    lay_additive(*pose, workspace->layer, workspace->reference, (joint_weights){layer->weight, layer->mask}, list);
}

static TRP_NO_INLINE void lay_layer(const trp_plan *plan, const trp_recipe_layer *layer, const trp_workspace *workspace,
                                    const trp_working_pose *pose)
{
    const group_list list = groups_under(layer->blend == TRP_BLEND_MESH_SPACE ? NULL : layer->mask,
                                         (group_list){plan->groups, plan->group_count}, workspace->layer_groups);
    if (list.count == 0)
        return;
    blend_samples(plan->asset, layer, TRP_SIDE_POSE, list, workspace, &workspace->layer);
    if (layer->blend == TRP_BLEND_MESH_SPACE)
        lay_mesh_space(plan, *pose, workspace->layer, layer, workspace->reference.own);
    else if (layer->blend == TRP_BLEND_ADDITIVE)
        add_layer(plan->asset, layer, list, workspace, pose);
    else
        lay_masked(pose, workspace->layer.channels, layer, list, workspace->arcs);
}

static bool hides_all_below(const trp_recipe_layer *layer)
{
    return !layer->mask && layer->weight == 1 && layer->blend != TRP_BLEND_ADDITIVE;
}

static void blend_joints(const trp_plan *plan, const trp_recipe *recipe, const trp_workspace *workspace,
                         const trp_working_pose *pose)
{
    const group_list all = {plan->groups, plan->group_count};
    if (all.count == 0)
        return;
    const trp_recipe_layer *end = recipe->layers + recipe->layer_count, *next = end;
    while (next != recipe->layers && !hides_all_below(next - 1))
        next--;
    if (next != recipe->layers)
        blend_samples(plan->asset, next - 1, TRP_SIDE_POSE, all, workspace, pose);
    else
        sample_rest(plan->asset, all, pose);
    for (; next != end; next++)
        lay_layer(plan, next, workspace, pose);
    if (SETTLES_EARLY)
        settle_rotations(plan, pose);
}

static void settle(const trp_plan *plan, const trp_working_pose *working)
{
    const trp_working_pose pose = *working;
    for (const trp_plan_group *group = plan->groups, *end = group + plan->group_count; group != end; group++) {
        const float **channels = &pose.channels[(size_t)group->index * TRP_JOINT_CHANNELS];
        trp_transform_lanes *own = &pose.own[group->index];
        const wide_vec3 translation = vec3_load(channels[TRP_CHANNEL_TRANSLATION]),
                        scale = vec3_load(channels[TRP_CHANNEL_SCALE]);
        if (!SETTLES_EARLY)
            quat_store(own->rotation[0], quat_normalize(quat_load(channels[TRP_CHANNEL_ROTATION])));
        vec3_store(own->translation[0], translation);
        vec3_store(own->scale[0], scale);
        TRP_UNROLLED
        for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++)
            channels[kind] = trp_lanes_channel(own, kind);
    }
}

#endif
