#include "pose/adjust/inertia.h"

#include "asset/recipe.h"
#include "base/math3d.h"

enum {
    TURN,
    SHIFT,
    GROWTH,
    VECTORS_PER_JOINT
};

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia)
{
    const size_t count = (size_t)asset->info.joint_count * VECTORS_PER_JOINT + asset->info.morph_count;
    trp_vec3 *samples = TRP_NEW(arena, trp_vec3, count * TRP_GAP_SAMPLES);
    inertia->morphs_before = TRP_NEW(arena, float, asset->info.morph_count);
    inertia->morphs_after = TRP_NEW(arena, float, asset->info.morph_count);
    if (!samples || !inertia->morphs_before || !inertia->morphs_after)
        return false;
    for (uint32_t i = 0; i < TRP_GAP_SAMPLES; i++)
        inertia->samples[i] = samples + count * i;
    const uint32_t group_count = trp_group_count(asset->info.joint_count);
    return trp_working_pose_make(group_count, arena, &inertia->before) &&
           trp_working_pose_make(group_count, arena, &inertia->after);
}

static trp_quat rotation_of(trp_vec3 rotation_vector)
{
    return trp_quat_axis_angle(trp_vec3_normalize(rotation_vector), trp_vec3_length(rotation_vector));
}

void trp_inertia_sample(const trp_inertia *inertia, const trp_asset *asset, uint32_t sample)
{
    trp_vec3 *gaps = inertia->samples[sample];
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const uint32_t first = joint * VECTORS_PER_JOINT;
        const trp_transform from = trp_lanes_transform(inertia->before.own, joint);
        const trp_transform to = trp_lanes_transform(inertia->after.own, joint);
        /* The short way round at first, and then the same way, even if the gap grows past half a turn. */
        const trp_quat turn = trp_quat_mul(from.rotation, trp_quat_conjugate(to.rotation));
        const trp_vec3 way = sample ? inertia->samples[0][first + TURN] : (trp_vec3){0, 0, 0};
        const bool is_far_side = trp_vec3_dot(way, (trp_vec3){turn.x, turn.y, turn.z}) + 2 * turn.w < 0;
        gaps[first + TURN] = trp_rotation_vector(trp_quat_scale(turn, is_far_side ? -1 : 1));
        gaps[first + SHIFT] = trp_vec3_sub(from.translation, to.translation);
        gaps[first + GROWTH] = trp_vec3_sub(from.scale, to.scale);
    }
    for (uint32_t morph = 0; morph < asset->info.morph_count; morph++)
        gaps[asset->info.joint_count * VECTORS_PER_JOINT + morph].x =
            inertia->morphs_before[morph] - inertia->morphs_after[morph];
}

/* How much of the first gap and of its change in one step a moment has. */
typedef struct closing {
    float of_gap, of_step;
} closing;

static trp_vec3 gap_left(const trp_inertia *inertia, closing now, uint32_t index)
{
    const trp_vec3 first = trp_vec3_sub(inertia->samples[1][index], inertia->samples[0][index]);
    const trp_vec3 second = trp_vec3_sub(inertia->samples[2][index], inertia->samples[1][index]);
    const bool stepped = trp_vec3_length(first) > 4 * trp_vec3_length(second) + 1e-2F;
    return trp_vec3_add(trp_vec3_scale(inertia->samples[0][index], now.of_gap),
                        trp_vec3_scale(stepped ? second : first, now.of_step));
}

void trp_inertia_apply(const trp_inertia *inertia, float done, float steps, const trp_locals *locals)
{
    const trp_asset_info *info = &locals->asset->info;
    const float left = 1 - done, left_4 = left * left * left * left;
    const closing now = {trp_gap_left(done), left_4 * steps};
    for (uint32_t joint = 0; joint < info->joint_count; joint++) {
        const uint32_t first = joint * VECTORS_PER_JOINT;
        trp_transform local = trp_lanes_transform(locals->joints, joint);
        local.rotation = trp_quat_mul(rotation_of(gap_left(inertia, now, first + TURN)), local.rotation);
        local.translation = trp_vec3_add(local.translation, gap_left(inertia, now, first + SHIFT));
        local.scale = trp_vec3_add(local.scale, gap_left(inertia, now, first + GROWTH));
        trp_lanes_set_transform(locals->joints, joint, &local);
    }
    for (uint32_t morph = 0; morph < info->morph_count; morph++)
        locals->morphs[morph] += gap_left(inertia, now, info->joint_count * VECTORS_PER_JOINT + morph).x;
}
