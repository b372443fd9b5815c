#include "bake/clip/key_pose.h"

#include "base/error.h"
#include "base/math3d.h"

trp_status trp_pose_key(const trp_asset *asset, const trp_clip *clip, uint32_t key, trp_arena *arena,
                        trp_key_pose *pose, trp_error *err)
{
    trp_mat34 *model = TRP_NEW(arena, trp_mat34, asset->info.joint_count);
    trp_mat34 *palette = TRP_NEW(arena, trp_mat34, asset->info.palette_count);
    if (!model || !palette)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const trp_joint *joint = &asset->joints[i];
        const trp_transform transform = clip ? trp_clip_joint_key(clip, key, i) : joint->rest;
        const trp_mat34 local = trp_mat34_from_transform(&transform);
        model[i] = joint->parent == TRP_NONE ? local : trp_mat34_mul(&model[joint->parent], &local);
    }
    for (uint32_t i = 0; i < asset->info.palette_count; i++)
        palette[i] = trp_mat34_mul(&model[asset->bindings[i].joint], &asset->bindings[i].inverse_bind);
    *pose = (trp_key_pose){model, palette};
    return TRP_OK;
}
