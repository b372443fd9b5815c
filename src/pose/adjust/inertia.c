#include "pose/adjust/inertia.h"

#include "asset/recipe.h"
#include "base/math3d.h"

enum {
    TURN,
    SHIFT,
    GROWTH
};

bool trp_inertia_make(const trp_asset *asset, trp_arena *arena, trp_inertia *inertia)
{
    const size_t count = trp_item_count(asset);
    trp_gap *samples = TRP_NEW(arena, trp_gap, count * TRP_GAP_SAMPLES);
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

trp_gap trp_gap_between(const trp_locals *shown, const trp_locals *playing, uint32_t item, const trp_gap *earlier)
{
    const uint32_t joint_count = shown->asset->info.joint_count;
    if (item >= joint_count)
        return (trp_gap){.parts[SHIFT].x = shown->morphs[item - joint_count] - playing->morphs[item - joint_count]};
    const trp_transform from = trp_lanes_transform(shown->joints, item),
                        to = trp_lanes_transform(playing->joints, item);
    const trp_quat turn = trp_quat_mul(from.rotation, trp_quat_conjugate(to.rotation));
    const trp_vec3 way = earlier ? earlier->parts[TURN] : (trp_vec3){0, 0, 0};
    const bool is_far_side = trp_vec3_dot(way, (trp_vec3){turn.x, turn.y, turn.z}) + 2 * turn.w < 0;
    return (trp_gap){{[TURN] = trp_rotation_vector(trp_quat_scale(turn, is_far_side ? -1 : 1)),
                      [SHIFT] = trp_vec3_sub(from.translation, to.translation),
                      [GROWTH] = trp_vec3_sub(from.scale, to.scale)}};
}

void trp_gap_add(const trp_locals *locals, uint32_t item, const trp_gap *gap)
{
    const uint32_t joint_count = locals->asset->info.joint_count;
    if (item >= joint_count) {
        locals->morphs[item - joint_count] += gap->parts[SHIFT].x;
        return;
    }
    const trp_vec3 turn = gap->parts[TURN];
    trp_transform local = trp_lanes_transform(locals->joints, item);
    local.rotation = trp_quat_mul(trp_quat_axis_angle(trp_vec3_normalize(turn), trp_vec3_length(turn)), local.rotation);
    local.translation = trp_vec3_add(local.translation, gap->parts[SHIFT]);
    local.scale = trp_vec3_add(local.scale, gap->parts[GROWTH]);
    trp_lanes_set_transform(locals->joints, item, &local);
}

void trp_inertia_sample(const trp_inertia *inertia, const trp_asset *asset, uint32_t sample)
{
    const trp_locals before = {asset, inertia->before.own, inertia->morphs_before};
    const trp_locals after = {asset, inertia->after.own, inertia->morphs_after};
    for (uint32_t i = 0; i < trp_item_count(asset); i++)
        inertia->samples[sample][i] = trp_gap_between(&before, &after, i, sample ? &inertia->samples[0][i] : NULL);
}

void trp_inertia_apply(const trp_inertia *inertia, float done, float steps, const trp_locals *locals)
{
    const float of_gap = trp_gap_left(done), of_step = trp_gap_speed_left(done) * steps;
    for (uint32_t item = 0; item < trp_item_count(locals->asset); item++) {
        trp_gap left;
        for (uint32_t i = 0; i < TRP_GAP_PARTS; i++) {
            const trp_vec3 start = inertia->samples[0][item].parts[i], middle = inertia->samples[1][item].parts[i];
            const trp_vec3 first = trp_vec3_sub(middle, start);
            const trp_vec3 second = trp_vec3_sub(inertia->samples[2][item].parts[i], middle);
            const bool stepped = trp_vec3_length(first) > 4 * trp_vec3_length(second) + 1e-2F;
            left.parts[i] =
                trp_vec3_add(trp_vec3_scale(start, of_gap), trp_vec3_scale(stepped ? second : first, of_step));
        }
        trp_gap_add(locals, item, &left);
    }
}
