/* Bakes each mesh, and measures the model. */
#include <float.h>
#include <string.h>

#include <meshoptimizer.h>

#include "bake/bone_mesh.h"
#include "bake/palette.h"
#include "bake/weld.h"
#include "base/math3d.h"

enum {
    SIZE_OVER_DEFAULT_ERROR = 4000
};

typedef struct mesh_baker {
    trp_baker *baker;
    const trp_mat34 *rest_palette;
} mesh_baker;

/* A mirrored node turns its triangles inside out, so they are stored the other way round. */
static bool is_mirrored(const mesh_baker *job, const trp_vertex_skin *skin, uint32_t vertex)
{
    const uint16_t heaviest = skin->influences[(size_t)vertex * skin->influence_sets].palette_index[0];
    return trp_mat34_determinant(&job->rest_palette[heaviest]) < 0;
}

static trp_status store_triangles(const mesh_baker *job, const trp_welded *welded, bool mirrored, trp_mesh *mesh)
{
    trp_asset *asset = job->baker->asset;
    uint32_t *indices = TRP_COPY(&asset->arena, uint32_t, welded->indices, mesh->index_count);
    if (!indices)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    for (uint32_t i = 0; mirrored && i < mesh->index_count; i += 3) {
        indices[i + 1] = welded->indices[i + 2];
        indices[i + 2] = welded->indices[i + 1];
    }
    /* Translucent triangles are drawn in the order that the artist gave them. */
    if (asset->materials[mesh->material].alpha_mode != TRP_ALPHA_BLEND)
        meshopt_optimizeVertexCache(indices, indices, mesh->index_count, mesh->vertex_count);
    mesh->indices = indices;
    return TRP_OK;
}

static trp_status store_surface(const mesh_baker *job, const trp_welded *welded, bool mirrored, trp_mesh *mesh)
{
    const size_t count = welded->vertex_count;
    bool colored = false, dual_quaternion = false;
    for (size_t i = 0; i < count; i++) {
        colored = colored || memcmp(welded->points[i].color, "\xFF\xFF\xFF\xFF", 4) != 0;
        dual_quaternion = dual_quaternion || welded->points[i].dual_quaternion_share > 0;
    }
    trp_arena *arena = &job->baker->asset->arena;
    trp_vec3 *positions = TRP_NEW(arena, trp_vec3, count), *normals = TRP_NEW(arena, trp_vec3, count);
    float *tangents = TRP_NEW(arena, float, count * 4), *uvs = TRP_NEW(arena, float, count * 2);
    uint8_t *colors = colored ? TRP_NEW(arena, uint8_t, count * 4) : NULL;
    float *shares = dual_quaternion ? TRP_NEW(arena, float, count) : NULL;
    if (!positions || !normals || !tangents || !uvs || (colored && !colors) || (dual_quaternion && !shares))
        return TRP_FAIL_MEMORY(job->baker->reader->err);

    for (size_t i = 0; i < count; i++) {
        const trp_surface_point *point = &welded->points[i];
        positions[i] = point->position;
        normals[i] = point->normal;
        memcpy(&tangents[4 * i], &point->tangent, sizeof point->tangent);
        tangents[4 * i + 3] = mirrored ? -point->handedness : point->handedness;
        memcpy(&uvs[2 * i], point->uv, sizeof point->uv);
        if (colors)
            memcpy(&colors[4 * i], point->color, sizeof point->color);
        if (shares)
            shares[i] = point->dual_quaternion_share;
    }
    mesh->positions = positions;
    mesh->normals = normals;
    mesh->tangents = tangents;
    mesh->uvs = uvs;
    mesh->colors = colors;
    mesh->dual_quaternion_shares = shares;
    return TRP_OK;
}

static trp_status store_influences(const mesh_baker *job, const trp_welded *welded, const trp_vertex_skin *skin,
                                   trp_mesh *mesh)
{
    const size_t sets = skin->influence_sets;
    trp_influences *influences = TRP_NEW(&job->baker->asset->arena, trp_influences, welded->vertex_count * sets);
    if (!influences)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    for (size_t i = 0; i < welded->vertex_count; i++)
        memcpy(&influences[i * sets], &skin->influences[welded->source_vertices[i] * sets], sets * sizeof *influences);
    mesh->influence_sets = skin->influence_sets;
    mesh->influences = influences;
    return TRP_OK;
}

