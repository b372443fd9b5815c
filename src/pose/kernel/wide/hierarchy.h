/* One character's hierarchy: local matrices eight joints at a time, then products two at a time, by rows.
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

TRP_VECTOR void load_pair(const float *floats, const uint32_t starts[2], size_t row_stride, trp_wf rows[3])
{
    TRP_UNROLLED
    for (size_t row = 0; row < 3; row++)
        rows[row] = trp_wf_load_halves(floats + starts[0] + row * row_stride, floats + starts[1] + row * row_stride);
}

/* One row of each of two products. */
TRP_VECTOR trp_wf row_times(trp_wf row, const trp_wf right[3], trp_wf zeros)
{
    trp_wf sum = trp_wf_madd(trp_wf_spread(row, 0), right[0], trp_wf_with_last(zeros, row));
    sum = trp_wf_madd(trp_wf_spread(row, 1), right[1], sum);
    return trp_wf_madd(trp_wf_spread(row, 2), right[2], sum);
}

TRP_VECTOR void write_pair_outputs(const trp_wf models[3], const trp_plan_pair *pair, trp_mat34 *matrices)
{
    const trp_wf zeros = trp_wf_load(pair->zeros);
    const trp_wf offsets[3] = {trp_wf_load(pair->offsets.rows[0]), trp_wf_load(pair->offsets.rows[1]),
                               trp_wf_load(pair->offsets.rows[2])};
    trp_mat34 *first = trp_matrix_at(matrices, pair->first_bytes[0]),
              *second = trp_matrix_at(matrices, pair->first_bytes[1]);
    TRP_UNROLLED
    for (size_t row = 0; row < 3; row++) {
        const trp_wf product = row_times(models[row], offsets, zeros);
        trp_quad_store(first->m[row], trp_wf_low(product));
        trp_quad_store(second->m[row], trp_wf_high(product));
    }
}

/* Each joint waits for its parent, so along a limb the parent stays in registers. */
static TRP_NO_INLINE void write_character_matrices(const trp_plan *plan, const trp_workspace *workspace,
                                                   const trp_working_pose *pose, trp_mat34 *matrices)
{
    write_local_matrices(plan, pose->channels, workspace->local_matrices);
    const float *all_locals = (const float *)workspace->local_matrices,
                *all_models = (const float *)workspace->pair_models;
    const trp_wf nothing = trp_wf_splat(-0.0F); /* adding it changes no bit of any number */
    trp_matrix_pair *kept = workspace->pair_models + 1;
    trp_wf models[3] = {nothing, nothing, nothing}, locals[3];
    for (const trp_plan_pair *pair = plan->pairs, *end = pair + plan->pair_count; pair != end; pair++, kept++) {
        if (!pair->follows_parents)
            load_pair(all_models, pair->parents, TRP_GROUP_LANES, models);
        load_pair(all_locals, pair->locals, (size_t)4 * TRP_GROUP_LANES, locals);
        TRP_UNROLLED
        for (size_t row = 0; row < 3; row++) {
            models[row] = row_times(models[row], locals, nothing);
            trp_wf_store(kept->rows[row], models[row]);
        }
        write_pair_outputs(models, pair, matrices);
    }
}

#endif
