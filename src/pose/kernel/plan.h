/* Which joints to pose and which matrices to write, worked out once so that the kernels only follow lists. */
#ifndef TRP_POSE_KERNEL_PLAN_H
#define TRP_POSE_KERNEL_PLAN_H

#include <troupe/batch.h>

#include "asset/asset.h"

/* One matrix to write: a posed joint's model matrix times an offset. */
typedef struct trp_plan_output {
    trp_mat34 offset;
    size_t first_byte; /* among a character's matrices */
    uint32_t stack_index;
    bool only_shifts; /* as for model matrices, and in many rigs' palettes */
} trp_plan_output;

/* One joint to pose. Its model matrix is kept on the stack only to the end of its last child's group, so that a whole
 * crowd's matrices stay in the cache. Stack index 0 holds the identity, for roots. */
typedef struct trp_plan_step {
    uint16_t joint;
    uint16_t stack_index, parent_stack_index;
    const trp_plan_output *outputs_end;
} trp_plan_step;

/* Eight neighbouring joints, of which at least one is posed. */
typedef struct trp_plan_group {
    uint16_t index;
    uint8_t step_count;
    uint8_t scaled_lanes; /* a bit for each joint whose scale at rest is not 1 */
} trp_plan_group;

/* Steps are in order of joint, and outputs in order of step. */
typedef struct trp_plan {
    const trp_asset *asset;
    const trp_plan_group *groups;
    const trp_plan_step *steps;
    const trp_plan_output *outputs;
    const struct trp_plan_pair *pairs; /* see pair_plan.h */
    uint32_t group_count, step_count, output_count, pair_count, stack_size;
} trp_plan;

static inline trp_mat34 *trp_matrix_at(trp_mat34 *matrices, size_t first_byte)
{
    return (trp_mat34 *)((uint8_t *)matrices + first_byte);
}

/* Poses only the joints that the matrices depend on, and at most joint_limit besides roots if that is not 0.
 * Returns false when memory runs out. */
bool trp_plan_make(const trp_asset *asset, trp_matrices matrices, uint32_t joint_limit, trp_arena *arena,
                   trp_plan *plan);

#endif
