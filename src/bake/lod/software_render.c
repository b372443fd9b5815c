#include "bake/lod/software_render.h"

#include <float.h>

static float edge(trp_vec3 a, trp_vec3 b, float x, float y)
{
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

float trp_photo_area(const trp_draft *draft, const trp_photo *photo, uint32_t first_corner)
{
    const uint32_t *index = &draft->indices[first_corner];
    const trp_vec3 c = photo->projected[index[2]];
    return edge(photo->projected[index[0]], photo->projected[index[1]], c.x, c.y);
}

void trp_photo_shares(const trp_draft *draft, const trp_photo *photo, uint32_t pixel, float shares[3])
{
    const uint32_t *index = &draft->indices[photo->first_corner[pixel]];
    const uint32_t row = pixel / TRP_PHOTO_SIDE;
    const float area = trp_photo_area(draft, photo, photo->first_corner[pixel]);
    for (uint32_t i = 0; i < 3; i++) {
        const trp_vec3 a = photo->projected[index[(i + 1) % 3]], b = photo->projected[index[(i + 2) % 3]];
        shares[i] = trp_clamp(edge(a, b, (float)(pixel % TRP_PHOTO_SIDE), (float)row) / area, 0, 1);
    }
}

/* Pixels are sampled at whole coordinates. This is the first one past `coordinate`, kept in the photo. */
static uint32_t pixel_after(float coordinate)
{
    return coordinate >= 0 ? (uint32_t)TRP_MIN(coordinate + 1, (float)TRP_PHOTO_SIDE) : 0;
}

static void draw_triangle(const trp_draft *draft, uint32_t first_corner, float area, trp_photo *photo)
{
    const uint32_t *index = &draft->indices[first_corner];
    const trp_vec3 a = photo->projected[index[0]], b = photo->projected[index[1]], c = photo->projected[index[2]];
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
            const uint32_t pixel = y * TRP_PHOTO_SIDE + x;
            if (TRP_MIN(of_a, TRP_MIN(of_b, of_c)) >= 0 && depth > photo->depth[pixel]) {
                photo->depth[pixel] = depth;
                photo->first_corner[pixel] = first_corner;
            }
        }
    }
}

trp_status trp_make_photo(const trp_reader *reader, const trp_draft *draft, trp_photo **photo)
{
    *photo = TRP_NEW(reader->scratch, trp_photo, 1);
    if (!*photo)
        return TRP_FAIL_MEMORY(reader->err);
    (*photo)->skins = TRP_NEW(reader->scratch, trp_mat34, draft->vertex_count);
    (*photo)->projected = TRP_NEW(reader->scratch, trp_vec3, draft->vertex_count);
    return (*photo)->skins && (*photo)->projected ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}

void trp_take_photo(const trp_asset *asset, const trp_draft *draft, const trp_shot *shot, trp_photo *photo)
{
    for (uint32_t pixel = 0; pixel < TRP_PHOTO_PIXELS; pixel++) {
        photo->first_corner[pixel] = TRP_NONE;
        photo->depth[pixel] = -FLT_MAX;
    }
    for (uint32_t v = 0; photo->palette != shot->palette && v < draft->vertex_count; v++)
        photo->skins[v] = trp_skin_matrix(shot->palette, &draft->vertices[v].skin);
    photo->palette = shot->palette;
    for (uint32_t v = 0; v < draft->vertex_count; v++)
        photo->projected[v] =
            trp_mat34_point(&shot->to_pixels, trp_mat34_point(&photo->skins[v], draft->vertices[v].position));
    for (uint32_t corner = 0; corner < draft->index_count; corner += 3) {
        const float area = trp_photo_area(draft, photo, corner);
        if (isnormal(area) && (area > 0 || trp_is_double_sided(asset, draft, corner)))
            draw_triangle(draft, corner, area, photo);
    }
}
