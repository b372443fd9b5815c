// Poses a whole character in one thread, from the buffers of troupe/buffers.h. Define these first:
//   TRP_CLIPS(cell)        reads one uvec4 of the clip table
//   TRP_RECORDS(cell)      reads one uvec4 of a feed's records
//   TRP_MASK(mask, joint)  reads one float of its masks
//   TRP_PALETTE(cell)      one vec4 of a buffer of palettes, to be written
//   TRP_LAYERS, TRP_SLOTS  the animator's layer_count and slots_per_layer, as uints
//   TRP_POSE_SLOTS         at least the number of joints in the rig's longest chain, as a uint
// Then call trp_resolve, and after it trp_write_palette and trp_pose_morph.
#ifndef TRP_CHARACTER_GLSL
#define TRP_CHARACTER_GLSL

#include "trp_pose.glsl"

trp_mat34 trp_clips_matrix(uint cell)
{
    return trp_mat34_from_rows(uintBitsToFloat(TRP_CLIPS(cell)), uintBitsToFloat(TRP_CLIPS(cell + 1u)),
                               uintBitsToFloat(TRP_CLIPS(cell + 2u)));
}

// Writes three cells for each of the palette's matrices, from first_cell on. They include `placement`.
void trp_write_palette(uint first_cell, trp_mat34 placement)
{
    uint rig_cell = trp_clip_cell(trp_rest_clip() + 1u) + 3u * trp_joint_count();
    uvec4 rig = TRP_CLIPS(rig_cell); // joint count, matrix count, inverse binds, longest chain
    trp_mat34 ancestors[TRP_POSE_SLOTS + 1u];
    ancestors[0] = placement;
    for (uint joint = 0u; joint < rig.x; joint++) {
        uvec4 links = TRP_CLIPS(rig_cell + 1u + joint); // parent, depth, first matrix, matrix count
        uint depth = links.y;
        trp_transform local = trp_pose_joint(joint, depth == 0u ? TRP_POSE_SLOTS : depth - 1u, depth);
        trp_mat34 placed = trp_mat34_mul(ancestors[depth], trp_mat34_from_transform(local));
        ancestors[depth + 1u] = placed;
        for (uint index = links.z; index < links.z + links.w; index++) {
            trp_mat34 skinning = trp_mat34_mul(placed, trp_clips_matrix(rig.z + 3u * index));
            TRP_PALETTE(first_cell + 3u * index) = skinning.x;
            TRP_PALETTE(first_cell + 3u * index + 1u) = skinning.y;
            TRP_PALETTE(first_cell + 3u * index + 2u) = skinning.z;
        }
    }
}

#endif
