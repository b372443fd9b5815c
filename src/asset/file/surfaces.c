/* The sections for what is drawn: materials, meshes and their levels of detail. */
#include "asset/file/sections.h"
#include "base/math3d.h"

_Static_assert(sizeof(trp_map) == 32 && sizeof(trp_influences) == 24 && sizeof(trp_morph_delta) == 28,
               "stored as they lie in memory, so they must have no padding");

enum {
    MESH_PLAIN, /* only format 1 is written so */
    MESH_PACKED,
    MESH_CODINGS
};

static void archive_floats(trp_archive *archive, float *values, size_t count)
{
    trp_archive_bytes(archive, values, count * sizeof *values);
    trp_archive_require(archive, trp_all_finite(values, count), "a material's value is not finite");
}

static void archive_map(trp_archive *archive, trp_map *map, uint32_t texture_count)
{
    TRP_ARCHIVE_VALUE(archive, *map);
    trp_archive_require(archive,
                        (map->texture < texture_count || map->texture == TRP_NONE) &&
                            TRP_MAX(map->wrap_u, map->wrap_v) <= TRP_WRAP_MIRROR &&
                            trp_all_finite(map->uv_transform[0], 3) && trp_all_finite(map->uv_transform[1], 3),
                        "a material's map is wrong");
}

void trp_archive_materials(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->materials, asset->info.material_count);
    for (uint32_t i = 0; i < asset->info.material_count; i++) {
        trp_material *material = &asset->materials[i];
        trp_archive_string(archive, &material->name);
        archive_floats(archive, material->base_color, 4);
        archive_floats(archive, material->specular, 3);
        archive_floats(archive, &material->gloss, 1);
        archive_floats(archive, material->emissive, 3);
        archive_floats(archive, &material->normal_scale, 1);
        archive_floats(archive, &material->alpha_cutoff, 1);
        TRP_ARCHIVE_VALUE(archive, material->alpha_mode);
        TRP_ARCHIVE_VALUE(archive, material->double_sided);
        trp_archive_require(archive, material->alpha_mode <= TRP_ALPHA_BLEND, "a material has no known alpha mode");
        archive_map(archive, &material->base_color_map, asset->info.texture_count);
        archive_map(archive, &material->normal_map, asset->info.texture_count);
        archive_map(archive, &material->specular_map, asset->info.texture_count);
        archive_map(archive, &material->emissive_map, asset->info.texture_count);
    }
}

static bool triangles_are_sound(const trp_mesh *mesh)
{
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        if (mesh->indices[i] >= mesh->vertex_count)
            return false;
    }
    return mesh->index_count % 3 == 0 && mesh->index_count != 0;
}

static bool vertices_are_finite(const trp_mesh *mesh)
{
    const size_t count = mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        if (!trp_vec3_is_finite(mesh->positions[i]) || !trp_vec3_is_finite(mesh->normals[i]))
            return false;
    }
    return trp_all_finite(mesh->tangents, count * 4) && trp_all_finite(mesh->uvs, count * 2) &&
           (!mesh->dual_quaternion_shares || trp_all_finite(mesh->dual_quaternion_shares, count));
}

static bool influences_are_sound(const trp_mesh *mesh, uint32_t palette_count)
{
    for (size_t i = 0; i < (size_t)mesh->vertex_count * mesh->influence_sets; i++) {
        for (uint32_t k = 0; k < 4; k++) {
            const float weight = mesh->influences[i].weight[k];
            if (mesh->influences[i].palette_index[k] >= palette_count || !(weight >= 0 && weight <= 1))
                return false;
        }
    }
    return mesh->influence_sets != 0;
}

static bool morphs_are_sound(const trp_mesh *mesh, uint32_t morph_count)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (mesh->morph_starts[i] > mesh->morph_starts[i + 1])
            return false;
    }
    for (uint32_t i = 0; i < mesh->morph_starts[mesh->vertex_count]; i++) {
        const trp_morph_delta *delta = &mesh->morph_deltas[i];
        if (delta->morph >= morph_count || !trp_vec3_is_finite(delta->position) || !trp_vec3_is_finite(delta->normal))
            return false;
    }
    return true;
}

