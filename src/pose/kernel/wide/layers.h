/* From a recipe to one character's local transforms, eight joints to a vector. */
#ifndef TRP_POSE_KERNEL_WIDE_LAYERS_H
#define TRP_POSE_KERNEL_WIDE_LAYERS_H

#include "pose/kernel/wide/blend.h"
#include "pose/kernel/wide/mapped.h"

/* A pose's rotations have unit length, and a batch has no need of that. In exact mode both must do the same. */
#ifdef TRP_WIDE_EXACT
#define SETTLES_EARLY true
#else
#define SETTLES_EARLY false
#endif

/* The groups in which a mask has any weight. */
static group_list groups_under(const float *mask, group_list all, trp_plan_group *room)
{
    if (!mask)
        return all;
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const trp_wf weights = trp_wf_load(mask + (size_t)all.groups[i].index * TRP_GROUP_LANES);
        room[count] = all.groups[i];
        count += trp_wf_any(trp_wf_differs(weights, trp_wf_splat(0)));
    }
    return (group_list){room, count};
}

static void blend_samples(const trp_asset *asset, const trp_recipe_layer *layer, trp_layer_side side, group_list list,
                          const trp_workspace *workspace, trp_working_pose result)
{
    sample_any_joints(asset, trp_sample_place(&layer->samples[0], side), list, workspace, result);
    for (uint32_t i = 1; i < layer->sample_count; i++) {
        sample_any_joints(asset, trp_sample_place(&layer->samples[i], side), list, workspace, workspace->sample);
        lay_override(result, workspace->sample, (joint_weights){layer->samples[i].mix, NULL}, list, workspace->arcs);
    }
}

static void lay_layer(const trp_plan *plan, const trp_recipe_layer *layer, const trp_workspace *workspace,
                      trp_working_pose pose)
{
    const joint_weights weights = {layer->weight, layer->mask};
    const group_list all = {plan->groups, plan->group_count};
    const bool mesh_space = layer->blend == TRP_BLEND_MESH_SPACE;
    const group_list list = mesh_space ? all : groups_under(layer->mask, all, workspace->layer_groups);

    blend_samples(plan->asset, layer, TRP_SIDE_POSE, list, workspace, workspace->layer);
    if (mesh_space) {
        lay_mesh_space(plan, pose, workspace->layer, layer, workspace->reference.own);
    } else if (layer->blend == TRP_BLEND_ADDITIVE) {
        blend_samples(plan->asset, layer, TRP_SIDE_REFERENCE, list, workspace, workspace->reference);
        lay_additive(pose, workspace->layer, workspace->reference, weights, list);
    } else {
        lay_override(pose, workspace->layer, weights, list, workspace->arcs);
    }
}

static bool hides_all_below(const trp_recipe_layer *layer)
{
    return layer->weight == 1 && !layer->mask && layer->blend != TRP_BLEND_ADDITIVE;
}

static void blend_joints(const trp_plan *plan, const trp_recipe *recipe, const trp_workspace *workspace,
                         const trp_working_pose *pose)
{
    const group_list all = {plan->groups, plan->group_count};
    uint32_t next = recipe->layer_count;
    while (next > 0 && !hides_all_below(&recipe->layers[next - 1]))
        next--;
    if (next > 0)
        blend_samples(plan->asset, &recipe->layers[next - 1], TRP_SIDE_POSE, all, workspace, *pose);
    else
        sample_rest(plan->asset, all, pose);
    for (; next < recipe->layer_count; next++)
        lay_layer(plan, &recipe->layers[next], workspace, *pose);
    if (SETTLES_EARLY)
        settle_rotations(plan, pose);
}

static void settle(const trp_plan *plan, const trp_working_pose *pose)
{
    if (!SETTLES_EARLY)
        settle_rotations(plan, pose);
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const size_t group = plan->groups[i].index;
        for (trp_channel kind = TRP_CHANNEL_TRANSLATION; kind < TRP_JOINT_CHANNELS; kind++) {
            const float **channel = &pose->channels[group * TRP_JOINT_CHANNELS + kind];
            float *own = trp_lanes_channel(&pose->own[group], kind);
            for (uint32_t component = 0; component < 3; component++)
                store_plane(own, component, load_plane(*channel, component));
            *channel = own;
        }
    }
}

#endif
