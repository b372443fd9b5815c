#include "asset/asset.h"

#include <string.h>

#include "base/error.h"
#include "base/math3d.h"
#include "base/utf8.h"

trp_asset *trp_asset_create(const trp_allocator *allocator)
{
    trp_asset *asset = trp_alloc(allocator, 1, sizeof *asset);
    if (asset) {
        asset->arena = trp_arena_make(allocator);
        asset->info.source_unit_m = 1;
        asset->info.source_format = "";
        asset->info.source_axes = "";
    }
    return asset;
}

void trp_asset_destroy(trp_asset *asset)
{
    if (!asset)
        return;
    for (uint32_t i = 0; i < asset->adopted_count; i++)
        trp_asset_destroy(asset->adopted[i]);
    const trp_allocator allocator = asset->arena.allocator;
    trp_arena_free(&asset->arena);
    trp_free(&allocator, asset);
}

/* Always an earlier joint, so one pass in index order can spread a mask down the tree. */
static uint32_t authored_parent(const trp_joint *joints, uint32_t index)
{
    if (joints[index].parent == TRP_NONE)
        return TRP_NONE;
    const trp_joint *parent = &joints[joints[index].parent];
    return parent->owner == joints[index].owner || parent->owner >= index ? parent->authored_parent : parent->owner;
}

trp_status trp_asset_finish_joints(trp_asset *asset, trp_error *err)
{
    const uint32_t count = asset->info.joint_count;
    asset->rest_lanes = TRP_NEW(&asset->arena, trp_transform_lanes, trp_group_count(count));
    if (!asset->rest_lanes)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < trp_group_count(count) * TRP_GROUP_LANES; i++) {
        const trp_transform rest = i < count ? asset->joints[i].rest : TRP_TRANSFORM_IDENTITY;
        trp_lanes_set_transform(asset->rest_lanes, i, &rest);
        for (uint32_t c = 0; c < 7; c++) {
            trp_transform_lanes *group = &asset->rest_lanes[i / TRP_GROUP_LANES];
            float *value = &(c < 4 ? group->rotation[c] : group->translation[c - 4])[i % TRP_GROUP_LANES];
            *value = trp_flush_tiny(*value);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        asset->joints[i].authored_parent = authored_parent(asset->joints, i);
    return TRP_OK;
}

trp_status trp_asset_add_warning(trp_asset *asset, const char *text, trp_error *err)
{
    const uint32_t count = asset->info.warning_count;
    const char **warnings = TRP_NEW(&asset->arena, const char *, (size_t)count + 1);
    const char *copy = trp_arena_string(&asset->arena, text, strlen(text));
    if (!warnings || !copy)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < count; i++)
        warnings[i] = asset->warnings[i];
    warnings[asset->info.warning_count++] = copy;
    asset->warnings = warnings;
    return TRP_OK;
}

