/* One character's hierarchy: local matrices eight joints at a time, then products one matrix row to a quad.
 * It does the same arithmetic in the same order as squad.h, so a character gets the same bits from either. */
#ifndef TRP_POSE_WIDE_HIERARCHY_H
#define TRP_POSE_WIDE_HIERARCHY_H

#include "pose/wide/algebra.h"
#include "pose/workspace.h"

TRP_VECTOR bool is_unscaled(const trp_plan *plan, trp_plan_group group, const float *scales)
{
    return group.rests_unscaled && scales == plan->asset->rest_lanes[group.index].scale[0];
}

static void write_local_matrices(const trp_plan *plan, const trp_draft *pose, trp_mat34 *matrices)
{
    for (uint32_t i = 0; i < plan->group_count; i++) {
        const trp_plan_group group = plan->groups[i];
        const float *const *channels = &pose->channels[(size_t)group.index * TRP_JOINT_CHANNELS];
        wide_mat34 local =
            rigid_matrix(quat_load(channels[TRP_CHANNEL_ROTATION]), vec3_load(channels[TRP_CHANNEL_TRANSLATION]));
        if (!is_unscaled(plan, group, channels[TRP_CHANNEL_SCALE]))
            scale_columns(&local, vec3_load(channels[TRP_CHANNEL_SCALE]));

        trp_mat34 *eight = &matrices[(size_t)group.index * TRP_GROUP_LANES];
        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            trp_wf_transpose_halves(local.m[row]);
            TRP_UNROLLED
            for (uint32_t lane = 0; lane < 4; lane++) {
                trp_quad_store(eight[lane].m[row], trp_wf_low(local.m[row][lane]));
                trp_quad_store(eight[lane + 4].m[row], trp_wf_high(local.m[row][lane]));
            }
        }
    }
}

TRP_VECTOR trp_quad row_times(trp_quad row, const trp_quad matrix[3])
{
    trp_quad sum = trp_quad_madd(trp_quad_spread(row, 0), matrix[0], trp_quad_last_only(row));
    sum = trp_quad_madd(trp_quad_spread(row, 1), matrix[1], sum);
    return trp_quad_madd(trp_quad_spread(row, 2), matrix[2], sum);
}

TRP_VECTOR void load_rows(const trp_mat34 *matrix, trp_quad rows[3])
{
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++)
        rows[row] = trp_quad_load(matrix->m[row]);
}

static void write_character_matrices(const trp_plan *plan, const trp_workspace *workspace, const trp_draft *pose,
                                     trp_mat34 *matrices)
{
    const trp_mat34 *locals = workspace->local_matrices;
    trp_mat34 *slots = workspace->slots;
    write_local_matrices(plan, pose, workspace->local_matrices);

    const trp_plan_output *output = plan->outputs;
    for (const trp_plan_step *next = plan->steps, *end = next + plan->step_count; next != end; next++) {
        const trp_plan_step step = *next;
        trp_quad model[3], local[3];
        load_rows(&slots[step.parent_slot], model);
        load_rows(&locals[step.joint], local);
        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            model[row] = row_times(model[row], local);
            trp_quad_store(slots[step.slot].m[row], model[row]);
        }
        for (const trp_plan_output *last = output + step.output_count; output != last; output++) {
            trp_mat34 *result = &matrices[output->index];
            const bool has_offset = output->has_offset;
            trp_quad offset[3];
            load_rows(&output->offset, offset);
            TRP_UNROLLED
            for (uint32_t row = 0; row < 3; row++)
                trp_quad_store(result->m[row], has_offset ? row_times(model[row], offset) : model[row]);
        }
    }
}

#endif
