/* The hierarchy for eight characters at once, one to a lane. A joint must wait for its parent, but never for another
 * character, so here every lane does useful work and no product needs a shuffle. */
#ifndef TRP_POSE_KERNEL_WIDE_HIERARCHY_X8_H
#define TRP_POSE_KERNEL_WIDE_HIERARCHY_X8_H

#include "pose/kernel/wide/hierarchy.h"
#include "pose/kernel/wide/interleave.h"

/* One group's joints, each with a character to a lane. */
typedef struct packet_group {
    trp_transform_lanes joints[TRP_GROUP_LANES];
    float factors[TRP_GROUP_LANES][TRP_PACKET_SIZE]; /* each rotation's matrix_factor */
    /* Constants that all the characters share, a joint to a lane; NULL if they are in `joints`. */
    const float *shared_translations, *shared_scales;
    uint32_t scaled_lanes;
} packet_group;

TRP_VECTOR const float *shared_planes(const float *const planes[TRP_PACKET_SIZE])
{
    uintptr_t difference = 0;
    TRP_UNROLLED
    for (uint32_t i = 1; i < TRP_PACKET_SIZE; i++)
        difference |= (uintptr_t)planes[i] ^ (uintptr_t)planes[0];
    return difference == 0 ? planes[0] : NULL;
}

/* From a vector of joints for each character to a vector of characters for each joint. Translations and scales that
 * all the characters share are left where they are, and returned. */
TRP_VECTOR const float *turn_channel(const trp_working_pose *characters, size_t group, trp_channel kind,
                                     packet_group *turned)
{
    const float *planes[TRP_PACKET_SIZE];
    TRP_UNROLLED
    for (uint32_t i = 0; i < TRP_PACKET_SIZE; i++)
        planes[i] = characters[i].channels[group * TRP_JOINT_CHANNELS + kind];
    if (kind != TRP_CHANNEL_ROTATION && shared_planes(planes))
        return planes[0];

    const uint32_t float_count = (kind == TRP_CHANNEL_ROTATION ? 4U : 3U) * TRP_GROUP_LANES;
    TRP_UNROLLED
    for (uint32_t at = 0; at < float_count; at += 4) {
        trp_wf rows[4];
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++)
            rows[i] = trp_wf_load_halves(planes[i] + at, planes[i + 4] + at);
        trp_wf_transpose_halves(rows);
        TRP_UNROLLED
        for (uint32_t i = 0; i < 4; i++)
            store_plane(trp_lanes_channel(&turned->joints[at % TRP_GROUP_LANES + i], kind), at / TRP_GROUP_LANES,
                        rows[i]);
    }
    return NULL;
}

static TRP_NO_INLINE void turn_group(const trp_plan *plan, const trp_working_pose *characters,
                                     const trp_plan_group *group, packet_group *turned)
{
    turn_channel(characters, group->index, TRP_CHANNEL_ROTATION, turned);
    /* The divisions are slow to answer, so they are all started before any is needed. */
    TRP_VECTORISED
    for (uint32_t lane = 0; !SETTLES_EARLY && lane < TRP_GROUP_LANES; lane++)
        trp_wf_store(turned->factors[lane], matrix_factor(quat_load(turned->joints[lane].rotation[0])));
    turned->shared_translations = turn_channel(characters, group->index, TRP_CHANNEL_TRANSLATION, turned);
    turned->shared_scales = turn_channel(characters, group->index, TRP_CHANNEL_SCALE, turned);
    turned->scaled_lanes = scaled_lanes(plan, group, turned->shared_scales);
}

TRP_VECTOR wide_vec3 packet_vectors(const float *shared, size_t lane, const float *turned)
{
    if (!shared)
        return vec3_load(turned);
    return (wide_vec3){trp_wf_splat(shared[lane]), trp_wf_splat(shared[TRP_GROUP_LANES + lane]),
                       trp_wf_splat(shared[2 * TRP_GROUP_LANES + lane])};
}

TRP_VECTOR wide_mat34 packet_local_matrix(const packet_group *group, size_t lane)
{
    const trp_transform_lanes *joint = &group->joints[lane];
    wide_mat34 local = rotation_matrix(quat_load(joint->rotation[0]), group->factors[lane]);
    if (group->scaled_lanes >> lane & 1)
        scale_columns(&local, packet_vectors(group->shared_scales, lane, joint->scale[0]));
    set_translation(&local, packet_vectors(group->shared_translations, lane, joint->translation[0]));
    return local;
}

TRP_VECTOR void multiply_row(const float left[4][TRP_PACKET_SIZE], const wide_mat34 *right, trp_wf product[4])
{
    TRP_UNROLLED
    for (uint32_t k = 0; k < 3; k++) {
        const trp_wf element = trp_wf_load(left[k]);
        TRP_UNROLLED
        for (uint32_t c = 0; c < 4; c++) {
            if (k == 0 && c < 3)
                product[c] = trp_wf_mul(element, right->m[0][c]);
            else
                product[c] = trp_wf_madd(element, right->m[k][c], k == 0 ? trp_wf_load(left[3]) : product[c]);
        }
    }
}

