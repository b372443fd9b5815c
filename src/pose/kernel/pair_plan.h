/* A plan's joints in the order for a lone character, who fills a vector by posing two limbs side by side. */
#ifndef TRP_POSE_KERNEL_PAIR_PLAN_H
#define TRP_POSE_KERNEL_PAIR_PLAN_H

#include "pose/kernel/plan.h"

/* Two matrices. Each row has the first one's four floats and then the second's. */
typedef struct trp_matrix_pair {
    float rows[3][TRP_GROUP_LANES];
} trp_matrix_pair;

/* Two joints to pose, and an output to write for each. Pair i's model matrices are number i + 1 of the workspace's
 * pair_models, and number 0 is the identity, for roots. */
typedef struct trp_plan_pair {
    trp_matrix_pair offsets;
    /* Added to each output's rows. A packet skips the products by 0 and 1 of an offset that only shifts, and those
     * could change the sign of a zero. So there these are +0, which makes every zero +0. All others are -0. */
    float zeros[TRP_GROUP_LANES];
    uint32_t locals[2];      /* floats into the workspace's local_matrices, where each first row is */
    uint32_t parents[2];     /* floats into pair_models, likewise */
    uint32_t first_bytes[2]; /* among the character's matrices */
    bool follows_parents;    /* they are the pair before, in the same order */
} trp_plan_pair;

/* Gives a plan that has its steps and outputs its pairs. Returns false when memory runs out. */
bool trp_plan_pairs(trp_plan *plan, trp_arena *arena, trp_arena *scratch);

#endif
