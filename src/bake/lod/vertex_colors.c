#include "bake/lod/vertex_colors.h"

/* Sums over the pixels that show a corner. */
typedef struct look_sum {
    trp_corner_look look;
    float weight;
} look_sum;

typedef struct painter {
    trp_draft *draft;
    trp_photo *photo;
    look_sum *sums;
    bool *mesh_kept;
} painter;

static void add_look(look_sum *sum, const trp_corner_look *look, float weight)
{
    sum->look.color = trp_vec3_add(sum->look.color, trp_vec3_scale(look->color, weight));
    sum->look.normal = trp_vec3_add(sum->look.normal, trp_vec3_scale(look->normal, weight));
    sum->weight += weight;
}

static void add_pixel(const painter *job, const trp_album_page *page, uint32_t pixel)
{
    const trp_draft *draft = job->draft;
    const uint32_t corner = job->photo->first_corner[pixel], seen = page->mesh[pixel];
    if (corner == TRP_NONE || seen == TRP_NONE)
        return;
    /* Another mesh's colours stay its own, since the game may hide it, unless this level has nothing left of it. */
    if (seen != draft->vertices[draft->indices[corner]].mesh && job->mesh_kept[seen])
        return;
    float shares[3];
    trp_photo_shares(draft, job->photo, pixel, shares);
    const float facing = trp_photo_area(draft, job->photo, corner) > 0 ? 1 : -1;
    const trp_vec3 normal = trp_vec3_scale(page->look[pixel].normal, facing);
    for (uint32_t i = 0; i < 3; i++) {
        const trp_mat34 *skin = &job->photo->skins[draft->indices[corner + i]];
        const trp_corner_look look = {page->look[pixel].color,
                                      trp_vec3_normalize(trp_mat34_transposed_direction(skin, normal))};
        add_look(&job->sums[corner + i], &look, shares[i]);
    }
}

/* A corner that few pixels show leans on its vertex's normal, which keeps fine levels smooth, and one that none shows
 * takes the colour of the full mesh there. */
static void finish_looks(const painter *job, const trp_asset *asset, trp_vec3 *vertex_normals)
{
    const float own_color_pixels = 0.05F, vertex_normal_pixels = 4;
    const trp_draft *draft = job->draft;
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        vertex_normals[v] = trp_vec3_scale(draft->vertices[v].normal, own_color_pixels);
    for (uint32_t corner = 0; corner < draft->index_count; corner++)
        vertex_normals[draft->indices[corner]] =
            trp_vec3_add(vertex_normals[draft->indices[corner]], job->sums[corner].look.normal);

    for (uint32_t corner = 0; corner < draft->index_count; corner++) {
        float only_this[3] = {0};
        only_this[corner % 3] = 1;
        const trp_corner_look own = {trp_surface_color(asset, draft, corner - corner % 3, only_this),
                                     trp_vec3_scale(trp_vec3_normalize(vertex_normals[draft->indices[corner]]),
                                                    vertex_normal_pixels / own_color_pixels)};
        look_sum sum = job->sums[corner];
        add_look(&sum, &own, own_color_pixels);
        draft->looks[corner] =
            (trp_corner_look){trp_vec3_scale(sum.look.color, 1 / sum.weight), trp_vec3_normalize(sum.look.normal)};
    }
}

trp_status trp_paint_draft(const trp_reader *reader, const trp_asset *asset, const trp_album_page *album,
                           trp_draft *draft)
{
    painter job = {.draft = draft,
                   .sums = TRP_NEW(reader->scratch, look_sum, draft->index_count),
                   .mesh_kept = TRP_NEW(reader->scratch, bool, asset->info.mesh_count)};
    trp_vec3 *vertex_normals = TRP_NEW(reader->scratch, trp_vec3, draft->vertex_count);
    if (!job.sums || !job.mesh_kept || !vertex_normals)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_make_photo(reader, draft, &job.photo));
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        job.mesh_kept[draft->vertices[v].mesh] = true;

    for (const trp_album_page *page = album; page < album + TRP_ALBUM_PAGES; page++) {
        trp_take_photo(asset, draft, &page->shot, job.photo);
        for (uint32_t pixel = 0; pixel < TRP_PHOTO_PIXELS; pixel++)
            add_pixel(&job, page, pixel);
    }
    finish_looks(&job, asset, vertex_normals);
    return TRP_OK;
}
