/* The evaluator in plain scalar code. It runs on any processor, and the vector kernels are tested against it. */
#include "base/math3d.h"
#include "pose/kernel/kernel.h"
#include "pose/layer.h"

static trp_transform sample_joint(const trp_asset *asset, const trp_clip *clip, trp_phase phase, uint32_t joint)
{
    if (!clip)
        return asset->joints[joint].rest;
    const trp_key_span span = trp_clip_seek(clip, phase);
    const trp_transform before = trp_clip_joint_key(clip, span.key, joint);
    const trp_transform after = trp_clip_joint_key(clip, span.key + 1, joint);
    return trp_transform_mix(&before, &after, span.fraction);
}

static float sample_morph(const trp_asset *asset, const trp_clip *clip, trp_phase phase, uint32_t morph)
{
    if (!clip)
        return asset->morphs[morph].rest_weight;
    const trp_key_span span = trp_clip_seek(clip, phase);
    return trp_lerp(trp_clip_morph_key(clip, span.key, morph), trp_clip_morph_key(clip, span.key + 1, morph),
                    span.fraction);
}

static trp_transform layer_joint(const trp_asset *asset, const trp_recipe_layer *layer, trp_layer_side side,
                                 uint32_t joint)
{
    trp_transform mixed = TRP_TRANSFORM_IDENTITY;
    for (uint32_t i = 0; i < layer->sample_count; i++) {
        const trp_clip_place place = trp_sample_place(&layer->samples[i], side);
        const trp_transform sample = sample_joint(asset, place.clip, place.phase, joint);
        mixed = i == 0 ? sample : trp_transform_mix(&mixed, &sample, layer->samples[i].mix);
    }
    return mixed;
}

static float layer_morph(const trp_asset *asset, const trp_recipe_layer *layer, trp_layer_side side, uint32_t morph)
{
    float mixed = 0;
    for (uint32_t i = 0; i < layer->sample_count; i++) {
        const trp_clip_place place = trp_sample_place(&layer->samples[i], side);
        const float sample = sample_morph(asset, place.clip, place.phase, morph);
        mixed = i == 0 ? sample : trp_lerp(mixed, sample, layer->samples[i].mix);
    }
    return mixed;
}

static float scale_factor(float pose, float reference, float weight)
{
    return reference == 0 ? 1 : trp_lerp(1, pose / reference, weight);
}

static trp_transform add_difference(const trp_transform *below, const trp_transform *pose,
                                    const trp_transform *reference, float weight)
{
    const trp_quat turn = trp_quat_mul(trp_quat_conjugate(reference->rotation), pose->rotation);
    const trp_vec3 shift = trp_vec3_sub(pose->translation, reference->translation);
    const trp_vec3 growth = {scale_factor(pose->scale.x, reference->scale.x, weight),
                             scale_factor(pose->scale.y, reference->scale.y, weight),
                             scale_factor(pose->scale.z, reference->scale.z, weight)};
    return (trp_transform){trp_vec3_add(below->translation, trp_vec3_scale(shift, weight)),
                           trp_quat_mul(below->rotation, trp_quat_slerp(TRP_QUAT_IDENTITY, turn, weight)),
                           trp_vec3_mul(below->scale, growth)};
}

static void lay_joints(const trp_plan *plan, const trp_recipe_layer *layer, trp_transform_lanes *joints)
{
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const uint32_t joint = plan->steps[i].joint;
        const float weight = trp_layer_weight(layer, joint);
        if (weight == 0)
            continue;
        const trp_transform below = trp_lanes_transform(joints, joint);
        trp_transform result = layer_joint(plan->asset, layer, TRP_SIDE_POSE, joint);
        if (layer->blend == TRP_BLEND_ADDITIVE) {
            const trp_transform reference = layer_joint(plan->asset, layer, TRP_SIDE_REFERENCE, joint);
            result = add_difference(&below, &result, &reference, weight);
        } else if (weight < 1) {
            result = trp_transform_mix(&below, &result, weight);
        }
        trp_lanes_set_transform(joints, joint, &result);
    }
}