trp_status trp_asset_copy_name(trp_asset *asset, const char *name, uint32_t index, const char **copy, trp_error *err)
{
    if (name && !trp_utf8_is_valid(name, strlen(name)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the name '%s' is not UTF-8", name);
    *copy = name ? trp_arena_string(&asset->arena, name, strlen(name)) : trp_arena_printf(&asset->arena, "#%u", index);
    return *copy ? TRP_OK : TRP_FAIL_MEMORY(err);
}

trp_status trp_check_clip(const trp_asset *asset, uint32_t clip, trp_error *err)
{
    if (!asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset is NULL");
    if (clip >= asset->info.clip_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no clip %u: the asset has %u", clip, asset->info.clip_count);
    return TRP_OK;
}

const trp_asset_info *trp_asset_get_info(const trp_asset *asset)
{
    return asset ? &asset->info : NULL;
}

const char *trp_asset_warning(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.warning_count ? asset->warnings[index] : NULL;
}

const trp_joint *trp_asset_joint(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.joint_count ? &asset->joints[index] : NULL;
}

const trp_skeleton *trp_asset_skeleton(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.skeleton_count ? &asset->skeletons[index] : NULL;
}

const trp_clip_info *trp_asset_clip(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.clip_count ? &asset->clips[index].info : NULL;
}

const trp_morph *trp_asset_morph(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.morph_count ? &asset->morphs[index] : NULL;
}

const trp_binding *trp_asset_binding(const trp_asset *asset, uint32_t palette_index)
{
    return asset && palette_index < asset->info.palette_count ? &asset->bindings[palette_index] : NULL;
}

const trp_mesh *trp_asset_mesh(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.mesh_count ? &asset->meshes[index] : NULL;
}

const trp_level *trp_asset_level(const trp_asset *asset, uint32_t level)
{
    return asset && level != 0 && level <= asset->lod_count ? &asset->lods[level - 1].info : NULL;
}

const trp_mesh *trp_asset_level_part(const trp_asset *asset, uint32_t level, uint32_t part, uint32_t *source_mesh)
{
    const trp_level *info = trp_asset_level(asset, level);
    if (!info || part >= info->part_count)
        return NULL;
    if (source_mesh)
        *source_mesh = asset->lods[level - 1].parts[part].source_mesh;
    return &asset->lods[level - 1].parts[part].mesh;
}

const trp_material *trp_asset_material(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.material_count ? &asset->materials[index] : NULL;
}

const trp_texture *trp_asset_texture(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.texture_count ? &asset->textures[index] : NULL;
}

static const char *name_at(const void *items, uint32_t index, size_t item_size)
{
    return *(const char *const *)(const void *)((const char *)items + index * item_size);
}

uint32_t trp_find_named(const void *items, uint32_t count, size_t item_size, const char *name)
{
    for (uint32_t i = 0; name && i < count; i++) {
        if (strcmp(name_at(items, i, item_size), name) == 0)
            return i;
    }
    return TRP_NONE;
}

uint32_t trp_find_counterpart(const void *items, uint32_t index, const void *others, uint32_t other_count,
                              size_t item_size)
{
    const char *name = name_at(items, index, item_size);
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < index; i++)
        earlier += strcmp(name_at(items, i, item_size), name) == 0;
    for (uint32_t i = 0; i < other_count; i++) {
        if (strcmp(name_at(others, i, item_size), name) == 0 && earlier-- == 0)
            return i;
    }
    return TRP_NONE;
}

uint32_t trp_asset_find_joint(const trp_asset *asset, const char *name)
{
    const uint32_t first = asset ? TRP_FIND_NAMED(asset->joints, asset->info.joint_count, name) : TRP_NONE;
    for (uint32_t i = first; first != TRP_NONE && i < asset->info.joint_count; i++) {
        if (asset->joints[i].kind == TRP_JOINT_BONE && strcmp(asset->joints[i].name, name) == 0)
            return i;
    }
    return first;
}

uint32_t trp_asset_find_skeleton(const trp_asset *asset, const char *name)
{
    return asset ? TRP_FIND_NAMED(asset->skeletons, asset->info.skeleton_count, name) : TRP_NONE;
}

uint32_t trp_asset_find_clip(const trp_asset *asset, const char *name)
{
    return asset ? TRP_FIND_NAMED(asset->clips, asset->info.clip_count, name) : TRP_NONE;
}

uint32_t trp_asset_find_layer(const trp_asset *asset, const char *name)
{
    return asset ? TRP_FIND_NAMED(asset->graph.layers, asset->graph.layer_count, name) : TRP_NONE;
}

uint32_t trp_asset_find_morph(const trp_asset *asset, const char *name)
{
    return asset ? TRP_FIND_NAMED(asset->morphs, asset->info.morph_count, name) : TRP_NONE;
}

uint32_t trp_asset_find_mesh(const trp_asset *asset, const char *name)
{
    if (!asset || !name)
        return TRP_NONE;
    uint32_t found = TRP_FIND_NAMED(asset->meshes, asset->info.mesh_count, name);
    for (uint32_t i = 0; found == TRP_NONE && i < asset->info.mesh_count; i++) {
        if (strcmp(asset->joints[asset->meshes[i].joint].name, name) == 0)
            found = i;
    }
    return found;
}

uint32_t trp_asset_find_texture(const trp_asset *asset, const char *name)
{
    return asset ? TRP_FIND_NAMED(asset->textures, asset->info.texture_count, name) : TRP_NONE;
}
