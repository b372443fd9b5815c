#include "pose/adjust/inertia.h"

#include <string.h>

#include "base/math3d.h"

enum {
    TURN,
    SHIFT,
    GROWTH,
    VECTORS_PER_JOINT
};

static uint32_t vector_count(const trp_inertia *inertia)
{
    return inertia->joint_count * VECTORS_PER_JOINT + inertia->morph_count;
}

static uint32_t group_count(const trp_inertia *inertia)
{
    return (inertia->joint_count + TRP_GROUP_LANES - 1) / TRP_GROUP_LANES;
}

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia)
{
    *inertia = (trp_inertia){.joint_count = asset->info.joint_count, .morph_count = asset->info.morph_count};
    const size_t count = vector_count(inertia);
    inertia->shown.joints = TRP_NEW(arena, trp_transform_lanes, group_count(inertia));
    inertia->shown.morphs = TRP_NEW(arena, float, inertia->morph_count);
    inertia->gaps = TRP_NEW(arena, trp_vec3, count * (2 + TRP_GAP_SAMPLES));
    if (!inertia->shown.joints || !inertia->shown.morphs || !inertia->gaps)
        return false;
    inertia->speeds = inertia->gaps + count;
    for (uint32_t i = 0; i < TRP_GAP_SAMPLES; i++)
        inertia->samples[i] = inertia->speeds + count * (i + 1);
    return true;
}

static trp_quat rotation_of(trp_vec3 rotation_vector)
{
    return trp_quat_axis_angle(trp_vec3_normalize(rotation_vector), trp_vec3_length(rotation_vector));
}

static trp_vec3 rotation_vector_of(trp_quat q)
{
    const trp_vec3 axis = {q.x, q.y, q.z};
    return trp_vec3_scale(trp_vec3_normalize(axis), 2 * atan2f(trp_vec3_length(axis), q.w));
}

/* How much of the first gap and of the first speed a moment has. */
typedef struct closing {
    float of_gap, of_speed;
} closing;

static trp_vec3 gap_left(const trp_inertia *inertia, closing now, uint32_t index)
{
    return trp_vec3_add(trp_vec3_scale(inertia->gaps[index], now.of_gap),
                        trp_vec3_scale(inertia->speeds[index], now.of_speed));
}

void trp_inertia_apply(const trp_inertia *inertia, float elapsed_s, const trp_locals *locals)
{
    if (elapsed_s >= inertia->duration_s)
        return;
    const float done = elapsed_s / inertia->duration_s, left = 1 - done, left_4 = left * left * left * left;
    const closing now = {left_4 * (1 + 4 * done), left_4 * elapsed_s};
    for (uint32_t joint = 0; joint < inertia->joint_count; joint++) {
        const uint32_t first = joint * VECTORS_PER_JOINT;
        trp_transform local = trp_lanes_transform(locals->joints, joint);
        local.rotation = trp_quat_mul(rotation_of(gap_left(inertia, now, first + TURN)), local.rotation);
        local.translation = trp_vec3_add(local.translation, gap_left(inertia, now, first + SHIFT));
        local.scale = trp_vec3_add(local.scale, gap_left(inertia, now, first + GROWTH));
        trp_lanes_set_transform(locals->joints, joint, &local);
    }
    for (uint32_t morph = 0; morph < inertia->morph_count; morph++)
        locals->morphs[morph] += gap_left(inertia, now, inertia->joint_count * VECTORS_PER_JOINT + morph).x;
}

void trp_inertia_sample_old(const trp_inertia *inertia, const trp_locals *locals)
{
    memcpy(inertia->shown.joints, locals->joints, group_count(inertia) * sizeof *locals->joints);
    memcpy(inertia->shown.morphs, locals->morphs, inertia->morph_count * sizeof *locals->morphs);
}

void trp_inertia_sample_new(const trp_inertia *inertia, uint32_t sample, const trp_locals *locals)
{
    trp_vec3 *gaps = inertia->samples[sample];
    for (uint32_t joint = 0; joint < inertia->joint_count; joint++) {
        const uint32_t first = joint * VECTORS_PER_JOINT;
        const trp_transform from = trp_lanes_transform(inertia->shown.joints, joint);
        const trp_transform to = trp_lanes_transform(locals->joints, joint);
        /* The short way round at first, and then the same way, even if the gap grows past half a turn. */
        const trp_quat way = sample ? rotation_of(inertia->samples[0][first + TURN]) : TRP_QUAT_IDENTITY;
        const trp_quat turn = trp_quat_mul(from.rotation, trp_quat_conjugate(to.rotation));
        gaps[first + TURN] = rotation_vector_of(trp_quat_align(turn, way));
        gaps[first + SHIFT] = trp_vec3_sub(from.translation, to.translation);
        gaps[first + GROWTH] = trp_vec3_sub(from.scale, to.scale);
    }
    for (uint32_t morph = 0; morph < inertia->morph_count; morph++)
        gaps[inertia->joint_count * VECTORS_PER_JOINT + morph].x = inertia->shown.morphs[morph] - locals->morphs[morph];
}

void trp_inertia_begin(trp_inertia *inertia, float late_s, float step_s, float duration_s)
{
    for (uint32_t i = 0; i < vector_count(inertia); i++) {
        const trp_vec3 first = trp_vec3_sub(inertia->samples[1][i], inertia->samples[0][i]);
        const trp_vec3 second = trp_vec3_sub(inertia->samples[2][i], inertia->samples[1][i]);
        const bool stepped = trp_vec3_length(first) > 4 * trp_vec3_length(second) + 1e-2F;
        inertia->speeds[i] = trp_vec3_scale(stepped ? second : first, 1 / step_s);
        inertia->gaps[i] = trp_vec3_sub(inertia->samples[0][i], trp_vec3_scale(inertia->speeds[i], late_s));
    }
    inertia->duration_s = duration_s;
}