static void lay_joints_in_mesh_space(const trp_plan *plan, const trp_recipe_layer *layer,
                                     trp_model_rotations *model_rotations, trp_transform_lanes *joints)
{
    const trp_model_rotations unturned = {TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY};
    for (uint32_t i = 0; i < plan->step_count; i++) {
        const uint32_t joint = plan->steps[i].joint;
        const uint32_t parent = plan->asset->joints[joint].parent;
        const trp_model_rotations *above = parent == TRP_NONE ? &unturned : &model_rotations[parent];
        const trp_transform below = trp_lanes_transform(joints, joint);
        const trp_transform pose = layer_joint(plan->asset, layer, TRP_SIDE_POSE, joint);
        const float weight = trp_layer_weight(layer, joint);

        trp_model_rotations *model_rotation = &model_rotations[joint];
        model_rotation->below = trp_quat_normalize(trp_quat_mul(above->below, below.rotation));
        model_rotation->layer = trp_quat_normalize(trp_quat_mul(above->layer, pose.rotation));
        model_rotation->mixed = trp_quat_slerp(model_rotation->below, model_rotation->layer, weight);
        if (!trp_layer_turns_in_mesh_space(layer, joint, parent))
            continue;
        const trp_transform result = {trp_vec3_lerp(below.translation, pose.translation, weight),
                                      trp_quat_mul(trp_quat_conjugate(above->mixed), model_rotation->mixed),
                                      trp_vec3_lerp(below.scale, pose.scale, weight)};
        trp_lanes_set_transform(joints, joint, &result);
    }
}

static void lay_morphs(const trp_asset *asset, const trp_recipe_layer *layer, float *morphs)
{
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++) {
        const float weight = trp_layer_weight(layer, trp_morph_column(asset, morph));
        const float pose = layer_morph(asset, layer, TRP_SIDE_POSE, morph);
        if (layer->blend == TRP_BLEND_ADDITIVE)
            morphs[morph] += weight * (pose - layer_morph(asset, layer, TRP_SIDE_REFERENCE, morph));
        else
            morphs[morph] = trp_lerp(morphs[morph], pose, weight);
    }
}

static void blend_joints(const trp_plan *plan, const trp_recipe *recipe, const trp_workspace *workspace,
                         const trp_working_pose *pose)
{
    for (uint32_t i = 0; i < plan->group_count; i++)
        pose->own[plan->groups[i].index] = plan->asset->rest_lanes[plan->groups[i].index];
    for (uint32_t i = 0; i < recipe->layer_count; i++) {
        if (recipe->layers[i].blend == TRP_BLEND_MESH_SPACE)
            lay_joints_in_mesh_space(plan, &recipe->layers[i], workspace->model_rotations, pose->own);
        else
            lay_joints(plan, &recipe->layers[i], pose->own);
    }
}

static void blend_morphs(const trp_asset *asset, const trp_recipe *recipe, float *weights)
{
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++)
        weights[morph] = asset->morphs[morph].rest_weight;
    for (uint32_t i = 0; i < recipe->layer_count; i++)
        lay_morphs(asset, &recipe->layers[i], weights);
}

static void write_matrices(const trp_plan *plan, const trp_workspace *workspace, uint32_t count, trp_mat34 *matrices)
{
    for (size_t character = 0; character < count; character++) {
        trp_mat34 *results = matrices + character * plan->output_count;
        const trp_plan_output *output = plan->outputs;
        for (uint32_t i = 0; i < plan->step_count; i++) {
            const trp_plan_step step = plan->steps[i];
            const trp_transform transform = trp_lanes_transform(workspace->characters[character].own, step.joint);
            const trp_mat34 local = trp_mat34_from_transform(&transform);
            const trp_mat34 model = trp_mat34_mul(&workspace->stack[step.parent_stack_index], &local);
            workspace->stack[step.stack_index] = model;
            for (; output != step.outputs_end; output++)
                *trp_matrix_at(results, output->first_byte) = trp_mat34_mul(&model, &output->offset);
        }
    }
}

const trp_kernel_table trp_reference_kernel = {blend_joints, blend_morphs, NULL, write_matrices, trp_reference_skin};
