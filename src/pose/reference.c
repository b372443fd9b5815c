#include "pose/reference.h"

#include "base/math3d.h"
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

static void lay_joints(const trp_asset *asset, const trp_recipe_layer *layer, trp_transform_lanes *joints)
{
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const float weight = trp_layer_weight(layer, joint);
        if (weight == 0)
            continue;
        const trp_transform below = trp_lanes_transform(joints, joint);
        trp_transform result = layer_joint(asset, layer, TRP_SIDE_POSE, joint);
        if (layer->blend == TRP_BLEND_ADDITIVE) {
            const trp_transform reference = layer_joint(asset, layer, TRP_SIDE_REFERENCE, joint);
            result = add_difference(&below, &result, &reference, weight);
        } else if (weight < 1) {
            result = trp_transform_mix(&below, &result, weight);
        }
        trp_lanes_set_transform(joints, joint, &result);
    }
}

static void lay_joints_in_mesh_space(const trp_asset *asset, const trp_recipe_layer *layer, trp_facings *facings,
                                     trp_transform_lanes *joints)
{
    const trp_facings unturned = {TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY};
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t parent = asset->joints[joint].parent;
        const trp_facings *above = parent == TRP_NONE ? &unturned : &facings[parent];
        const trp_transform below = trp_lanes_transform(joints, joint);
        const trp_transform pose = layer_joint(asset, layer, TRP_SIDE_POSE, joint);
        const float weight = trp_layer_weight(layer, joint);

        trp_facings *facing = &facings[joint];
        facing->below = trp_quat_normalize(trp_quat_mul(above->below, below.rotation));
        facing->layer = trp_quat_normalize(trp_quat_mul(above->layer, pose.rotation));
        facing->mixed = trp_quat_slerp(facing->below, facing->layer, weight);
        if (weight == 0 && (parent == TRP_NONE || trp_layer_weight(layer, parent) == 0))
            continue;
        const trp_transform result = {trp_vec3_lerp(below.translation, pose.translation, weight),
                                      trp_quat_mul(trp_quat_conjugate(above->mixed), facing->mixed),
                                      trp_vec3_lerp(below.scale, pose.scale, weight)};
        trp_lanes_set_transform(joints, joint, &result);
    }
}

static void lay_morphs(const trp_asset *asset, const trp_recipe_layer *layer, float *morphs)
{
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++) {
        const float weight = trp_layer_weight(layer, asset->morphs[morph].joint);
        const float pose = layer_morph(asset, layer, TRP_SIDE_POSE, morph);
        if (layer->blend == TRP_BLEND_ADDITIVE)
            morphs[morph] += weight * (pose - layer_morph(asset, layer, TRP_SIDE_REFERENCE, morph));
        else
            morphs[morph] = trp_lerp(morphs[morph], pose, weight);
    }
}

void trp_reference_evaluate(const trp_asset *asset, const trp_recipe *recipe, trp_facings *facings,
                            const trp_locals *locals)
{
    for (uint32_t group = 0; group < trp_group_count(asset->info.joint_count); group++)
        locals->joints[group] = asset->rest_lanes[group];
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++)
        locals->morphs[morph] = asset->morphs[morph].rest_weight;

    for (uint32_t i = 0; i < recipe->layer_count; i++) {
        const trp_recipe_layer *layer = &recipe->layers[i];
        if (layer->blend == TRP_BLEND_MESH_SPACE)
            lay_joints_in_mesh_space(asset, layer, facings, locals->joints);
        else
            lay_joints(asset, layer, locals->joints);
        lay_morphs(asset, layer, locals->morphs);
    }
}