TRP_VECTOR void write_packet_model(const trp_matrix_lanes *parent, const wide_mat34 *local, trp_matrix_lanes *model)
{
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        trp_wf product[4];
        multiply_row(parent->m[row], local, product);
        TRP_UNROLLED
        for (uint32_t c = 0; c < 4; c++)
            trp_wf_store(model->m[row][c], product[c]);
    }
}

TRP_VECTOR void write_packet_output(const trp_matrix_lanes *model, const trp_plan_output *output, trp_mat34 *first,
                                    size_t stride)
{
    const float(*m)[4] = output->offset.m;
    if (output->only_shifts) {
        const trp_wf zero = trp_wf_splat(0); /* see trp_plan_pair */
        const wide_vec3 shift = {trp_wf_splat(m[0][3]), trp_wf_splat(m[1][3]), trp_wf_splat(m[2][3])};
        TRP_UNROLLED
        for (uint32_t row = 0; row < 3; row++) {
            const wide_vec3 v = vec3_load(model->m[row][0]);
            trp_wf product[4] = {trp_wf_add(v.x, zero), trp_wf_add(v.y, zero), trp_wf_add(v.z, zero),
                                 vec3_dot_plus(v, shift, trp_wf_load(model->m[row][3]))};
            scatter(product, true, first->m[row], stride);
        }
        return;
    }
    wide_mat34 offset;
    TRP_UNROLLED
    for (uint32_t i = 0; i < 12; i++)
        offset.m[i / 4][i % 4] = trp_wf_splat(m[i / 4][i % 4]);
    TRP_UNROLLED
    for (uint32_t row = 0; row < 3; row++) {
        trp_wf product[4];
        multiply_row(model->m[row], &offset, product);
        scatter(product, true, first->m[row], stride);
    }
}

/* A large crowd's matrices are not in the cache, so the next packet's are fetched: four for each joint that is posed
 * and four for each output. Any faster, and the fetches would wait for each other. Returns where to go on from. */
TRP_VECTOR uintptr_t fetch_four_matrices(uintptr_t address)
{
    TRP_UNROLLED
    for (size_t at = 0; at < 4 * sizeof(trp_mat34); at += TRP_CACHE_LINE)
        TRP_PREFETCH_PAST(address, at);
    return address + 4 * sizeof(trp_mat34);
}

static TRP_NO_INLINE uintptr_t write_group_models(const packet_group *group, const trp_plan_step *step,
                                                  const trp_plan_step *end, trp_matrix_lanes *stack, uintptr_t ahead)
{
    do {
        ahead = fetch_four_matrices(ahead);
        const wide_mat34 local = packet_local_matrix(group, step->joint % TRP_GROUP_LANES);
        write_packet_model(&stack[step->parent_stack_index], &local, &stack[step->stack_index]);
    } while (++step != end);
    return ahead;
}

static TRP_NO_INLINE uintptr_t write_group_outputs(const trp_plan_output *output, const trp_plan_output *end,
                                                   const trp_matrix_lanes *stack, trp_mat34 *matrices, size_t stride,
                                                   uintptr_t ahead)
{
    for (; output != end; output++) {
        ahead = fetch_four_matrices(ahead);
        write_packet_output(&stack[output->stack_index], output, trp_matrix_at(matrices, output->first_byte), stride);
    }
    return ahead;
}

/* A group's outputs wait for its model matrices, and those for its turn. So that the processor has other work
 * meanwhile, the next group is turned in between. */
static void write_packet_matrices(const trp_plan *plan, const trp_workspace *workspace, trp_mat34 *matrices)
{
    const trp_plan_step *steps = plan->steps;
    const trp_plan_output *outputs = plan->outputs;
    const size_t stride = plan->output_count * sizeof *matrices;
    uintptr_t ahead = (uintptr_t)matrices + TRP_PACKET_SIZE * stride;
    _Alignas(TRP_CACHE_LINE) packet_group turned;
    if (plan->group_count != 0)
        turn_group(plan, workspace->characters, plan->groups, &turned);
    for (const trp_plan_group *group = plan->groups, *end = group + plan->group_count; group != end; group++) {
        ahead = write_group_models(&turned, steps, steps + group->step_count, workspace->packet_stack, ahead);
        if (group + 1 != end)
            turn_group(plan, workspace->characters, group + 1, &turned);
        steps += group->step_count;
        ahead = write_group_outputs(outputs, steps[-1].outputs_end, workspace->packet_stack, matrices, stride, ahead);
        outputs = steps[-1].outputs_end;
    }
}

#endif
