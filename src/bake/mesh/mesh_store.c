#include "bake/mesh/mesh_store.h"

#include <string.h>

#include <meshoptimizer.h>

static trp_status store_triangles(const trp_baker *baker, const trp_welded *welded, bool mirrored, trp_mesh *mesh)
{
    trp_asset *asset = baker->asset;
    uint32_t *indices = TRP_COPY(&asset->arena, uint32_t, welded->indices, mesh->index_count);
    if (!indices)
        return TRP_FAIL_MEMORY(baker->reader->err);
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

static trp_status store_surface(const trp_baker *baker, const trp_welded *welded, bool mirrored, trp_mesh *mesh)
{
    const size_t count = welded->vertex_count;
    bool colored = false, dual_quaternion = false;
    for (size_t i = 0; i < count; i++) {
        colored = colored || memcmp(welded->points[i].color, "\xFF\xFF\xFF\xFF", 4) != 0;
        dual_quaternion = dual_quaternion || welded->points[i].dual_quaternion_share > 0;
    }
    trp_arena *arena = &baker->asset->arena;
    trp_vec3 *positions = TRP_NEW(arena, trp_vec3, count), *normals = TRP_NEW(arena, trp_vec3, count);
    float *tangents = TRP_NEW(arena, float, count * 4), *uvs = TRP_NEW(arena, float, count * 2);
    uint8_t *colors = colored ? TRP_NEW(arena, uint8_t, count * 4) : NULL;
    float *shares = dual_quaternion ? TRP_NEW(arena, float, count) : NULL;
    if (!positions || !normals || !tangents || !uvs || (colored && !colors) || (dual_quaternion && !shares))
        return TRP_FAIL_MEMORY(baker->reader->err);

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

static trp_status store_influences(const trp_baker *baker, const trp_welded *welded, const trp_vertex_skin *skin,
                                   trp_mesh *mesh)
{
    const size_t sets = skin->influence_sets;
    trp_influences *influences = TRP_NEW(&baker->asset->arena, trp_influences, welded->vertex_count * sets);
    if (!influences)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (size_t i = 0; i < welded->vertex_count; i++)
        memcpy(&influences[i * sets], &skin->influences[welded->source_vertices[i] * sets], sets * sizeof *influences);
    mesh->influence_sets = skin->influence_sets;
    mesh->influences = influences;
    return TRP_OK;
}

static trp_status store_morphs(const trp_baker *baker, const trp_welded *welded, const trp_vertex_skin *skin,
                               trp_mesh *mesh)
{
    trp_reader *reader = baker->reader;
    uint32_t *starts = TRP_NEW(&baker->asset->arena, uint32_t, (size_t)welded->vertex_count + 1);
    if (!starts)
        return TRP_FAIL_MEMORY(reader->err);
    uint64_t total = 0;
    for (uint32_t i = 0; i < welded->vertex_count; i++) {
        total += skin->morph_starts[welded->source_vertices[i] + 1] - skin->morph_starts[welded->source_vertices[i]];
        starts[i + 1] = (uint32_t)total;
    }
    TRP_TRY(trp_reserve_decompressed(reader, total * sizeof(trp_morph_delta)));
    trp_morph_delta *deltas =
        total <= UINT32_MAX ? TRP_NEW(&baker->asset->arena, trp_morph_delta, (size_t)total) : NULL;
    if (!deltas)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < welded->vertex_count; i++)
        memcpy(&deltas[starts[i]], &skin->morph_deltas[skin->morph_starts[welded->source_vertices[i]]],
               (starts[i + 1] - starts[i]) * sizeof *deltas);
    mesh->morph_starts = starts;
    mesh->morph_deltas = deltas;
    return TRP_OK;
}

trp_status trp_store_mesh(const trp_baker *baker, const trp_welded *welded, const trp_vertex_skin *skin, bool mirrored,
                          trp_mesh *mesh)
{
    mesh->vertex_count = welded->vertex_count;
    mesh->index_count = welded->index_count;
    TRP_TRY(store_triangles(baker, welded, mirrored, mesh));
    TRP_TRY(store_surface(baker, welded, mirrored, mesh));
    TRP_TRY(store_influences(baker, welded, skin, mesh));
    return skin->morph_starts ? store_morphs(baker, welded, skin, mesh) : TRP_OK;
}
