// Sampling and blending from the crowd's clips. Define TRP_RECORDS and TRP_POSE_SLOTS first, and perhaps TRP_FACINGS.
layout(std430, binding = BINDING_CLIPS) readonly restrict buffer clip_block
{
    uvec4 clips[];
};

#define TRP_CLIPS(cell) clips[cell]
#define TRP_CLIP_TABLE frame.clip_table
#define TRP_CLIP_MAPS (CLIP_MAPS != 0u)
#define TRP_MASK(mask, joint) uintBitsToFloat(trp_clips_word(frame.masks + (mask) * frame.mask_stride + (joint)))
#include "trp_pose.glsl"

// Such a layer needs every joint's parent to have been posed just as it is.
bool has_mesh_space_layer()
{
    bool found = false;
    for (uint i = 0u; i < TRP_LAYERS; i++)
        found = found || (trp_layers[i].blend == TRP_BLEND_MESH_SPACE && trp_layers[i].weight > 0.0);
    return found;
}

uint depth_of(uint joint)
{
    return extras[joint].z;
}

uint ancestor_at(uint joint, uint depth)
{
    while (depth_of(joint) > depth)
        joint = extras[joint].x;
    return joint;
}