static trp_status store_morphs(const mesh_baker *job, const trp_welded *welded, const trp_vertex_skin *skin,
                               trp_mesh *mesh)
{
    trp_reader *reader = job->baker->reader;
    uint32_t *starts = TRP_NEW(&job->baker->asset->arena, uint32_t, (size_t)welded->vertex_count + 1);
    if (!starts)
        return TRP_FAIL_MEMORY(reader->err);
    uint64_t total = 0;
    for (uint32_t i = 0; i < welded->vertex_count; i++) {
        total += skin->morph_starts[welded->source_vertices[i] + 1] - skin->morph_starts[welded->source_vertices[i]];
        starts[i + 1] = (uint32_t)total;
    }
    TRP_TRY(trp_reserve_decompressed(reader, total * sizeof(trp_morph_delta)));
    trp_morph_delta *deltas =
        total <= UINT32_MAX ? TRP_NEW(&job->baker->asset->arena, trp_morph_delta, (size_t)total) : NULL;
    if (!deltas)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < welded->vertex_count; i++)
        memcpy(&deltas[starts[i]], &skin->morph_deltas[skin->morph_starts[welded->source_vertices[i]]],
               (starts[i + 1] - starts[i]) * sizeof *deltas);
    mesh->morph_starts = starts;
    mesh->morph_deltas = deltas;
    return TRP_OK;
}

static trp_status add_mesh(const mesh_baker *job, const trp_source_mesh *source, const uint32_t *palette_entries,
                           uint32_t flags)
{
    trp_reader *reader = job->baker->reader;
    trp_asset *asset = job->baker->asset;
    trp_vertex_skin skin;
    trp_welded welded;
    TRP_TRY(trp_gather_vertex_skin(reader, source, palette_entries, &skin));
    TRP_TRY(trp_weld(reader, source, &skin, &welded));

    trp_mesh *mesh = &asset->meshes[asset->info.mesh_count++];
    mesh->flags = flags;
    mesh->joint = job->baker->joint_of_node[source->node];
    mesh->material = source->material == TRP_NONE ? asset->info.material_count - 1 : source->material;
    mesh->vertex_count = welded.vertex_count;
    mesh->index_count = source->index_count;
    TRP_TRY(trp_keep_string(job->baker, source->name ? source->name : asset->joints[mesh->joint].name, &mesh->name));

    const bool mirrored = is_mirrored(job, &skin, source->indices[0]);
    TRP_TRY(store_triangles(job, &welded, mirrored, mesh));
    TRP_TRY(store_surface(job, &welded, mirrored, mesh));
    TRP_TRY(store_influences(job, &welded, &skin, mesh));
    if (skin.morph_starts)
        TRP_TRY(store_morphs(job, &welded, &skin, mesh));
    trp_arena_free(reader->scratch);
    return TRP_OK;
}

static trp_vec3 rest_position(const mesh_baker *job, const trp_mesh *mesh, uint32_t vertex)
{
    trp_vec3 morphed = mesh->positions[vertex];
    for (uint32_t i = mesh->morph_starts ? mesh->morph_starts[vertex] : 0;
         mesh->morph_starts && i < mesh->morph_starts[vertex + 1]; i++) {
        const trp_morph_delta *delta = &mesh->morph_deltas[i];
        morphed =
            trp_vec3_add(morphed, trp_vec3_scale(delta->position, job->baker->asset->morphs[delta->morph].rest_weight));
    }
    trp_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < mesh->influence_sets * 4; i++) {
        const trp_influences *set = &mesh->influences[(size_t)vertex * mesh->influence_sets + i / 4];
        const trp_vec3 moved = trp_mat34_point(&job->rest_palette[set->palette_index[i % 4]], morphed);
        sum = trp_vec3_add(sum, trp_vec3_scale(moved, set->weight[i % 4]));
    }
    return sum;
}

