#include "bake/lod/surface_sample.h"

#include "base/color.h"

static const uint8_t WHITE[4] = {255, 255, 255, 255};

static uint32_t texel(float coordinate, trp_wrap wrap, uint32_t size)
{
    const float wrapped = wrap == TRP_WRAP_CLAMP    ? coordinate
                          : wrap == TRP_WRAP_MIRROR ? 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1)
                                                    : coordinate - floorf(coordinate);
    return wrapped > 0 ? (uint32_t)fminf(wrapped * (float)size, (float)size - 1) : 0;
}

static const uint8_t *map_pixel(const trp_asset *asset, const trp_map *map, float u, float v)
{
    if (map->texture == TRP_NONE)
        return WHITE;
    const trp_texture *texture = &asset->textures[map->texture];
    const float(*t)[3] = map->uv_transform;
    const size_t x = texel(t[0][0] * u + t[0][1] * v + t[0][2], map->wrap_u, texture->width);
    const size_t y = texel(t[1][0] * u + t[1][1] * v + t[1][2], map->wrap_v, texture->height);
    return &texture->pixels[4 * (y * texture->width + x)];
}

static trp_vec3 to_linear(const uint8_t *rgb)
{
    if (rgb == WHITE)
        return (trp_vec3){1, 1, 1};
    return (trp_vec3){trp_srgb_to_linear((float)rgb[0] / 255), trp_srgb_to_linear((float)rgb[1] / 255),
                      trp_srgb_to_linear((float)rgb[2] / 255)};
}

trp_surface_sample trp_sample_surface(const trp_asset *asset, const trp_lod_mesh *lod, uint32_t first_corner,
                                      const float shares[3])
{
    const trp_mesh *mesh = &asset->meshes[lod->vertices[lod->indices[first_corner]].mesh];
    float u = 0, v = 0;
    trp_vec3 color = {0, 0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        const size_t vertex = lod->vertices[lod->indices[first_corner + i]].vertex;
        const uint8_t *rgb = mesh->colors ? &mesh->colors[4 * vertex] : WHITE;
        color = trp_vec3_add(color, trp_vec3_scale((trp_vec3){rgb[0], rgb[1], rgb[2]}, shares[i] / 255));
        u += shares[i] * mesh->uvs[2 * vertex];
        v += shares[i] * mesh->uvs[2 * vertex + 1];
    }
    const trp_material *material = &asset->materials[mesh->material];
    const uint8_t *specular = map_pixel(asset, &material->specular_map, u, v);
    return (trp_surface_sample){color, to_linear(map_pixel(asset, &material->base_color_map, u, v)),
                                to_linear(specular), to_linear(map_pixel(asset, &material->emissive_map, u, v)),
                                (float)specular[3] / 255};
}
