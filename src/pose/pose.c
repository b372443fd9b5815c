#include "pose/pose.h"

#include "base/desc.h"

static bool make_arrays(trp_pose *pose)
{
    const trp_asset *asset = pose->asset;
    trp_arena *arena = &pose->arena;
    if (!trp_plan_make(asset, TRP_MATRICES_MODEL, 0, arena, &pose->model_plan) ||
        !trp_plan_make(asset, TRP_MATRICES_PALETTE, 0, arena, &pose->palette_plan))
        return false;
    const uint32_t stack_size = TRP_MAX(pose->model_plan.stack_size, pose->palette_plan.stack_size);
    if (!trp_workspace_make(asset, stack_size, false, arena, &pose->workspace))
        return false;
    pose->locals =
        (trp_locals){asset, pose->workspace.characters[0].own, TRP_NEW(arena, float, asset->info.morph_count)};
    pose->model = TRP_NEW(arena, trp_mat34, asset->info.joint_count);
    pose->palette = TRP_NEW(arena, trp_mat34, asset->info.palette_count);
    return pose->locals.morphs && pose->model && pose->palette && trp_inertia_make(asset, arena, &pose->inertia);
}

trp_status trp_pose_create(const trp_asset *asset, const trp_pose_desc *desc, trp_pose **pose, trp_error *err)
{
    if (!asset || !pose)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a pose needs an asset and somewhere to go");
    trp_pose_desc options;
    TRP_TRY(TRP_DESC_COPY(trp_pose_desc, &options, desc, err));
    trp_pose made = {.arena = trp_arena_make(options.allocator), .asset = asset};
    TRP_TRY(trp_kernel_choose(options.kernel, &made.kernel, err));

    trp_pose *home = TRP_NEW(&made.arena, trp_pose, 1);
    if (!home || !make_arrays(&made)) {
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
    const trp_working_pose *working = &pose->workspace.characters[0];
    pose->kernel->blend_joints(&pose->model_plan, recipe, &pose->workspace, working);
    if (pose->kernel->settle)
        pose->kernel->settle(&pose->model_plan, working);
    pose->kernel->blend_morphs(pose->asset, recipe, pose->locals.morphs);
    trp_pose_changed(pose);
}

const trp_mat34 *trp_pose_model(trp_pose *pose)
{
    if (!pose)
        return NULL;
    if (!pose->model_is_current)
        pose->kernel->write_matrices(&pose->model_plan, &pose->workspace, 1, pose->model);
    pose->model_is_current = true;
    return pose->model;
}

const trp_mat34 *trp_pose_palette(trp_pose *pose)
{
    if (!pose)
        return NULL;
    if (!pose->palette_is_current)
        pose->kernel->write_matrices(&pose->palette_plan, &pose->workspace, 1, pose->palette);
    pose->palette_is_current = true;
    return pose->palette;
}

const float *trp_pose_morphs(const trp_pose *pose)
{
    return pose ? pose->locals.morphs : NULL;
}
