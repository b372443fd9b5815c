#include "pose/pose.h"

#include "base/error.h"
#include "base/math3d.h"
#include "pose/reference.h"

trp_status trp_pose_create(const trp_asset *asset, const trp_pose_desc *desc, trp_pose **pose, trp_error *err)
{
    if (!asset || !pose)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a pose needs an asset and somewhere to go");
    trp_pose_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_pose_desc, &options, desc, err));
    if (options.kernel > TRP_KERNEL_REFERENCE)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "this processor lacks kernel %u", options.kernel);

    const trp_asset_info *info = &asset->info;
    trp_pose made = {.arena = trp_arena_make(options.allocator), .asset = asset};
    made.facings = TRP_NEW(&made.arena, trp_facings, info->joint_count);
    made.locals.joints = TRP_NEW(&made.arena, trp_transform_lanes, trp_group_count(info->joint_count));
    made.locals.morphs = TRP_NEW(&made.arena, float, trp_group_count(info->morph_count) * TRP_GROUP_LANES);
    made.model = TRP_NEW(&made.arena, trp_mat34, info->joint_count);
    made.palette = TRP_NEW(&made.arena, trp_mat34, info->palette_count);
    trp_pose *home = TRP_NEW(&made.arena, trp_pose, 1);
    if (!made.facings || !made.locals.joints || !made.locals.morphs || !made.model || !made.palette || !home) {
        trp_arena_free(&made.arena);
        return TRP_FAIL_MEMORY(err);
    }
    *home = made;
    trp_pose_follow(home, &(const trp_recipe){0});
    *pose = home;
    return TRP_OK;
}

void trp_pose_destroy(trp_pose *pose)
{
    if (!pose)
        return;
    trp_arena arena = pose->arena;
    trp_arena_free(&arena);
}

void trp_pose_follow(trp_pose *pose, const trp_recipe *recipe)
{
    trp_reference_evaluate(pose->asset, recipe, pose->facings, &pose->locals);
    trp_pose_changed(pose);
}

const trp_mat34 *trp_pose_model(trp_pose *pose)
{
    if (!pose)
        return NULL;
    for (uint32_t joint = 0; !pose->model_is_current && joint < pose->asset->info.joint_count; joint++) {
        const trp_transform transform = trp_lanes_transform(pose->locals.joints, joint);
        const trp_mat34 local = trp_mat34_from_transform(&transform);
        const uint32_t parent = pose->asset->joints[joint].parent;
        pose->model[joint] = parent == TRP_NONE ? local : trp_mat34_mul(&pose->model[parent], &local);
    }
    pose->model_is_current = true;
    return pose->model;
}

const trp_mat34 *trp_pose_palette(trp_pose *pose)
{
    if (!pose)
        return NULL;
    const trp_mat34 *model = trp_pose_model(pose);
    for (uint32_t i = 0; !pose->palette_is_current && i < pose->asset->info.palette_count; i++)
        pose->palette[i] =
            trp_mat34_mul(&model[pose->asset->bindings[i].joint], &pose->asset->bindings[i].inverse_bind);
    pose->palette_is_current = true;
    return pose->palette;
}

const float *trp_pose_morphs(const trp_pose *pose)
{
    return pose ? pose->locals.morphs : NULL;
}
