// Blends the layers that trp_resolve found. Define these first, beside what trp_records.glsl needs:
//   TRP_MASK(mask, joint)  reads a joint's weight in one of the animator's masks
//   TRP_POSE_SLOTS         how many joints' facings are kept at once, as a uint
//   TRP_FACINGS(cell)      optional: one of 3 * TRP_LAYERS * TRP_POSE_SLOTS uvec4 that this thread may read and write
//
// A mesh-space layer needs to know which way each joint's parent faces. So pose parents first, and give each joint a
// slot below TRP_POSE_SLOTS that nothing else takes until its children are done. The joint's own index will do.
#ifndef TRP_POSE_GLSL
#define TRP_POSE_GLSL

#include "trp_records.glsl"

#ifndef TRP_FACINGS
TRP_PER_THREAD uvec4 trp_facings[3u * TRP_LAYERS * TRP_POSE_SLOTS];
#define TRP_FACINGS(cell) trp_facings[cell]
#endif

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
    vec3 ratio = vec3(trp_scale_ratio(pose.scale.x, reference.scale.x),
                      trp_scale_ratio(pose.scale.y, reference.scale.y),
                      trp_scale_ratio(pose.scale.z, reference.scale.z));
    trp_transform sum;
    sum.rotation = trp_quat_mul(below.rotation, trp_quat_slerp(TRP_QUAT_IDENTITY, turn, weight));
    sum.translation = below.translation + (pose.translation - reference.translation) * weight;
    sum.scale = below.scale * mix(vec3(1.0, 1.0, 1.0), ratio, weight);
    return sum;
}

// The rotation, relative to its parent, that a mesh-space layer gives a joint. A facing is a joint's product of
// rotations from the root down, and three are kept: under the layer, in it, and mixed.
vec4 trp_mix_facings(uint layer, uint parent_slot, uint slot, vec4 below, vec4 pose, float weight)
{
    vec4 parent_mixed = TRP_QUAT_IDENTITY;
    if (parent_slot < TRP_POSE_SLOTS) {
        uint above = 3u * (layer * TRP_POSE_SLOTS + parent_slot);
        below = normalize(trp_quat_mul(uintBitsToFloat(TRP_FACINGS(above)), below));
        pose = normalize(trp_quat_mul(uintBitsToFloat(TRP_FACINGS(above + 1u)), pose));
        parent_mixed = uintBitsToFloat(TRP_FACINGS(above + 2u));
    }
    vec4 mixed = trp_quat_slerp(below, pose, weight);
    uint own = 3u * (layer * TRP_POSE_SLOTS + slot);
    TRP_FACINGS(own) = floatBitsToUint(below);
    TRP_FACINGS(own + 1u) = floatBitsToUint(pose);
    TRP_FACINGS(own + 2u) = floatBitsToUint(mixed);
    return trp_quat_mul(trp_quat_conjugate(parent_mixed), mixed);
}

// Picks without indexing, so that a compiler can keep the samples in registers without repeating their code.
trp_sample trp_sample_at(uint layer, uint slot)
{
    trp_sample picked = trp_samples[layer * TRP_SLOTS];
#pragma unroll
    for (uint i = 1u; i < TRP_SLOTS; i++) {
        if (i == slot)
            picked = trp_samples[layer * TRP_SLOTS + i];
    }
    return picked;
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
            for (uint i = 0u; i < layer.slot_count; i++)
                trp_mix_in(pose, trp_sample_at(index, i), joint);
            if (layer.blend == TRP_BLEND_ADDITIVE) {
                trp_transform reference = local;
                for (uint k = 0u; k < layer.slot_count; k++)
                    trp_mix_in(reference, trp_reference_sample(layer, k, trp_sample_at(index, k).share), joint);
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
        for (uint slot = 0u; slot < layer.slot_count; slot++) {
            trp_sample next = trp_sample_at(index, slot);
            float sampled = trp_sample_morph(next.cursor, morph);
            if (additive)
                sampled -= trp_sample_morph(trp_reference_sample(layer, slot, next.share).cursor, morph);
            pose = mix(pose, sampled, next.share);
        }
        float weight = trp_layer_weight(layer, ((trp_joint_count() + 7u) & ~7u) + morph); // a mask's morphs follow its joints
        value = additive ? value + pose * weight : mix(value, pose, weight);
    }
    return value;
}

#endif
