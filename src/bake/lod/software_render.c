#include "bake/lod/software_render.h"

#include <float.h>

static float edge(trp_vec3 a, trp_vec3 b, float x, float y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

float trp_render_area(const trp_lod_mesh *lod, const trp_render *render, uint32_t first_corner)
{
    const uint32_t *index = &lod->indices[first_corner];
    const trp_vec3 c = render->projected[index[2]];
    return edge(render->projected[index[0]], render->projected[index[1]], c.x, c.y);
}

void trp_render_shares(const trp_lod_mesh *lod, const trp_render *render, uint32_t pixel, float shares[3])
{
    const uint32_t *index = &lod->indices[render->first_corner[pixel]];
    const uint32_t row = pixel / TRP_RENDER_SIDE;
    const float area = trp_render_area(lod, render, render->first_corner[pixel]);
    for (uint32_t i = 0; i < 3; i++) {
        const trp_vec3 a = render->projected[index[(i + 1) % 3]], b = render->projected[index[(i + 2) % 3]];
        shares[i] = trp_clamp(edge(a, b, (float)(pixel % TRP_RENDER_SIDE), (float)row) / area, 0, 1);
    }
}

/* Pixels are sampled at whole coordinates. This is the first one past `coordinate`, kept in the render. */
static uint32_t pixel_after(float coordinate)
{
    return coordinate >= 0 ? (uint32_t)TRP_MIN(coordinate + 1, (float)TRP_RENDER_SIDE) : 0;
}

static void draw_triangle(const trp_lod_mesh *lod, uint32_t first_corner, float area, trp_render *render)
{
    const uint32_t *index = &lod->indices[first_corner];
    const trp_vec3 a = render->projected[index[0]], b = render->projected[index[1]], c = render->projected[index[2]];
    const uint32_t left = pixel_after(TRP_MIN(a.x, TRP_MIN(b.x, c.x))),
                   right = pixel_after(TRP_MAX(a.x, TRP_MAX(b.x, c.x)));
    const uint32_t bottom = pixel_after(TRP_MIN(a.y, TRP_MIN(b.y, c.y))),
                   top = pixel_after(TRP_MAX(a.y, TRP_MAX(b.y, c.y)));
    const float per_area = 1 / area;
    for (uint32_t y = bottom; y < top; y++) {
        for (uint32_t x = left; x < right; x++) {
            const float of_a = edge(b, c, (float)x, (float)y) * per_area,
                        of_b = edge(c, a, (float)x, (float)y) * per_area;
            const float of_c = 1 - of_a - of_b;
            const float depth = of_a * a.z + of_b * b.z + of_c * c.z;
            const uint32_t pixel = y * TRP_RENDER_SIDE + x;
            if (TRP_MIN(of_a, TRP_MIN(of_b, of_c)) >= 0 && depth > render->depth[pixel]) {
                render->depth[pixel] = depth;
                render->first_corner[pixel] = first_corner;
            }
        }
    }
}

trp_status trp_make_render(const trp_reader *reader, const trp_lod_mesh *lod, trp_render **render)
{
    *render = TRP_NEW(reader->scratch, trp_render, 1);
    if (!*render)
        return TRP_FAIL_MEMORY(reader->err);
    (*render)->skins = TRP_NEW(reader->scratch, trp_mat34, lod->vertex_count);
    (*render)->projected = TRP_NEW(reader->scratch, trp_vec3, lod->vertex_count);
    return (*render)->skins && (*render)->projected ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

void trp_render_mesh(const trp_asset *asset, const trp_lod_mesh *lod, const trp_shot *shot, trp_render *render)
{
    for (uint32_t pixel = 0; pixel < TRP_RENDER_PIXELS; pixel++) {
        render->first_corner[pixel] = TRP_NONE;
        render->depth[pixel] = -FLT_MAX;
    }
    for (uint32_t v = 0; render->palette != shot->palette && v < lod->vertex_count; v++)
        render->skins[v] = trp_skin_matrix(shot->palette, &lod->vertices[v].skin);
    render->palette = shot->palette;
    for (uint32_t v = 0; v < lod->vertex_count; v++)
        render->projected[v] =
            trp_mat34_point(&shot->to_pixels, trp_mat34_point(&render->skins[v], lod->vertices[v].position));
    for (uint32_t corner = 0; corner < lod->index_count; corner += 3) {
        const float area = trp_render_area(lod, render, corner);
        if (isnormal(area) && (area > 0 || trp_is_double_sided(asset, lod, corner)))
            draw_triangle(lod, corner, area, render);
    }
}
