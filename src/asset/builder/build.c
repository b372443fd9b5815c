#include "asset/builder/builder.h"

#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"

/* The stride is the caller's struct_size, which may be another release's. */
#define COPY_ITEM(type, ours, items, index, err) copy_item(ours, sizeof(type), items, index, #type, err)
static trp_status copy_item(void *ours, size_t our_size, const void *items, uint32_t index, const char *type_name,
                            trp_error *err)
{
    uint32_t stride, own_size;
    memcpy(&stride, items, sizeof stride);
    const uint8_t *item = (const uint8_t *)items + (size_t)index * stride;
    memcpy(&own_size, item, sizeof own_size);
    if (own_size != stride)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "its struct_size is %u, and the first one's is %u", own_size, stride);
    return trp_desc_copy(ours, our_size, item, type_name, err);
}

static trp_status build_meshes(trp_builder *builder)
{
    trp_asset *asset = builder->asset;
    const uint32_t count = asset->info.mesh_count = asset->info.material_count = builder->desc.mesh_count;
    asset->meshes = TRP_NEW(&asset->arena, trp_mesh, count);
    asset->materials = TRP_NEW(&asset->arena, trp_material, count);
    asset->textures = TRP_NEW(&asset->arena, trp_texture, count);
    builder->images = TRP_NEW(&builder->scratch, const trp_image *, count);
    if (!asset->meshes || !asset->materials || !asset->textures || !builder->images)
        return TRP_FAIL_MEMORY(builder->err);
    for (uint32_t i = 0; i < count; i++) {
        trp_mesh_desc mesh;
        TRP_TRY(trp_blame(builder, COPY_ITEM(trp_mesh_desc, &mesh, builder->desc.meshes, i, builder->err), "mesh", i,
                          NULL));
        TRP_TRY(trp_blame(builder, trp_build_mesh(builder, &mesh, i), "mesh", i, mesh.name));
        TRP_TRY(trp_blame(builder, trp_build_material(builder, &mesh, i), "mesh", i, mesh.name));
    }
    return trp_asset_finish_meshes(asset, builder->err);
}

static trp_status measure(trp_builder *builder)
{
    trp_asset_info *info = &builder->asset->info;
    info->rest_min = (trp_vec3){INFINITY, INFINITY, INFINITY};
    info->rest_max = trp_vec3_scale(info->rest_min, -1);
    for (uint32_t i = 0; info->mesh_count == 0 && i < info->joint_count; i++) {
        info->rest_min = trp_vec3_min(info->rest_min, trp_mat34_column(&builder->rest.model[i], 3));
        info->rest_max = trp_vec3_max(info->rest_max, trp_mat34_column(&builder->rest.model[i], 3));
    }
    if (!trp_widen_rest_box(builder->asset, 0, &builder->scratch))
        return TRP_FAIL_MEMORY(builder->err);
    if (!isfinite(info->size_m))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "the model is too large to measure");
    info->max_error_m = trp_working_size(builder->asset) / TRP_SIZE_OVER_DEFAULT_ERROR;
    return TRP_OK;
}

static trp_status build_clips(trp_builder *builder)
{
    trp_asset *asset = builder->asset;
    asset->clips = TRP_NEW(&asset->arena, trp_clip, builder->desc.clip_count);
    if (!asset->clips)
        return TRP_FAIL_MEMORY(builder->err);
    asset->info.clip_count = builder->desc.clip_count;
    for (uint32_t i = 0; i < asset->info.clip_count; i++) {
        trp_clip_desc clip;
        TRP_TRY(
            trp_blame(builder, COPY_ITEM(trp_clip_desc, &clip, builder->desc.clips, i, builder->err), "clip", i, NULL));
        TRP_TRY(trp_blame(builder, trp_build_clip(builder, &clip, i), "clip", i, clip.name));
    }
    return TRP_OK;
}

static trp_status build(trp_builder *builder)
{
    const trp_build_desc *desc = &builder->desc;
    if ((desc->bone_count && !desc->bones) || (desc->clip_count && !desc->clips) || (desc->mesh_count && !desc->meshes))
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "bones, clips or meshes is NULL, and its count is not 0");
    if (desc->bone_count == 0 && desc->mesh_count == 0)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "an asset needs bones or meshes");
    if (desc->bone_count > TRP_MAX_JOINTS || desc->clip_count > TRP_MAX_CLIPS)
        return TRP_FAIL(builder->err, TRP_ERR_LIMIT, "an asset holds at most %d joints and %d clips", TRP_MAX_JOINTS,
                        TRP_MAX_CLIPS);
    builder->asset = trp_asset_create(desc->allocator);
    if (!builder->asset)
        return TRP_FAIL_MEMORY(builder->err);
    builder->asset->info.source_format = "built in code";
    builder->asset->info.source_axes = "+X +Y +Z";
    TRP_TRY(trp_build_joints(builder));
    TRP_TRY(build_meshes(builder));
    TRP_TRY(measure(builder));
    return build_clips(builder);
}

trp_status trp_asset_build(const trp_build_desc *desc, trp_asset **asset, trp_error *err)
{
    trp_builder builder = {.err = err};
    TRP_TRY(TRP_DESC_COPY(trp_build_desc, &builder.desc, desc, err));
    if (!asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_asset_build needs a place for the asset");
    builder.scratch = trp_arena_make(builder.desc.allocator);
    const trp_status status = build(&builder);
    trp_arena_free(&builder.scratch);
    if (status == TRP_OK)
        *asset = builder.asset;
    else
        trp_asset_destroy(builder.asset);
    return status;
}
