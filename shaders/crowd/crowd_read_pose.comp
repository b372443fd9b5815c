// Poses one character in model space, at posed index 0. job is the character, a walk, and how many steps and morphs.
#include "crowd_walk.glsl"

layout(local_size_x = 1) in;

void main()
{
    trp_resolve(job.x, uvec2(frame.now_low, frame.now_high));
    write_morphs(job.w, frame.model.posed_morphs);
    walk_joints(job.y, job.z, trp_mat34_identity(), 0u, false);
}
