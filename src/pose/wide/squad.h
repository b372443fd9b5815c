/* The hierarchy for eight characters at once, one to a lane. A joint must wait for its parent, but never for another
 * character, so here every lane does useful work and no product needs a shuffle. */
#ifndef TRP_POSE_WIDE_SQUAD_H
#define TRP_POSE_WIDE_SQUAD_H

#include "pose/wide/hierarchy.h"

/* With fewer than eight characters, the spare lanes repeat the last. */
typedef struct squad {
    const float **channels[TRP_SQUAD_SIZE];
    trp_mat34 *matrices[TRP_SQUAD_SIZE];
} squad;

/* One group's joints, each with a character to a lane. */
typedef struct squad_group {
    trp_transform_lanes joints[TRP_GROUP_LANES];
    const trp_transform_lanes *rest; /* holds the translations if all the characters share them; otherwise NULL */
    bool scaled;
} squad_group;

TRP_VECTOR bool all_point_to(const squad *members, size_t channel, const float *planes)
{
    uintptr_t difference = 0;
    TRP_UNROLLED
    for (uint32_t i = 0; i < TRP_SQUAD_SIZE; i++)
        difference |= (uintptr_t)members->channels[i][channel] ^ (uintptr_t)planes;
    return difference == 0;
}

/* From a vector of joints for each character to a vector of characters for each joint. */
TRP_VECTOR void turn_channel(const squad *members, size_t group, trp_channel kind, squad_group *turned)
{
    const float *planes[TRP_SQUAD_SIZE];
    TRP_UNROLLED
    for (uint32_t i = 0; i < TRP_SQUAD_SIZE; i++)
        planes[i] = members->channels[i][group * TRP_JOINT_CHANNELS + kind];
    const uint32_t float_count = (kind == TRP_CHANNEL_ROTATION ? 4U : 3U) * TRP_GROUP_LANES;
    TRP_UNROLLED
    for (uint32_t at = 0; at < float_count; at += 4) {
        trp_wf rows[4];
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++)
            rows[i] = trp_wf_join(trp_quad_load(planes[i] + at), trp_quad_load(planes[i + 4] + at));
        trp_wf_transpose_halves(rows);
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++)
            store_plane(trp_lanes_channel(&turned->joints[at % TRP_GROUP_LANES + i], kind), at / TRP_GROUP_LANES,
                        rows[i]);
    }
}

static void turn_group(const trp_plan *plan, const squad *members, trp_plan_group group, squad_group *turned)
{
    const trp_transform_lanes *rest = &plan->asset->rest_lanes[group.index];
    const size_t first = (size_t)group.index * TRP_JOINT_CHANNELS;
    turned->rest = all_point_to(members, first + TRP_CHANNEL_TRANSLATION, rest->translation[0]) ? rest : NULL;
    turned->scaled = !group.rests_unscaled || !all_point_to(members, first + TRP_CHANNEL_SCALE, rest->scale[0]);
    turn_channel(members, group.index, TRP_CHANNEL_ROTATION, turned);
    if (!turned->rest)
        turn_channel(members, group.index, TRP_CHANNEL_TRANSLATION, turned);
    if (turned->scaled)
        turn_channel(members, group.index, TRP_CHANNEL_SCALE, turned);
}

TRP_VECTOR wide_mat34 squad_local_matrix(const squad_group *group, uint32_t lane)
{
    const trp_transform_lanes *joint = &group->joints[lane], *rest = group->rest;
    const wide_vec3 translation =
        rest ? (wide_vec3){trp_wf_splat(rest->translation[0][lane]), trp_wf_splat(rest->translation[1][lane]),
                           trp_wf_splat(rest->translation[2][lane])}
             : vec3_load(joint->translation[0]);
    wide_mat34 local = rigid_matrix(quat_load(joint->rotation[0]), translation);
    if (group->scaled)
        scale_columns(&local, vec3_load(joint->scale[0]));
    return local;
}

/* One element of a product, from a row of the left matrix and a column of the right. */
TRP_VECTOR trp_wf product_element(const trp_wf row[4], uint32_t column, wide_vec3 right)
{
    return vec3_dot_plus((wide_vec3){row[0], row[1], row[2]}, right, column == 3 ? row[3] : trp_wf_splat(0));
}

TRP_VECTOR void load_row(const trp_matrix_lanes *matrix, uint32_t row, trp_wf elements[4])
{
    TRP_UNROLLED
    for (uint32_t column = 0; column < 4; column++)
        elements[column] = trp_wf_load(matrix->m[row][column]);
}

TRP_VECTOR void write_squad_model(const trp_matrix_lanes *parent, const wide_mat34 *local, trp_matrix_lanes *model)
{
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        trp_wf above[4];
        load_row(parent, row, above);
        TRP_UNROLLED
        for (uint32_t c = 0; c < 4; c++) {
            const wide_vec3 column = {local->m[0][c], local->m[1][c], local->m[2][c]};
            trp_wf_store(model->m[row][c], product_element(above, c, column));
        }
    }
}

TRP_VECTOR void write_squad_output(const squad *members, const trp_matrix_lanes *model, const trp_plan_output *output)
{
    const size_t index = output->index;
    const bool has_offset = output->has_offset;
    const trp_mat34 *offset = &output->offset;
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        trp_wf left[4], result[4];
        load_row(model, row, left);
        TRP_UNROLLED
        for (uint32_t c = 0; c < 4; c++) {
            const wide_vec3 column = {trp_wf_splat(offset->m[0][c]), trp_wf_splat(offset->m[1][c]),
                                      trp_wf_splat(offset->m[2][c])};
            result[c] = has_offset ? product_element(left, c, column) : left[c];
        }
        trp_wf_transpose_halves(result);
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++) {
            trp_quad_store(members->matrices[i][index].m[row], trp_wf_low(result[i]));
            trp_quad_store(members->matrices[i + 4][index].m[row], trp_wf_high(result[i]));
        }
    }
}

static void write_squad_matrices(const trp_plan *plan, const trp_workspace *workspace, uint32_t count,
                                 trp_mat34 *matrices)
{
    squad members;
    for (uint32_t lane = 0; lane < TRP_SQUAD_SIZE; lane++) {
        const size_t character = TRP_MIN(lane, count - 1);
        members.channels[lane] = workspace->characters[character].channels;
        members.matrices[lane] = matrices + character * plan->output_count;
    }
    trp_matrix_lanes *slots = workspace->squad_slots;
    const trp_plan_step *step = plan->steps;
    const trp_plan_output *output = plan->outputs;
    for (uint32_t i = 0; i < plan->group_count; i++) {
        _Alignas(TRP_CACHE_LINE) squad_group group;
        turn_group(plan, &members, plan->groups[i], &group);
        for (const trp_plan_step *end = step + plan->groups[i].step_count; step != end; step++) {
            const wide_mat34 local = squad_local_matrix(&group, step->joint % TRP_GROUP_LANES);
            trp_matrix_lanes *model = &slots[step->slot];
            write_squad_model(&slots[step->parent_slot], &local, model);
            for (const trp_plan_output *last = output + step->output_count; output != last; output++)
                write_squad_output(&members, model, output);
        }
    }
}

#endif
