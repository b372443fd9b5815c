// Writes where the joint that each rider hangs from is in the world. It runs with the buffers of the crowd that carries
// them, and poses only that joint's ancestors and the modifiers' chain.
// job is the first rider, the page's first character and how many it has, and the carrier's number among the riders'.
#include "crowd_modify.glsl"
#include "crowd_placement.glsl"

layout(local_size_x = POSE_THREADS) in;

layout(std430, binding = BINDING_RIDERS) restrict buffer rider_block
{
    uvec4 rider_extras[];
};

void main()
{
    uint rider = job.x + gl_GlobalInvocationID.x;
    if (rider >= frame.rider_count || gl_GlobalInvocationID.x >= frame.batch_size)
        return;
    uvec4 link = rider_extras[frame.rider_links + rider];
    uint character = link.z - 1u - job.y, joint = link.w & 0xFFFFu;
    if (link.z == 0u || link.w >> 16u != job.w || character >= job.z)
        return;
    if (!trp_is_active(character) || has_empty_seat(character))
        return;

    trp_mat34 matrix = placement_of(character);
    begin_character(character, gl_GlobalInvocationID.x * frame.model.scratch_cells);
    bool is_modified = has_modified_joints();
    if (HAS_EXTRA(EXTRAS_MODIFIERS) && is_modified)
        modify_joints(matrix);
    for (uint depth = 0u; depth <= depth_of(joint); depth++) {
        trp_transform local = final_joint(is_modified, ancestor_at(joint, depth), depth == 0u ? TRP_POSE_SLOTS : 0u, 0u);
        matrix = trp_mat34_mul(matrix, trp_mat34_from_transform(local));
    }
    uint seat = frame.rider_seats + 3u * rider;
    rider_extras[seat] = floatBitsToUint(matrix.x);
    rider_extras[seat + 1u] = floatBitsToUint(matrix.y);
    rider_extras[seat + 2u] = floatBitsToUint(matrix.z);
}
