/* One character's hierarchy: local matrices eight joints at a time, then one product at a time, by rows.
 * It does the same arithmetic in the same order as hierarchy_x8.h, so a character gets the same bits from either. */
#ifndef TRP_POSE_KERNEL_WIDE_HIERARCHY_H
#define TRP_POSE_KERNEL_WIDE_HIERARCHY_H

#include "pose/kernel/wide/algebra.h"
#include "pose/kernel/workspace.h"

/* A bit for each of the group's joints whose scale may not be 1. */
TRP_VECTOR uint32_t scaled_lanes(const trp_plan *plan, const trp_plan_group *group, const float *scales)
{
    return scales == plan->asset->rest_lanes[group->index].scale[0] ? group->scaled_lanes : UINT8_MAX;
}

static void write_local_matrices(const trp_plan *plan, const float *const *all_channels, trp_matrix_lanes *matrices)
{
    const trp_plan_group *end = plan->groups + plan->group_count;
    /* The divisions are slow to answer, so they are all started first. Each waits where its matrices will go. */
    for (uint32_t i = 0; !SETTLES_EARLY && i < plan->group_count; i++) {
        const size_t index = plan->groups[i].index;
        const wide_quat rotation = quat_load(all_channels[index * TRP_JOINT_CHANNELS + TRP_CHANNEL_ROTATION]);
        trp_wf_store(matrices[index].m[0][0], matrix_factor(rotation));
    }
    for (const trp_plan_group *group = plan->groups; group != end; group++) {
        const float *const *channels = &all_channels[(size_t)group->index * TRP_JOINT_CHANNELS];
        trp_matrix_lanes *eight = &matrices[group->index];
        wide_mat34 local = rotation_matrix(quat_load(channels[TRP_CHANNEL_ROTATION]), eight->m[0][0]);
        set_translation(&local, vec3_load(channels[TRP_CHANNEL_TRANSLATION]));
        if (scaled_lanes(plan, group, channels[TRP_CHANNEL_SCALE]) != 0)
            scale_columns(&local, vec3_load(channels[TRP_CHANNEL_SCALE]));
        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            trp_wf_transpose_halves(local.m[row]);
            TRP_UNROLLED
            for (uint32_t lane = 0; lane < 4; lane++)
                trp_wf_store(eight->m[row][lane], local.m[row][lane]);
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

TRP_VECTOR void write_output(spread_matrix model, const trp_plan_output *output, trp_mat34 *matrices)
{
    const trp_wf zeros = trp_wf_load_twice(output->zeros);
    model.translation = (matrix_rows){trp_wf_add(model.translation.top_two, zeros),
                                      trp_quad_add(model.translation.last, trp_wf_low(zeros))};
    rows_store(trp_output_place(output, matrices), spread_times(&model, (const float *)&output->offset, 4));
}

/* Each joint waits for its parent, so along a limb the parent stays in registers. */
static TRP_NO_INLINE void write_character_matrices(const trp_plan *plan, const trp_workspace *workspace,
                                                   const trp_working_pose *pose, trp_mat34 *matrices)
{
    write_local_matrices(plan, pose->channels, workspace->local_matrices);
    const float *locals = (const float *)workspace->local_matrices;
    trp_mat34 *stack = workspace->stack;
    spread_matrix held = spread(rows_load(&stack[0]));
    const trp_plan_output *output = plan->outputs;
    for (const trp_plan_step *step = plan->steps, *end = step + plan->step_count; step != end; step++) {
        if (!step->follows_parent)
            held = spread(rows_load(&stack[step->parent_stack_index]));
        const matrix_rows model = spread_times(&held, locals + step->local, 4 * TRP_GROUP_LANES);
        rows_store(&stack[step->stack_index], model);
        held = spread(model);
        for (const trp_plan_output *last = step->outputs_end; output != last; output++)
            write_output(held, output, matrices);
    }
}

#endif
