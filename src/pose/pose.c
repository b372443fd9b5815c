#include "pose/pose.h"

#include <math.h>

#include "asset/clip/view.h"
#include "base/desc.h"

static bool make_locals(trp_pose *pose, trp_transform_lanes *joints, trp_locals *locals, trp_clip *view)
{
    const trp_asset *asset = pose->asset;
    *locals =
        (trp_locals){asset, joints,
                     TRP_NEW(&pose->arena, float, (size_t)trp_group_count(asset->info.morph_count) * TRP_GROUP_LANES)};
    return joints && locals->morphs && trp_clip_view(asset, joints, locals->morphs, &pose->arena, view);
}

static bool make_arrays(trp_pose *pose)
{
    const trp_asset *asset = pose->asset;
    trp_arena *arena = &pose->arena;
    if (!trp_plan_make(asset, TRP_MATRICES_MODEL, 0, arena, &pose->model_plan) ||
        !trp_plan_make(asset, TRP_MATRICES_PALETTE, 0, arena, &pose->palette_plan))
        return false;
    if (!trp_workspace_make(&pose->model_plan, &pose->palette_plan, false, arena, &pose->workspace))
        return false;
    trp_transform_lanes *spare = TRP_NEW(arena, trp_transform_lanes, trp_group_count(asset->info.joint_count));
    pose->spare_model = TRP_NEW(arena, trp_mat34, asset->info.joint_count);
    pose->model = TRP_NEW(arena, trp_mat34, asset->info.joint_count);
    pose->palette = TRP_NEW(arena, trp_mat34, asset->info.palette_count);
    trp_legs_make(asset, &pose->legs);
    return make_locals(pose, pose->workspace.characters[0].own, &pose->locals, &pose->clip) &&
           make_locals(pose, spare, &pose->spare, &pose->spare_clip) && pose->spare_model && pose->model &&
           pose->palette && trp_inertia_make(asset, arena, &pose->inertia) &&
           trp_overrides_make(asset, arena, &pose->overrides) && trp_springs_make(asset, arena, &pose->springs);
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

trp_status trp_pose_sample(trp_pose *pose, uint32_t clip, double time_s, trp_error *err)
{
    if (!pose || !isfinite(time_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "sampling needs a pose and a finite time");
    TRP_TRY(trp_check_clip(pose->asset, clip, err));
    const trp_clip *sampled = &pose->asset->clips[clip];
    trp_recipe recipe;
    recipe.layer_count = 1;
    recipe.layers[0] =
        (trp_recipe_layer){.weight = 1,
                           .sample_count = 1,
                           .samples = {{sampled, .phase = trp_phase_at(time_s, sampled->info.duration_s), .mix = 1}}};
    trp_pose_follow(pose, &recipe);
    pose->overrides.state.is_evaluated = false;
    return TRP_OK;
}

const trp_mat34 *trp_pose_model(trp_pose *pose)
{
    if (!pose)
        return NULL;
    trp_overrides_finish(pose, false);
    if (!pose->model_is_current)
        pose->kernel->write_matrices(&pose->model_plan, &pose->workspace, 1, pose->model);
    pose->model_is_current = true;
    return pose->model;
}

const trp_mat34 *trp_pose_palette(trp_pose *pose)
{
    if (!pose)
        return NULL;
    trp_overrides_finish(pose, true);
    if (!pose->palette_is_current)
        pose->kernel->write_matrices(&pose->palette_plan, &pose->workspace, 1, pose->palette);
    pose->palette_is_current = true;
    return pose->palette;
}

const float *trp_pose_morphs(const trp_pose *pose)
{
    return pose ? pose->locals.morphs : NULL;
}
