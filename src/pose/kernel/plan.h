/* Which joints to pose and which matrices to write, worked out once so that the kernels only follow lists. */
#ifndef TRP_POSE_KERNEL_PLAN_H
#define TRP_POSE_KERNEL_PLAN_H

#include <troupe/batch.h>

#include "asset/asset.h"

/* One matrix to write: a posed joint's model matrix times an offset. */
typedef struct trp_plan_output {
    trp_mat34 offset;
    uint32_t index;
} trp_plan_output;

/* One joint to pose. Its model matrix is kept on the stack only until its last child has read it, so that a whole
 * crowd's matrices stay in the cache. Stack index 0 holds the identity, for roots. */
typedef struct trp_plan_step {
    uint16_t joint;
    uint16_t stack_index, parent_stack_index;
    uint16_t output_count;
} trp_plan_step;

/* Eight neighbouring joints, of which at least one is posed. */
typedef struct trp_plan_group {
    uint16_t index;
    uint8_t step_count;
    bool rests_unscaled;
} trp_plan_group;

/* Steps are in order of joint, and outputs in order of step. */
typedef struct trp_plan {
    const trp_asset *asset;
    const trp_plan_group *groups;
    const trp_plan_step *steps;
    const trp_plan_output *outputs;
    uint32_t group_count, step_count, output_count, stack_size;
} trp_plan;

/* Poses only the joints that the matrices depend on, and at most joint_limit besides roots if that is not 0.
 * Returns false when memory runs out. */
bool trp_plan_make(const trp_asset *asset, trp_matrices matrices, uint32_t joint_limit, trp_arena *arena,
                   trp_plan *plan);

#endif
