#include "bake/lod/lod_mesh.h"

#include <string.h>

#include <meshoptimizer.h>

#include "bake/mesh/mesh_store.h"

static trp_influences heaviest_four(const trp_mesh *mesh, uint32_t vertex)
{
    trp_influences skin = mesh->influences[(size_t)vertex * mesh->influence_sets];
    const float total = skin.weight[0] + skin.weight[1] + skin.weight[2] + skin.weight[3];
    for (uint32_t i = 0; i < 4; i++)
        skin.weight[i] /= total;
    return skin;
}

trp_status trp_lod_mesh_whole(const trp_reader *reader, const trp_asset *asset, trp_lod_mesh *whole)
{
    uint64_t vertex_count = 0, index_count = 0;
    for (uint32_t i = 0; i < asset->info.mesh_count; i++) {
        vertex_count += asset->meshes[i].vertex_count;
        index_count += asset->meshes[i].index_count;
    }
    if (index_count > UINT32_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "there are too many triangles to make levels of detail");
    *whole = (trp_lod_mesh){.vertices = TRP_NEW(reader->scratch, trp_lod_mesh_vertex, (size_t)vertex_count),
                            .indices = TRP_NEW(reader->scratch, uint32_t, (size_t)index_count)};
    if (!whole->vertices || !whole->indices)
        return TRP_FAIL_MEMORY(reader->err);

    for (uint32_t i = 0; i < asset->info.mesh_count; i++) {
        const trp_mesh *mesh = &asset->meshes[i];
        for (uint32_t k = 0; k < mesh->index_count; k++)
            whole->indices[whole->index_count++] = whole->vertex_count + mesh->indices[k];
        for (uint32_t v = 0; v < mesh->vertex_count; v++)
            whole->vertices[whole->vertex_count++] =
                (trp_lod_mesh_vertex){i, v, mesh->positions[v], mesh->normals[v], heaviest_four(mesh, v)};
    }
    return TRP_OK;
}

trp_status trp_lod_mesh_subset(const trp_reader *reader, const trp_lod_mesh *from, const uint32_t *indices,
                               uint32_t index_count, trp_lod_mesh *subset)
{
    *subset = (trp_lod_mesh){
        .index_count = index_count,
        .vertices = TRP_NEW(reader->scratch, trp_lod_mesh_vertex, TRP_MIN(index_count, from->vertex_count)),
        .indices = TRP_COPY(reader->scratch, uint32_t, indices, index_count)};
    if (!subset->vertices || !subset->indices)
        return TRP_FAIL_MEMORY(reader->err);
    subset->vertex_count = (uint32_t)meshopt_optimizeVertexFetch(
        subset->vertices, subset->indices, index_count, from->vertices, from->vertex_count, sizeof *from->vertices);
    return TRP_OK;
}

trp_vec3 *trp_lod_mesh_positions(const trp_reader *reader, const trp_lod_mesh *lod, const trp_mat34 *palette)
{
    trp_vec3 *positions = TRP_NEW(reader->scratch, trp_vec3, lod->vertex_count);
    for (uint32_t i = 0; positions && i < lod->vertex_count; i++)
        positions[i] = trp_lod_mesh_position(palette, &lod->vertices[i]);
    return positions;
}

static uint8_t to_byte(float value)
{
    return (uint8_t)(trp_clamp(value, 0, 1) * 255 + 0.5F);
}

static trp_surface_point corner_point(const trp_mesh *mesh, const trp_lod_mesh *lod, uint32_t corner)
{
    const trp_lod_mesh_vertex *vertex = &lod->vertices[lod->indices[corner]];
    const size_t v = vertex->vertex;
    trp_surface_point point = {
        .position = vertex->position, .normal = vertex->normal, .color = {255, 255, 255, 255}, .skin_digest = v};
    if (lod->appearances) {
        const trp_corner_appearance *appearance = &lod->appearances[corner];
        point.normal = appearance->normal;
        point.color[0] = to_byte(appearance->color.x);
        point.color[1] = to_byte(appearance->color.y);
        point.color[2] = to_byte(appearance->color.z);
        return point;
    }
    memcpy(&point.tangent, &mesh->tangents[4 * v], sizeof point.tangent);
    point.handedness = mesh->tangents[4 * v + 3];
    memcpy(point.uv, &mesh->uvs[2 * v], sizeof point.uv);
    if (mesh->colors)
        memcpy(point.color, &mesh->colors[4 * v], sizeof point.color);
    if (mesh->dual_quaternion_shares)
        point.dual_quaternion_share = mesh->dual_quaternion_shares[v];
    return point;
}

static uint32_t mesh_of_triangle(const trp_lod_mesh *lod, uint32_t first_corner)
{
    return lod->vertices[lod->indices[first_corner]].mesh;
}

/* The part is the corners from `first` up to `end`. */
static trp_status store_part(const trp_baker *baker, const trp_lod_mesh *lod, uint32_t first, uint32_t end,
                             trp_lod_part *part)
{
    trp_arena *scratch = baker->reader->scratch;
    part->source_mesh = mesh_of_triangle(lod, first);
    const trp_mesh *source = &baker->asset->meshes[part->source_mesh];
    part->mesh = (trp_mesh){.name = source->name,
                            .flags = source->flags | (lod->appearances ? TRP_MESH_COLORS_BAKED : 0),
                            .joint = source->joint,
                            .material = source->material};

    trp_welded welded = {.index_count = end - first,
                         .points = TRP_NEW(scratch, trp_surface_point, end - first),
                         .source_vertices = TRP_NEW(scratch, uint32_t, end - first),
                         .indices = TRP_NEW(scratch, uint32_t, end - first)};
    trp_influences *influences = TRP_NEW(scratch, trp_influences, source->vertex_count);
    if (!welded.points || !welded.source_vertices || !welded.indices || !influences)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t i = 0; i < welded.index_count; i++) {
        const trp_lod_mesh_vertex *vertex = &lod->vertices[lod->indices[first + i]];
        welded.points[i] = corner_point(source, lod, first + i);
        welded.source_vertices[i] = vertex->vertex;
        influences[vertex->vertex] = vertex->skin;
    }
    trp_weld_corners(&welded);
    const trp_vertex_skin skin = {1, influences, source->morph_starts, source->morph_deltas};
    return trp_store_mesh(baker, &welded, &skin, false, &part->mesh);
}

/* Simplifying keeps triangles in order, so each mesh's are still together. */
static uint32_t end_of_part(const trp_lod_mesh *lod, uint32_t first)
{
    uint32_t end = first;
    while (end < lod->index_count && mesh_of_triangle(lod, end) == mesh_of_triangle(lod, first))
        end += 3;
    return end;
}

trp_status trp_store_lod_mesh(const trp_baker *baker, const trp_lod_mesh *lod, trp_lod *level)
{
    uint32_t count = 0;
    for (uint32_t first = 0; first < lod->index_count; first = end_of_part(lod, first))
        count++;
    level->parts = TRP_NEW(&baker->asset->arena, trp_lod_part, count);
    if (!level->parts)
        return TRP_FAIL_MEMORY(baker->reader->err);
    for (uint32_t first = 0; first < lod->index_count; first = end_of_part(lod, first))
        TRP_TRY(store_part(baker, lod, first, end_of_part(lod, first), &level->parts[level->info.part_count++]));
    return TRP_OK;
}
