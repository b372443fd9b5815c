#include "bake/lod/simplify.h"

#include <float.h>
#include <string.h>

#include <meshoptimizer.h>

enum {
    TWIN_SEARCH_TRIANGLES = 128
};

typedef struct place {
    trp_vec3 position;
    uint32_t mesh;
} place;

/* meshoptimizer joins vertices of equal position, and then locks them. Each mesh is moved by a few units in the last
 * place, so that meshes which touch stay apart. */
static void find_places(const trp_lod_mesh *lod, const trp_mat34 *rest_palette, place *places)
{
    for (uint32_t i = 0; i < lod->vertex_count; i++) {
        const trp_lod_mesh_vertex *vertex = &lod->vertices[i];
        const trp_vec3 position = trp_lod_mesh_position(rest_palette, vertex);
        places[i] = (place){trp_vec3_scale(position, 1 + 4 * FLT_EPSILON * (float)(vertex->mesh % 64)), vertex->mesh};
    }
}

static uint32_t drop_mixed_triangles(uint32_t *indices, uint32_t count, const place *places)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i += 3) {
        const uint32_t mesh = places[indices[i]].mesh;
        if (places[indices[i + 1]].mesh == mesh && places[indices[i + 2]].mesh == mesh) {
            memmove(&indices[kept], &indices[i], 3 * sizeof *indices);
            kept += 3;
        }
    }
    return kept;
}

/* Clustering may pick any vertex that it is shown, so it sees only the run of them that these triangles use. */
static uint32_t cluster(uint32_t *indices, uint32_t count, const place *places, uint32_t target)
{
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        lowest = TRP_MIN(lowest, indices[i]);
        highest = TRP_MAX(highest, indices[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        indices[i] -= lowest;
    const size_t left = meshopt_simplifySloppy(indices, indices, count, &places[lowest].position.x,
                                               highest - lowest + 1, sizeof *places, target, 1, NULL);
    for (size_t i = 0; i < left; i++)
        indices[i] += lowest;
    return (uint32_t)left;
}

/* Where edge collapses are stuck, on loose or non-manifold geometry, each mesh is clustered down to its share. */
static uint32_t cluster_each_mesh(uint32_t *indices, uint32_t count, const place *places, uint32_t target)
{
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && places[indices[end]].mesh == places[indices[first]].mesh)
            end += 3;
        const uint32_t left =
            cluster(&indices[first], end - first, places, (uint32_t)((uint64_t)(end - first) * target / count));
        memmove(&indices[kept], &indices[first], left * sizeof *indices);
        kept += left;
    }
    return kept;
}

static bool same_corners(const uint32_t *a, const uint32_t *b)
{
    for (uint32_t i = 0; i < 3; i++) {
        if (a[i] != b[0] && a[i] != b[1] && a[i] != b[2])
            return false;
    }
    return true;
}

/* A thin solid ends as triangles back to back. If both show from both sides they fight for depth, and one will do. */
static void drop_twin_triangles(const trp_asset *asset, trp_lod_mesh *lod)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < lod->index_count; i += 3) {
        bool twin = false;
        const uint32_t nearby = kept > 3 * TWIN_SEARCH_TRIANGLES ? kept - 3 * TWIN_SEARCH_TRIANGLES : 0;
        for (uint32_t k = nearby; k < kept && !twin && trp_is_double_sided(asset, lod, i); k += 3)
            twin = same_corners(&lod->indices[i], &lod->indices[k]);
        if (!twin) {
            memmove(&lod->indices[kept], &lod->indices[i], 3 * sizeof *lod->indices);
            kept += 3;
        }
    }
    lod->index_count = kept;
}

trp_status trp_simplify(const trp_baker *baker, const trp_lod_mesh *from, const trp_mat34 *rest_palette,
                        trp_seams seams, uint32_t index_count, trp_lod_mesh *simpler)
{
    const trp_reader *reader = baker->reader;
    place *places = TRP_NEW(reader->scratch, place, from->vertex_count);
    uint32_t *indices = TRP_COPY(reader->scratch, uint32_t, from->indices, from->index_count);
    if (!places || !indices)
        return TRP_FAIL_MEMORY(reader->err);
    find_places(from, rest_palette, places);

    uint32_t count = from->index_count;
    trp_lod_mesh joined;
    if (seams == TRP_IGNORE_SEAMS) {
        meshopt_generateShadowIndexBuffer(indices, indices, count, places, from->vertex_count, sizeof *places,
                                          sizeof *places);
        /* The vertices that this left unused would still count as seams. */
        TRP_TRY(trp_lod_mesh_subset(reader, from, indices, count, &joined));
        from = &joined;
        indices = joined.indices;
        find_places(from, rest_palette, places);
    }
    count = (uint32_t)meshopt_simplify(indices, indices, count, &places->position.x, from->vertex_count, sizeof *places,
                                       index_count, 1, 0, NULL);
    count = drop_mixed_triangles(indices, count, places);
    if (seams == TRP_IGNORE_SEAMS && count > index_count + index_count / 2)
        count = cluster_each_mesh(indices, count, places, index_count);

    TRP_TRY(trp_lod_mesh_subset(reader, from, indices, count, simpler));
    drop_twin_triangles(baker->asset, simpler);
    return TRP_OK;
}
