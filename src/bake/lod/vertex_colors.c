#include "bake/lod/vertex_colors.h"

/* Sums over the pixels that show a corner. */
typedef struct appearance_sum {
    trp_corner_appearance appearance;
    float weight;
} appearance_sum;

typedef struct color_baker {
    const trp_far_material *materials;
    trp_lod_mesh *lod;
    trp_render *render;
    appearance_sum *sums;
    bool *mesh_kept;
} color_baker;

static void add_appearance(appearance_sum *sum, const trp_corner_appearance *appearance, float weight)
{
    sum->appearance.color = trp_vec3_add(sum->appearance.color, trp_vec3_scale(appearance->color, weight));
    sum->appearance.normal = trp_vec3_add(sum->appearance.normal, trp_vec3_scale(appearance->normal, weight));
    sum->weight += weight;
}

static void add_pixel(const color_baker *job, const trp_reference_view *reference, uint32_t pixel)
{
    const trp_lod_mesh *lod = job->lod;
    const uint32_t corner = job->render->first_corner[pixel], seen = reference->mesh[pixel];
    if (corner == TRP_NONE || seen == TRP_NONE)
        return;
    /* Another mesh's colours stay its own, since the game may hide it, unless this level has nothing left of it. */
    if (seen != lod->vertices[lod->indices[corner]].mesh && job->mesh_kept[seen])
        return;
    float shares[3];
    trp_render_shares(lod, job->render, pixel, shares);
    const float winding = trp_render_area(lod, job->render, corner) > 0 ? 1 : -1;
    const trp_vec3 normal = trp_vec3_scale(reference->appearance[pixel].normal, winding);
    for (uint32_t i = 0; i < 3; i++) {
        const trp_mat34 *skin = &job->render->skins[lod->indices[corner + i]];
        const trp_corner_appearance appearance = {reference->appearance[pixel].color,
                                                  trp_vec3_normalize(trp_mat34_transposed_direction(skin, normal))};
        add_appearance(&job->sums[corner + i], &appearance, shares[i]);
    }
}

/* A corner that few pixels show leans on its vertex's normal, which keeps fine levels smooth, and one that none shows
 * takes the colour of the full mesh there. */
static void finish_appearances(const color_baker *job, const trp_asset *asset, trp_vec3 *vertex_normals)
{
    const float own_color_pixels = 0.05F, vertex_normal_pixels = 4;
    const trp_lod_mesh *lod = job->lod;
    for (uint32_t v = 0; v < lod->vertex_count; v++)
        vertex_normals[v] = trp_vec3_scale(lod->vertices[v].normal, own_color_pixels);
    for (uint32_t corner = 0; corner < lod->index_count; corner++)
        vertex_normals[lod->indices[corner]] =
            trp_vec3_add(vertex_normals[lod->indices[corner]], job->sums[corner].appearance.normal);

    for (uint32_t corner = 0; corner < lod->index_count; corner++) {
        float only_this[3] = {0};
        only_this[corner % 3] = 1;
        const trp_corner_appearance own = {
            trp_surface_color(asset, job->materials, lod, corner - corner % 3, only_this),
            trp_vec3_scale(trp_vec3_normalize(vertex_normals[lod->indices[corner]]),
                           vertex_normal_pixels / own_color_pixels)};
        appearance_sum sum = job->sums[corner];
        add_appearance(&sum, &own, own_color_pixels);
        lod->appearances[corner] = (trp_corner_appearance){trp_vec3_scale(sum.appearance.color, 1 / sum.weight),
                                                           trp_vec3_normalize(sum.appearance.normal)};
    }
}

trp_status trp_bake_vertex_colors(const trp_reader *reader, const trp_asset *asset, const trp_far_material *materials,
                                  const trp_reference_view *references, trp_lod_mesh *lod)
{
    color_baker job = {.materials = materials,
                       .lod = lod,
                       .sums = TRP_NEW(reader->scratch, appearance_sum, lod->index_count),
                       .mesh_kept = TRP_NEW(reader->scratch, bool, asset->info.mesh_count)};
    trp_vec3 *vertex_normals = TRP_NEW(reader->scratch, trp_vec3, lod->vertex_count);
    if (!job.sums || !job.mesh_kept || !vertex_normals)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_make_render(reader, lod, &job.render));
    for (uint32_t v = 0; v < lod->vertex_count; v++)
        job.mesh_kept[lod->vertices[v].mesh] = true;

    for (const trp_reference_view *reference = references; reference < references + TRP_REFERENCE_VIEWS; reference++) {
        trp_render_mesh(asset, lod, &reference->shot, job.render);
        for (uint32_t pixel = 0; pixel < TRP_RENDER_PIXELS; pixel++)
            add_pixel(&job, reference, pixel);
    }
    finish_appearances(&job, asset, vertex_normals);
    return TRP_OK;
}
