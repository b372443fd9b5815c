/* The three ways of laying one pose over another, which asset/recipe.h defines. */
#ifndef TRP_POSE_KERNEL_WIDE_BLEND_H
#define TRP_POSE_KERNEL_WIDE_BLEND_H

#include "base/math3d.h"
#include "pose/kernel/wide/sample.h"
#include "pose/kernel/wide/slerp.h"

typedef struct joint_weights {
    float weight;
    const float *mask; /* NULL: all 1 */
} joint_weights;

TRP_VECTOR trp_wf group_weights(joint_weights weights, size_t group)
{
    const trp_wf weight = trp_wf_splat(weights.weight);
    return weights.mask ? trp_wf_mul(weight, trp_wf_load(weights.mask + group * TRP_GROUP_LANES)) : weight;
}

/* Two poses that point to the same constants have nothing to mix. */
TRP_VECTOR void mix_vectors(const float **channel, const float *other, trp_wf t, float *own)
{
    const float *current = *channel;
    if (!TRP_RARELY(current != other))
        return;
    const trp_wf left = trp_wf_sub(trp_wf_splat(1), t);
    TRP_UNROLLED
    for (uint32_t c = 0; c < 3; c++)
        store_plane(own, c, trp_wf_madd(load_plane(other, c), t, trp_wf_mul(load_plane(current, c), left)));
    *channel = own;
}

/* The channels are one group's. */
TRP_VECTOR void mix_translation_and_scale(const float **channels, const float *const *others, trp_wf t,
                                          trp_transform_lanes *own)
{
    mix_vectors(&channels[TRP_CHANNEL_TRANSLATION], others[TRP_CHANNEL_TRANSLATION], t,
                trp_lanes_channel(own, TRP_CHANNEL_TRANSLATION));
    mix_vectors(&channels[TRP_CHANNEL_SCALE], others[TRP_CHANNEL_SCALE], t, trp_lanes_channel(own, TRP_CHANNEL_SCALE));
}

TRP_VECTOR void measure_arcs(const float *const *from, const float *const *to, group_list list, trp_arc_lanes *arcs)
{
    const trp_plan_group *next = list.groups, *end = next + list.count;
    do {
        const size_t channel = (size_t)next->index * TRP_JOINT_CHANNELS + TRP_CHANNEL_ROTATION;
        const float *a = from[channel], *b = to[channel];
        if (TRP_RARELY(a == b))
            continue;
        const slerp_arc arc = measure_arc(quat_load(a), quat_load(b));
        trp_wf_store(arcs->gap, arc.gap);
        trp_wf_store(arcs++->b_to_a, arc.b_to_a);
    } while (++next != end);
}

TRP_VECTOR void lay_override(trp_working_pose pose, const float *const *layer, joint_weights weights, group_list list,
                             trp_arc_lanes *arcs)
{
    measure_arcs(pose.channels, layer, list, arcs);
    const trp_plan_group *next = list.groups, *end = next + list.count;
    do {
        const size_t group = next->index;
        const float **channels = &pose.channels[group * TRP_JOINT_CHANNELS];
        const float *const *others = &layer[group * TRP_JOINT_CHANNELS];
        trp_transform_lanes *own = &pose.own[group];
        const slerp_pace pace = pace_at(group_weights(weights, group));
        const float *a = channels[TRP_CHANNEL_ROTATION], *b = others[TRP_CHANNEL_ROTATION];
        if (!TRP_RARELY(a == b)) {
            const slerp_arc arc = {trp_wf_load(arcs->gap), trp_wf_load(arcs->b_to_a)};
            quat_store(trp_lanes_channel(own, TRP_CHANNEL_ROTATION),
                       follow_arc(quat_load(a), quat_load(b), arc, &pace));
            channels[TRP_CHANNEL_ROTATION] = trp_lanes_channel(own, TRP_CHANNEL_ROTATION);
            arcs++;
        }
        mix_translation_and_scale(channels, others, pace.t, own);
    } while (++next != end);
}

static TRP_NO_INLINE void lay_evenly(const trp_working_pose *pose, const float *const *layer, float weight,
                                     group_list list, trp_arc_lanes *arcs)
{
    lay_override(*pose, layer, (joint_weights){weight, NULL}, list, arcs);
}

static TRP_NO_INLINE void lay_masked(const trp_working_pose *pose, const float *const *layer,
                                     const trp_recipe_layer *recipe, group_list list, trp_arc_lanes *arcs)
{
    if (recipe->mask)
        lay_override(*pose, layer, (joint_weights){recipe->weight, recipe->mask}, list, arcs);
    else
        lay_evenly(pose, layer, recipe->weight, list, arcs);
}

