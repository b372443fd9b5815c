/* The evaluator's inner loops, once for each instruction set. */
#ifndef TRP_POSE_KERNEL_KERNEL_H
#define TRP_POSE_KERNEL_KERNEL_H

#include "asset/recipe.h"
#include "pose/kernel/workspace.h"
#include "pose/skin.h"

typedef struct trp_kernel_table {
    /* Samples and blends the plan's joints. */
    void (*blend_joints)(const trp_plan *plan, const trp_recipe *recipe, const trp_workspace *workspace,
                         const trp_working_pose *pose);

    /* Writes exactly the asset's morph_count weights. */
    void (*blend_morphs)(const trp_asset *asset, const trp_recipe *recipe, float *weights);

    /* Brings the plan's groups into the working pose's own memory, with rotations of unit length. NULL if blend_joints
     * does.
     */
    void (*settle)(const trp_plan *plan, const trp_working_pose *pose);

    /* Runs the hierarchy for the workspace's first `count` characters, at most a packet, and writes their outputs one
     * after the other. A character's result does not depend on count. */
    void (*write_matrices)(const trp_plan *plan, const trp_workspace *workspace, uint32_t count, trp_mat34 *matrices);

    void (*skin)(const trp_skin_job *job);
} trp_kernel_table;

extern const trp_kernel_table trp_reference_kernel, trp_plain_exact_kernel;
extern const trp_kernel_table trp_baseline_kernel, trp_baseline_exact_kernel; /* where TRP_HAS_VECTORS */
extern const trp_kernel_table trp_avx2_kernel, trp_avx2_exact_kernel;

/* Errors: TRP_ERR_UNSUPPORTED if this processor lacks it. */
trp_status trp_kernel_choose(trp_kernel kernel, const trp_kernel_table **table, trp_error *err);

#endif
