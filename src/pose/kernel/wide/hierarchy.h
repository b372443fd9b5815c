/* One character's hierarchy: local matrices eight joints at a time, then one product at a time, by rows.
 * It does the same arithmetic in the same order as hierarchy_x8.h, so a character gets the same bits from either. */
#ifndef TRP_POSE_KERNEL_WIDE_HIERARCHY_H
#define TRP_POSE_KERNEL_WIDE_HIERARCHY_H

#include "pose/kernel/wide/algebra.h"
#include "pose/kernel/workspace.h"

TRP_VECTOR bool is_unscaled(const trp_plan *plan, trp_plan_group group, const float *scales)
{
    return group.rests_unscaled && scales == plan->asset->rest_lanes[group.index].scale[0];
}

static void write_local_matrices(const trp_plan *plan, const trp_working_pose *pose, trp_matrix_lanes *matrices)
{
    /* The divisions are slow to answer, so they are all started first. Each waits where its matrices will go. */
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const size_t group = plan->groups[i].index;
        const wide_quat rotation = quat_load(pose->channels[group * TRP_JOINT_CHANNELS + TRP_CHANNEL_ROTATION]);
        trp_wf_store(matrices[group].m[0][0], matrix_factor(rotation));
    }
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const trp_plan_group group = plan->groups[i];
        const float *const *channels = &pose->channels[(size_t)group.index * TRP_JOINT_CHANNELS];
        const wide_quat rotation = quat_load(channels[TRP_CHANNEL_ROTATION]);
        wide_mat34 local = rotation_matrix(rotation, trp_wf_load(matrices[group.index].m[0][0]));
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

TRP_VECTOR matrix_rows child_of(spread_matrix parent, const trp_matrix_lanes *locals, size_t joint)
{
    /* Transposing the halves left each vector with one row of two joints, four lanes apart. */
    return spread_times(&parent, &locals[joint / TRP_GROUP_LANES].m[0][joint % 4][joint & 4], 4 * TRP_GROUP_LANES);
}

/* Gives the output after the last. */
TRP_VECTOR const trp_plan_output *write_outputs(const spread_matrix *model, const trp_plan_output *output,
                                                uint32_t count, trp_mat34 *matrices)
{
    for (; count != 0; count--, output++)
        rows_store(&matrices[output->index], spread_times(model, (const float *)&output->offset, 4));
    return output;
}

/* Each joint waits for its parent, so that wait sets the pace. Along a limb the parent stays in registers, and its
 * outputs are put off until its child's product is under way. */
static void write_character_matrices(const trp_plan *plan, const trp_workspace *workspace, const trp_working_pose *pose,
                                     trp_mat34 *matrices)
{
    const trp_matrix_lanes *locals = workspace->local_matrices;
    trp_mat34 *stack = workspace->stack;
    write_local_matrices(plan, pose, workspace->local_matrices);

    uint32_t held_stack_index = 0, held_outputs = 0;
    spread_matrix held = spread(rows_load(&stack[held_stack_index]));
    const trp_plan_output *output = plan->outputs;
    for (const trp_plan_step *step = plan->steps, *end = step + plan->step_count; step != end; step++) {
        const matrix_rows model =
            step->parent_stack_index == held_stack_index
                ? child_of(held, locals, step->joint)
                : child_of(spread(rows_load(&stack[step->parent_stack_index])), locals, step->joint);
        output = write_outputs(&held, output, held_outputs, matrices);
        held = spread(model);
        held_stack_index = step->stack_index;
        held_outputs = step->output_count;
        rows_store(&stack[held_stack_index], model);
    }
    write_outputs(&held, output, held_outputs, matrices);
}

#endif