TRP_VECTOR void add_rotations(const float *below, const float *layer, const float *reference, trp_wf t, float *own)
{
    const trp_wf zero = trp_wf_splat(0);
    const slerp_pace pace = pace_at(t);
    const wide_quat turn = quat_mul(quat_invert(quat_load(reference)), quat_load(layer));
    quat_store(own, quat_mul(quat_load(below), slerp((wide_quat){zero, zero, zero, trp_wf_splat(1)}, turn, &pace)));
}

TRP_VECTOR void add_translations(const float *below, const float *layer, const float *reference, trp_wf t, float *own)
{
    for (uint32_t c = 0; c < 3; c++) {
        const trp_wf shift = trp_wf_sub(load_plane(layer, c), load_plane(reference, c));
        store_plane(own, c, trp_wf_madd(shift, t, load_plane(below, c)));
    }
}

TRP_VECTOR void add_scales(const float *below, const float *layer, const float *reference, trp_wf t, float *own)
{
    for (uint32_t c = 0; c < 3; c++) {
        const trp_wf from = load_plane(reference, c), scale = load_plane(below, c);
        const trp_wf growth = trp_wf_mul(trp_wf_div(trp_wf_sub(load_plane(layer, c), from), from), t);
        store_plane(own, c, trp_wf_madd(trp_wf_and(growth, trp_wf_differs(from, trp_wf_splat(0))), scale, scale));
    }
}

static TRP_NO_INLINE void lay_additive(trp_working_pose pose, trp_working_pose layer, trp_working_pose reference,
                                       joint_weights weights, group_list list)
{
    for (uint32_t i = 0; i < list.count; i++) {
        const size_t group = list.groups[i].index;
        const trp_wf t = group_weights(weights, group);
        for (trp_channel kind = 0; kind < TRP_JOINT_CHANNELS; kind++) {
            const size_t channel = group * TRP_JOINT_CHANNELS + kind;
            const float *below = pose.channels[channel];
            const float *to = layer.channels[channel], *from = reference.channels[channel];
            if (to == from)
                continue;
            float *own = trp_lanes_channel(&pose.own[group], kind);
            if (kind == TRP_CHANNEL_ROTATION)
                add_rotations(below, to, from, t, own);
            else if (kind == TRP_CHANNEL_TRANSLATION)
                add_translations(below, to, from, t, own);
            else
                add_scales(below, to, from, t, own);
            pose.channels[channel] = own;
        }
    }
}

static void settle_rotations(const trp_plan *plan, const trp_working_pose *working)
{
    const trp_working_pose pose = *working;
    for (const trp_plan_group *group = plan->groups, *end = group + plan->group_count; group != end; group++) {
        const float **channel = &pose.channels[(size_t)group->index * TRP_JOINT_CHANNELS + TRP_CHANNEL_ROTATION];
        const wide_quat rotation = quat_load(*channel);
        float *own = pose.own[group->index].rotation[0];
        *channel = own;
        quat_store(own, quat_normalize(rotation));
    }
}

/* Turns each rotation into its product with all those above it. Each waits for its parent's, so this is scalar. */
static void chain_rotations(const trp_plan *plan, const trp_working_pose *from, trp_transform_lanes *to)
{
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const uint32_t joint = plan->steps[i].joint, parent = plan->asset->joints[joint].parent;
        const trp_quat local = trp_lanes_rotation(from->own, joint);
        trp_lanes_set_rotation(to, joint,
                               parent == TRP_NONE ? local : trp_quat_mul(trp_lanes_rotation(to, parent), local));
    }
}

/* The layer must hold every joint of the plan, and is used up. */
static TRP_NO_INLINE void lay_mesh_space(const trp_plan *plan, trp_working_pose pose, trp_working_pose layer,
                                         const trp_recipe_layer *recipe, trp_transform_lanes *model_rotations)
{
    settle_rotations(plan, &pose);
    settle_rotations(plan, &layer);
    chain_rotations(plan, &pose, model_rotations);
    chain_rotations(plan, &layer, layer.own);
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const size_t group = plan->groups[i].index;
        const slerp_pace pace = pace_at(group_weights((joint_weights){recipe->weight, recipe->mask}, group));
        float *model_rotation = model_rotations[group].rotation[0];
        quat_store(model_rotation,
                   quat_normalize(slerp(quat_load(model_rotation), quat_load(layer.own[group].rotation[0]), &pace)));
        mix_translation_and_scale(&pose.channels[group * TRP_JOINT_CHANNELS],
                                  &layer.channels[group * TRP_JOINT_CHANNELS], pace.t, &pose.own[group]);
    }
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const uint32_t joint = plan->steps[i].joint, parent = plan->asset->joints[joint].parent;
        if (!trp_layer_turns_in_mesh_space(recipe, joint, parent))
            continue;
        const trp_quat above = parent == TRP_NONE ? TRP_QUAT_IDENTITY : trp_lanes_rotation(model_rotations, parent);
        trp_lanes_set_rotation(pose.own, joint,
                               trp_quat_mul(trp_quat_conjugate(above), trp_lanes_rotation(model_rotations, joint)));
    }
}

#endif
