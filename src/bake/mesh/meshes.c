/* Bakes each mesh, and measures the model. */
#include <float.h>

#include "bake/clip/key_pose.h"
#include "bake/mesh/bone_mesh.h"
#include "bake/mesh/mesh_store.h"
#include "bake/mesh/palette.h"
#include "base/math3d.h"

typedef struct mesh_baker {
    trp_baker *baker;
    trp_key_pose rest;
} mesh_baker;

/* A mirrored node turns its triangles inside out, so they are stored the other way round. */
static bool is_mirrored(const mesh_baker *job, const trp_vertex_skin *skin, uint32_t vertex)
{
    const uint16_t heaviest = skin->influences[(size_t)vertex * skin->influence_sets].palette_index[0];
    return trp_mat34_determinant(&job->rest.palette[heaviest]) < 0;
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
    TRP_TRY(trp_keep_string(job->baker, trp_source_mesh_name(reader->source, source), &mesh->name));

    TRP_TRY(trp_store_mesh(job->baker, &welded, &skin, is_mirrored(job, &skin, source->indices[0]), mesh));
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
        const trp_vec3 moved = trp_mat34_point(&job->rest.palette[set->palette_index[i % 4]], morphed);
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

static trp_status measure(const mesh_baker *job)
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
        include_point(info, trp_mat34_column(&job->rest.model[asset->bindings[i].joint], 3));

    info->size_m = trp_vec3_distance(info->rest_min, info->rest_max);
    if (!isfinite(info->size_m))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the model is too large to measure: its transforms overflow");
    info->max_error_m = reader->desc->max_error_m > 0
                            ? reader->desc->max_error_m
                            : trp_working_size(job->baker->asset) / TRP_SIZE_OVER_DEFAULT_ERROR;
    return TRP_OK;
}

static trp_status add_bone_mesh(const mesh_baker *job)
{
    const uint32_t count = job->baker->asset->info.palette_count;
    uint32_t *entries = TRP_NEW(job->baker->reader->arena, uint32_t, count);
    if (!entries)
        return TRP_FAIL_MEMORY(job->baker->reader->err);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = i;
    trp_source_mesh bones;
    TRP_TRY(trp_make_bone_mesh(job->baker, job->rest.model, &bones));
    return bones.index_count != 0 ? add_mesh(job, &bones, entries, TRP_MESH_BONES) : TRP_OK;
}

trp_status trp_bake_meshes(trp_baker *baker)
{
    const trp_reader *reader = baker->reader;
    const trp_source *source = reader->source;
    trp_asset *asset = baker->asset;
    mesh_baker job = {.baker = baker};
    TRP_TRY(trp_pose_key(asset, NULL, 0, reader->arena, &job.rest, reader->err));
    for (uint32_t i = 0; i < asset->info.joint_count; i++) {
        if (!trp_mat34_is_finite(&job.rest.model[i]))
            return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the transforms down to '%s' overflow",
                            asset->joints[i].name);
    }
    uint32_t **palette_entries;
    TRP_TRY(trp_bake_palette(baker, job.rest.model, &palette_entries));
    TRP_TRY(trp_pose_key(asset, NULL, 0, reader->arena, &job.rest, reader->err)); /* now with a palette */

    asset->meshes = TRP_NEW(&asset->arena, trp_mesh, TRP_MAX(source->meshes.count, 1));
    if (!asset->meshes)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < source->meshes.count; i++) {
        trp_report_progress(reader, "baking meshes", (double)i / source->meshes.count);
        TRP_TRY(add_mesh(&job, &source->meshes.items[i], palette_entries[i], 0));
    }
    TRP_TRY(measure(&job));
    return trp_draws_as_bones(reader) ? add_bone_mesh(&job) : TRP_OK;
}
