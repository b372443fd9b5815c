/* Orders a level's triangles by material for the hardware, and cuts them into clusters for the compute rasteriser. */
#include <string.h>

#include "crowd/model/model_builder.h"

enum {
    PLANES = 3 /* of a cluster's vertices: positions, influences and extras */
};

/* All that decides where a vertex goes. Vertices that agree in it are skinned once. */
typedef struct skinned_point {
    trp_cell planes[PLANES];
} skinned_point;

typedef struct cluster_cutter {
    trp_model_builder *builder;
    TRP_LIST(trp_cell) clusters;
    uint32_t most_points, most_triangles;

    /* The cluster in hand. */
    skinned_point points[CLUSTER_VERTICES];
    uint32_t point_count;
    uint32_t first_triangle, triangle_count;
} cluster_cutter;

static trp_status close_cluster(cluster_cutter *cutter)
{
    trp_model_builder *builder = cutter->builder;
    if (cutter->triangle_count == 0)
        return TRP_OK;
    const uint32_t plane_count = builder->model->has_extras ? PLANES : PLANES - 1, count = cutter->point_count;
    uint32_t first = 0;
    TRP_TRY(trp_model_reserve(builder, plane_count * count, &first));
    for (uint32_t i = 0; i < plane_count * count; i++)
        builder->cells[first + i] = cutter->points[i % count].planes[i / count];

    trp_cell *cluster = TRP_PUSH(&builder->arena, &cutter->clusters);
    if (!cluster)
        return TRP_FAIL_MEMORY(builder->err);
    *cluster = (trp_cell){{first, count, cutter->first_triangle, cutter->triangle_count}};
    cutter->most_points = TRP_MAX(cutter->most_points, count);
    cutter->most_triangles = TRP_MAX(cutter->most_triangles, cutter->triangle_count);
    cutter->point_count = cutter->triangle_count = 0;
    return TRP_OK;
}

static bool same_point(const skinned_point *a, const skinned_point *b)
{
    for (uint32_t plane = 0; plane < PLANES; plane++) {
        if (memcmp(a->planes[plane].words, b->planes[plane].words, sizeof(trp_cell)) != 0)
            return false;
    }
    return true;
}

static uint32_t find_or_add_point(cluster_cutter *cutter, uint32_t vertex)
{
    const trp_cell *cells = &cutter->builder->cells[cutter->builder->model->layout.vertices + vertex * VERTEX_CELLS];
    const skinned_point point = {{cells[0], cells[1], {{cells[3].words[3]}}}};
    for (uint32_t i = cutter->point_count; i-- > 0;) {
        if (same_point(&cutter->points[i], &point))
            return i;
    }
    cutter->points[cutter->point_count] = point;
    return cutter->point_count++;
}

static trp_status add_to_cluster(cluster_cutter *cutter, uint32_t triangle, uint32_t material_flags)
{
    const trp_model_builder *builder = cutter->builder;
    const bool follows = triangle == cutter->first_triangle + cutter->triangle_count;
    if (!follows || cutter->point_count + 3 > CLUSTER_VERTICES || cutter->triangle_count == CLUSTER_TRIANGLES)
        TRP_TRY(close_cluster(cutter));
    if (cutter->triangle_count++ == 0)
        cutter->first_triangle = triangle;

    uint32_t word = material_flags & MATERIAL_DOUBLE_SIDED ? TRIANGLE_DOUBLE_SIDED : 0;
    for (uint32_t corner = 0; corner < 3; corner++)
        word |= find_or_add_point(cutter, *trp_model_word(builder, 3 * triangle + corner)) << 8 * corner;
    *trp_model_word(builder, builder->model->layout.triangles + triangle) = word;
    return TRP_OK;
}

static trp_status add_part(cluster_cutter *cutter, const trp_model_part *part, uint32_t first_triangle)
{
    const trp_mesh *mesh = part->mesh;
    for (uint32_t i = 0; i < mesh->index_count; i++)
        *trp_model_word(cutter->builder, 3 * first_triangle + i) = part->first_vertex + mesh->indices[i];

    /* The compute rasteriser reads no textures, so it cannot tell where a cut-out material has holes. */
    const uint32_t flags = cutter->builder->model->materials[part->material].flags;
    for (uint32_t i = 0; i < mesh->index_count / 3 && !(flags & MATERIAL_CUTOUT); i++)
        TRP_TRY(add_to_cluster(cutter, first_triangle + i, flags));
    return TRP_OK;
}

trp_status trp_build_triangles(trp_model_builder *builder, uint32_t level, uint32_t first_triangle)
{
    const trp_model_level *source = &builder->levels[level];
    struct trp_level_layout *layout = &builder->model->layout.levels[level];
    cluster_cutter cutter = {.builder = builder, .most_points = 1, .most_triangles = 1};
    TRP_TRY(trp_model_reserve(builder, builder->model->layout.material_count, &layout->ranges));

    uint32_t triangle = first_triangle;
    for (uint32_t material = 0; material < builder->model->layout.material_count; material++) {
        const uint32_t start = triangle;
        for (const trp_model_part *part = source->parts; part != source->parts + source->part_count; part++) {
            if (part->material != material)
                continue;
            TRP_TRY(add_part(&cutter, part, triangle));
            triangle += part->mesh->index_count / 3;
        }
        builder->cells[layout->ranges + material] = (trp_cell){{3 * (triangle - start), 3 * start}};
    }
    TRP_TRY(close_cluster(&cutter));

    TRP_TRY(trp_model_reserve(builder, cutter.clusters.count, &layout->clusters));
    for (uint32_t i = 0; i < cutter.clusters.count; i++)
        builder->cells[layout->clusters + i] = cutter.clusters.items[i];
    layout->cluster_count = cutter.clusters.count;
    layout->characters_per_group =
        TRP_MIN(TRP_MIN(RASTER_VERTICES / cutter.most_points, RASTER_TRIANGLES / cutter.most_triangles), LINE_THREADS);
    return TRP_OK;
}
