// Blends the layers that trp_resolve found. Define these first, beside what trp_records.glsl needs:
//   TRP_MASK(mask, joint)  reads a joint's weight in one of the animator's masks
//   TRP_POSE_SLOTS         how many joints' facings are kept at once, as a uint
//
// A mesh-space layer needs to know which way each joint's parent faces. So pose parents first, and give each joint a
// slot below TRP_POSE_SLOTS that nothing else takes until its children are done. The joint's own index will do.
#ifndef TRP_POSE_GLSL
#define TRP_POSE_GLSL

#include "trp_records.glsl"

// A joint's product of rotations from the root down: under a mesh-space layer, in it, and mixed.
struct trp_facings {
    vec4 below;
    vec4 layer;
    vec4 mixed;
};

TRP_PER_THREAD trp_facings trp_kept_facings[TRP_LAYERS * TRP_POSE_SLOTS];

float trp_layer_weight(trp_layer layer, uint joint)
{
    return layer.mask == 0u ? layer.weight : layer.weight * TRP_MASK(layer.mask, joint);
}

void trp_mix_in(inout trp_transform mixed, trp_sample next, uint joint)
{
    if (next.share > 0.0) {
        trp_transform sampled = trp_sample_joint(next.cursor, joint);
        if (next.share < 1.0)
            sampled = trp_transform_mix(mixed, sampled, next.share);
        mixed = sampled;
    }
}

float trp_scale_ratio(float pose, float reference)
{
    return reference == 0.0 ? 1.0 : pose / reference;
}

trp_transform trp_add_difference(trp_transform below, trp_transform pose, trp_transform reference, float weight)
{
    vec4 turn = trp_quat_mul(trp_quat_conjugate(reference.rotation), pose.rotation);
    vec3 ratio = vec3(trp_scale_ratio(pose.scale.x, reference.scale.x), trp_scale_ratio(pose.scale.y, reference.scale.y),
                      trp_scale_ratio(pose.scale.z, reference.scale.z));
    trp_transform sum;
    sum.rotation = trp_quat_mul(below.rotation, trp_quat_slerp(TRP_QUAT_IDENTITY, turn, weight));
    sum.translation = below.translation + (pose.translation - reference.translation) * weight;
    sum.scale = below.scale * mix(vec3(1.0, 1.0, 1.0), ratio, weight);
    return sum;
}

// The rotation, relative to its parent, that a mesh-space layer gives a joint.
vec4 trp_mix_facings(uint layer, uint parent_slot, uint slot, vec4 below, vec4 pose, float weight)
{
    trp_facings above;
    above.below = TRP_QUAT_IDENTITY;
    above.layer = TRP_QUAT_IDENTITY;
    above.mixed = TRP_QUAT_IDENTITY;
    if (parent_slot < TRP_POSE_SLOTS)
        above = trp_kept_facings[layer * TRP_POSE_SLOTS + parent_slot];
    trp_facings own;
    own.below = normalize(trp_quat_mul(above.below, below));
    own.layer = normalize(trp_quat_mul(above.layer, pose));
    own.mixed = trp_quat_slerp(own.below, own.layer, weight);
    trp_kept_facings[layer * TRP_POSE_SLOTS + slot] = own;
    return trp_quat_mul(trp_quat_conjugate(above.mixed), own.mixed);
}

// A joint relative to its parent. A root's parent_slot is any number from TRP_POSE_SLOTS up.
trp_transform trp_pose_joint(uint joint, uint parent_slot, uint slot)
{
    trp_transform local = trp_rest_joint(joint);
#pragma unroll
    for (uint index = 0u; index < TRP_LAYERS; index++) {
        trp_layer layer = trp_layers[index];
        float weight = trp_layer_weight(layer, joint);
        if (weight > 0.0 || (layer.blend == TRP_BLEND_MESH_SPACE && layer.weight > 0.0)) {
            trp_transform pose = local;
#pragma unroll
            for (uint i = 0u; i < TRP_SLOTS; i++)
                trp_mix_in(pose, trp_samples[index * TRP_SLOTS + i], joint);
            if (layer.blend == TRP_BLEND_ADDITIVE) {
                trp_transform reference = local;
                for (uint k = 0u; k < layer.slot_count; k++)
                    trp_mix_in(reference, trp_references[index * TRP_SLOTS + k], joint);
                local = trp_add_difference(local, pose, reference, weight);
            } else if (layer.blend == TRP_BLEND_MESH_SPACE) {
                local.rotation = trp_mix_facings(index, parent_slot, slot, local.rotation, pose.rotation, weight);
                local.translation = mix(local.translation, pose.translation, weight);
                local.scale = mix(local.scale, pose.scale, weight);
            } else if (weight < 1.0) {
                local = trp_transform_mix(local, pose, weight);
            } else {
                local = pose;
            }
        }
    }
    return local;
}

float trp_pose_morph(uint morph)
{
    float value = trp_sample_morph(trp_rest_cursor(), morph);
#pragma unroll
    for (uint index = 0u; index < TRP_LAYERS; index++) {
        trp_layer layer = trp_layers[index];
        bool additive = layer.blend == TRP_BLEND_ADDITIVE;
        float pose = 0.0;
#pragma unroll
        for (uint slot = 0u; slot < TRP_SLOTS; slot++) {
            uint i = index * TRP_SLOTS + slot;
            float sampled = trp_sample_morph(trp_samples[i].cursor, morph);
            if (additive)
                sampled -= trp_sample_morph(trp_references[i].cursor, morph);
            pose = mix(pose, sampled, trp_samples[i].share);
        }
        float weight = trp_layer_weight(layer, trp_morph_joint(morph));
        value = additive ? value + pose * weight : mix(value, pose, weight);
    }
    return value;
}

#endif
