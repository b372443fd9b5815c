// Poses character job.x of the page in model space, at posed index 0, by the walk of level 0.
#include "crowd_placement.glsl"
#include "crowd_walk.glsl"

layout(local_size_x = 1) in;

void main()
{
    trp_mat34 world = trp_mat34_identity();
    if (HAS_EXTRA(EXTRAS_MODIFIERS))
        world = placement_of(job.x);
    pose_character(job.x, frame.model.levels[0], world, trp_mat34_identity(), 0u, false);
}