static void check_mesh(trp_archive *archive, const trp_mesh *mesh, const trp_asset_info *info)
{
    trp_archive_require(archive, mesh->joint < info->joint_count && mesh->material < info->material_count,
                        "a mesh has the wrong joint or material");
    trp_archive_require(archive, triangles_are_sound(mesh), "a mesh's triangles are wrong");
    trp_archive_require(archive, vertices_are_finite(mesh), "a vertex is not finite");
    trp_archive_require(archive, influences_are_sound(mesh, info->palette_count), "a vertex's weights are wrong");
    trp_archive_require(archive, !mesh->morph_starts || morphs_are_sound(mesh, info->morph_count),
                        "a mesh's morph targets are wrong");
}

static void archive_mesh(trp_archive *archive, trp_mesh *mesh, const trp_asset_info *info)
{
    trp_archive_string(archive, &mesh->name);
    TRP_ARCHIVE_VALUE(archive, mesh->flags);
    TRP_ARCHIVE_VALUE(archive, mesh->joint);
    TRP_ARCHIVE_VALUE(archive, mesh->material);
    TRP_ARCHIVE_VALUE(archive, mesh->vertex_count);
    TRP_ARCHIVE_VALUE(archive, mesh->index_count);
    TRP_ARCHIVE_VALUE(archive, mesh->influence_sets);

    /* Indices and influences repeat a great deal. The floats would gain little for their time. */
    uint32_t coding = trp_archive_loading(archive) ? MESH_PLAIN : MESH_PACKED;
    trp_archive_coding(archive, &coding, MESH_CODINGS, "mesh");
    const uint64_t count = mesh->vertex_count;
    if (coding == MESH_PACKED)
        trp_archive_packed(archive, &mesh->indices, 1, mesh->index_count);
    else
        TRP_ARCHIVE_ARRAY(archive, mesh->indices, mesh->index_count);
    TRP_ARCHIVE_ARRAY(archive, mesh->positions, count);
    TRP_ARCHIVE_ARRAY(archive, mesh->normals, count);
    TRP_ARCHIVE_ARRAY(archive, mesh->tangents, count * 4);
    TRP_ARCHIVE_ARRAY(archive, mesh->uvs, count * 2);
    TRP_ARCHIVE_OPTIONAL(archive, mesh->colors, count * 4);
    if (coding == MESH_PACKED)
        trp_archive_packed(archive, &mesh->influences, sizeof(trp_influences) / 4 * (uint64_t)mesh->influence_sets,
                           count);
    else
        TRP_ARCHIVE_ARRAY(archive, mesh->influences, count * mesh->influence_sets);
    TRP_ARCHIVE_OPTIONAL(archive, mesh->dual_quaternion_shares, count);
    TRP_ARCHIVE_OPTIONAL(archive, mesh->morph_starts, count + 1);
    if (mesh->morph_starts)
        TRP_ARCHIVE_ARRAY(archive, mesh->morph_deltas, mesh->morph_starts[count]);
    if (trp_archive_loading(archive) && trp_archive_ok(archive))
        check_mesh(archive, mesh, info);
}

void trp_archive_meshes(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->meshes, asset->info.mesh_count);
    for (uint32_t i = 0; i < asset->info.mesh_count; i++)
        archive_mesh(archive, &asset->meshes[i], &asset->info);
}

void trp_archive_levels(trp_archive *archive, trp_asset *asset)
{
    TRP_ARCHIVE_TABLE(archive, asset->lods, asset->lod_count);
    trp_archive_require(archive, asset->lod_count <= TRP_MAX_LODS, "there are too many levels of detail");
    for (uint32_t i = 0; i < asset->lod_count; i++) {
        trp_lod *level = &asset->lods[i];
        TRP_ARCHIVE_VALUE(archive, level->info.error_m);
        trp_archive_require(
            archive, isfinite(level->info.error_m) && level->info.error_m >= (i == 0 ? 0 : level[-1].info.error_m),
            "the levels of detail are out of order");
        TRP_ARCHIVE_TABLE(archive, level->parts, level->info.part_count);
        trp_archive_require(archive, level->info.part_count != 0, "a level of detail is empty");
        for (uint32_t p = 0; p < level->info.part_count; p++) {
            trp_lod_part *part = &level->parts[p];
            TRP_ARCHIVE_VALUE(archive, part->source_mesh);
            trp_archive_require(archive, part->source_mesh < asset->info.mesh_count, "a level has a part of no mesh");
            archive_mesh(archive, &part->mesh, &asset->info);
        }
    }
}