static void include_point(trp_asset_info *info, trp_vec3 point)
{
    const trp_vec3 counted = trp_vec3_is_finite(point) ? point : (trp_vec3){INFINITY, 0, 0};
    info->rest_min = trp_vec3_min(info->rest_min, counted);
    info->rest_max = trp_vec3_max(info->rest_max, counted);
}

static trp_status measure(const mesh_baker *job, const trp_mat34 *rest_model)
{
    const trp_reader *reader = job->baker->reader;
    const trp_asset *asset = job->baker->asset;
    trp_asset_info *info = &job->baker->asset->info;
    if (info->palette_count != 0) {
        info->rest_min = (trp_vec3){FLT_MAX, FLT_MAX, FLT_MAX};
        info->rest_max = trp_vec3_scale(info->rest_min, -1);
    }
    for (uint32_t i = 0; i < info->mesh_count; i++) {
        for (uint32_t vertex = 0; vertex < asset->meshes[i].vertex_count; vertex++)
            include_point(info, rest_position(job, &asset->meshes[i], vertex));
    }
    for (uint32_t i = 0; info->mesh_count == 0 && i < info->palette_count; i++)
        include_point(info, trp_mat34_column(&rest_model[asset->bindings[i].joint], 3));

    info->size_m = trp_vec3_distance(info->rest_min, info->rest_max);
    if (!isfinite(info->size_m))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the model is too large to measure: its transforms overflow");
    info->max_error_m = reader->desc->max_error_m > 0 ? reader->desc->max_error_m
                                                      : trp_working_size(job->baker->asset) / SIZE_OVER_DEFAULT_ERROR;
    return TRP_OK;
}

static trp_status add_bone_mesh(const mesh_baker *job, const trp_mat34 *rest_model)
{
    const uint32_t count = job->baker->asset->info.palette_count;
    uint32_t *entries = TRP_NEW(job->baker->reader->arena, uint32_t, count);
    if (!entries)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = i;
    trp_source_mesh bones;
    TRP_TRY(trp_make_bone_mesh(job->baker, rest_model, &bones));
    return bones.index_count != 0 ? add_mesh(job, &bones, entries, TRP_MESH_BONES) : TRP_OK;
}

static trp_status pose_at_rest(const trp_baker *baker, trp_mat34 **rest_model)
{
    const trp_asset *asset = baker->asset;
    trp_mat34 *model = TRP_NEW(baker->reader->arena, trp_mat34, asset->info.joint_count);
    if (!model)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        const trp_joint *joint = &asset->joints[i];
        const trp_mat34 local = trp_mat34_from_transform(&joint->rest);
        model[i] = joint->parent == TRP_NONE ? local : trp_mat34_mul(&model[joint->parent], &local);
        if (!trp_mat34_is_finite(&model[i]))
            return TRP_FAIL(baker->reader->err, TRP_ERR_CORRUPT, "the transforms down to '%s' overflow", joint->name);
    }
    *rest_model = model;
    return TRP_OK;
}

trp_status trp_bake_meshes(trp_baker *baker)
{
    const trp_reader *reader = baker->reader;
    const trp_source *source = reader->source;
    trp_asset *asset = baker->asset;
    trp_mat34 *rest_model;
    uint32_t **palette_entries;
    TRP_TRY(pose_at_rest(baker, &rest_model));
    TRP_TRY(trp_bake_palette(baker, rest_model, &palette_entries));

    trp_mat34 *rest_palette = TRP_NEW(reader->arena, trp_mat34, asset->info.palette_count);
    asset->meshes = TRP_NEW(&asset->arena, trp_mesh, TRP_MAX(source->meshes.count, 1));
    if (!rest_palette || !asset->meshes)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < asset->info.palette_count; i++)
        rest_palette[i] = trp_mat34_mul(&rest_model[asset->bindings[i].joint], &asset->bindings[i].inverse_bind);

    const mesh_baker job = {baker, rest_palette};
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        trp_report_progress(reader, "meshes", (double)i / source->meshes.count);
        TRP_TRY(add_mesh(&job, &source->meshes.items[i], palette_entries[i], 0));
    }
    TRP_TRY(measure(&job, rest_model));
    return trp_draws_as_bones(reader) ? add_bone_mesh(&job, rest_model) : TRP_OK;
}
