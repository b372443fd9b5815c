#include "asset/skin_blocks.h"

#include <string.h>

#include "asset/asset.h"
#include "base/error.h"

/* Counts a mesh's block influences, and writes them too unless `influences` is NULL. `ends` has a zero for each of
 * the palette's matrices, and comes to hold one more than the place of its latest influence. */
static uint32_t list_influences(const trp_mesh *mesh, uint32_t *ends, uint32_t *starts, trp_block_influence *influences)
{
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const uint32_t block = vertex / TRP_BLOCK_VERTICES;
        const trp_influences *sets = &mesh->influences[(size_t)vertex * mesh->influence_sets];
        for (size_t i = 0; i < (size_t)mesh->influence_sets * 4; i++) {
            const uint32_t index = sets[i / 4].palette_index[i % 4];
            const float weight = sets[i / 4].weight[i % 4];
            if (weight == 0 && count != starts[block])
                continue;
            if (ends[index] <= starts[block])
                ends[index] = ++count;
            if (influences) {
                influences[ends[index] - 1].palette_index = index;
                influences[ends[index] - 1].weights[vertex % TRP_BLOCK_VERTICES] += weight;
            }
        }
        starts[block + 1] = count;
    }
    return count;
}

/* A counting sort. */
static bool index_morphs(const trp_mesh *mesh, trp_arena *arena, trp_morph_index *index)
{
    const uint32_t count = mesh->morph_starts ? mesh->morph_starts[mesh->vertex_count] : 0;
    if (count == 0)
        return true;
    uint32_t first = UINT32_MAX, last = 0;
    for (uint32_t i = 0; i < count; i++) {
        first = TRP_MIN(first, mesh->morph_deltas[i].morph);
        last = TRP_MAX(last, mesh->morph_deltas[i].morph);
    }
    uint32_t *starts = TRP_NEW(arena, uint32_t, (size_t)(last - first) + 3);
    uint32_t *vertices = TRP_NEW(arena, uint32_t, count);
    trp_vertex_delta *deltas = TRP_NEW(arena, trp_vertex_delta, (size_t)count + 1);
    if (!starts || !vertices || !deltas)
        return false;
    for (uint32_t i = 0; i < count; i++)
        starts[mesh->morph_deltas[i].morph - first + 2]++;
    for (uint32_t i = 0; i <= last - first; i++)
        starts[i + 2] += starts[i + 1];
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (uint32_t i = mesh->morph_starts[vertex]; i < mesh->morph_starts[vertex + 1]; i++) {
            const trp_morph_delta *delta = &mesh->morph_deltas[i];
            const uint32_t place = starts[delta->morph - first + 1]++;
            vertices[place] = vertex;
            deltas[place] = (trp_vertex_delta){delta->position, delta->normal};
        }
    }
    *index = (trp_morph_index){first, last - first + 1, starts, vertices, deltas};
    return true;
}

static void set_lane(float components[3][TRP_BLOCK_VERTICES], uint32_t lane, trp_vec3 value)
{
    components[0][lane] = value.x;
    components[1][lane] = value.y;
    components[2][lane] = value.z;
}

static bool turn_vertices(const trp_mesh *mesh, trp_arena *arena, trp_skin_blocks *blocks)
{
    trp_block_vertices *vertices = TRP_NEW(arena, trp_block_vertices, trp_group_count(mesh->vertex_count));
    if (!vertices)
        return false;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        set_lane(vertices[i / TRP_BLOCK_VERTICES].positions, i % TRP_BLOCK_VERTICES, mesh->positions[i]);
        set_lane(vertices[i / TRP_BLOCK_VERTICES].normals, i % TRP_BLOCK_VERTICES, mesh->normals[i]);
    }
    blocks->vertices = vertices;
    return index_morphs(mesh, arena, &blocks->morphs);
}

static bool weigh_blocks(trp_asset *asset, const trp_mesh *mesh, uint32_t *ends, trp_skin_blocks *blocks)
{
    const size_t ends_size = asset->info.palette_count * sizeof *ends;
    uint32_t *starts = TRP_NEW(&asset->arena, uint32_t, (size_t)mesh->vertex_count / TRP_BLOCK_VERTICES + 2);
    if (!starts)
        return false;
    const uint32_t count = list_influences(mesh, memset(ends, 0, ends_size), starts, NULL);
    trp_block_influence *influences = TRP_NEW(&asset->arena, trp_block_influence, count);
    if (!influences)
        return false;
    list_influences(mesh, memset(ends, 0, ends_size), starts, influences);
    blocks->starts = starts;
    blocks->influences = influences;
    return true;
}

trp_status trp_asset_finish_blocks(trp_asset *asset, trp_skin_blocks *blocks, trp_error *err)
{
    uint32_t *ends = trp_alloc(&asset->arena.allocator, asset->info.palette_count, sizeof *ends);
    bool made = ends != NULL;
    for (uint32_t i = 0; made && i < asset->info.mesh_count; i++)
        made = weigh_blocks(asset, &asset->meshes[i], ends, &blocks[i]);
    trp_free(&asset->arena.allocator, ends);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    asset->skin_blocks = blocks;
    return TRP_OK;
}

trp_status trp_asset_finish_meshes(trp_asset *asset, trp_error *err)
{
    trp_skin_blocks *blocks = TRP_NEW(&asset->arena, trp_skin_blocks, asset->info.mesh_count);
    bool made = blocks != NULL;
    for (uint32_t i = 0; made && i < asset->info.mesh_count; i++)
        made = turn_vertices(&asset->meshes[i], &asset->arena, &blocks[i]);
    return made ? trp_asset_finish_blocks(asset, blocks, err) : TRP_FAIL_MEMORY(err);
}
