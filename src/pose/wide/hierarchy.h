/* One character's hierarchy: local matrices eight joints at a time, then one product at a time, by rows.
 * It does the same arithmetic in the same order as squad.h, so a character gets the same bits from either. */
#ifndef TRP_POSE_WIDE_HIERARCHY_H
#define TRP_POSE_WIDE_HIERARCHY_H

#include "pose/wide/algebra.h"
#include "pose/workspace.h"

TRP_VECTOR bool is_unscaled(const trp_plan *plan, trp_plan_group group, const float *scales)
{
    return group.rests_unscaled && scales == plan->asset->rest_lanes[group.index].scale[0];
}

static void write_local_matrices(const trp_plan *plan, const trp_draft *pose, trp_matrix_lanes *matrices)
{
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const trp_plan_group group = plan->groups[i];
        const float *const *channels = &pose->channels[(size_t)group.index * TRP_JOINT_CHANNELS];
        const wide_quat rotation = quat_load(channels[TRP_CHANNEL_ROTATION]);
        wide_mat34 local = rotation_matrix(rotation, matrix_factor(rotation));
        set_translation(&local, vec3_load(channels[TRP_CHANNEL_TRANSLATION]));
        if (!is_unscaled(plan, group, channels[TRP_CHANNEL_SCALE]))
            scale_columns(&local, vec3_load(channels[TRP_CHANNEL_SCALE]));

        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            trp_wf_transpose_halves(local.m[row]);
            TRP_UNROLLED
            for (uint32_t lane = 0; lane < 4; lane++)
                trp_wf_store(matrices[group.index].m[row][lane], local.m[row][lane]);
        }
    }
}

/* Transposing the halves left each vector with one row of two joints, four lanes apart. */
TRP_VECTOR const float *first_local_row(const trp_matrix_lanes *matrices, size_t joint)
{
    return &matrices[joint / TRP_GROUP_LANES].m[0][joint % 4][joint & 4];
}

/* A matrix made ready to be the left side of products: each element fills its row's quad. */
typedef struct spread_matrix {
    matrix_rows x, y, z, translation;
} spread_matrix;

TRP_VECTOR spread_matrix spread(matrix_rows m)
{
    return (spread_matrix){{trp_wf_spread(m.top_two, 0), trp_quad_spread(m.last, 0)},
                           {trp_wf_spread(m.top_two, 1), trp_quad_spread(m.last, 1)},
                           {trp_wf_spread(m.top_two, 2), trp_quad_spread(m.last, 2)},
                           {trp_wf_last_only(m.top_two), trp_quad_last_only(m.last)}};
}

TRP_VECTOR matrix_rows spread_times(const spread_matrix *left, const float *right, size_t row_stride)
{
    matrix_rows sum = rows_madd(left->x, trp_wf_load_twice(right), left->translation);
    sum = rows_madd(left->y, trp_wf_load_twice(right + row_stride), sum);
    return rows_madd(left->z, trp_wf_load_twice(right + 2 * row_stride), sum);
}

static void write_character_matrices(const trp_plan *plan, const trp_workspace *workspace, const trp_draft *pose,
                                     trp_mat34 *matrices)
{
    const trp_matrix_lanes *locals = workspace->local_matrices;
    trp_mat34 *slots = workspace->slots;
    write_local_matrices(plan, pose, workspace->local_matrices);

    /* Along a limb the parent is still in registers, and a trip through memory would double each joint's wait. */
    uint32_t held_slot = 0;
    spread_matrix held = spread(rows_load(&slots[held_slot]));
    const trp_plan_output *output = plan->outputs;
    for (const trp_plan_step *step = plan->steps, *end = step + plan->step_count; step != end; step++) {
        if (step->parent_slot != held_slot)
            held = spread(rows_load(&slots[step->parent_slot]));
        const matrix_rows model = spread_times(&held, first_local_row(locals, step->joint), 4 * TRP_GROUP_LANES);
        held = spread(model);
        held_slot = step->slot;
        rows_store(&slots[held_slot], model);
        for (uint32_t left = step->output_count; left != 0; left--, output++)
            rows_store(&matrices[output->index], spread_times(&held, (const float *)&output->offset, 4));
    }
}

#endif
