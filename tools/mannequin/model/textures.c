#include "textures.h"

#include <math.h>

#include "surface.h"

static void store(uint8_t texel[3], trp_vec3 value)
{
    const float channels[3] = {value.x, value.y, value.z};
    for (size_t i = 0; i < 3; i++)
        texel[i] = (uint8_t)lroundf(255 * trp_clamp(channels[i], 0, 1));
}

/* How steeply the relief rises from one point to another. Points meet at a pole. */
static float slope(paint_fn *paint, trp_vec3 from, trp_vec3 to)
{
    const float shortest_run_m = 0.002F;
    return (paint(to).height_m - paint(from).height_m) / fmaxf(trp_vec3_distance(from, to), shortest_run_m);
}

static void paint_texel(textures *maps, paint_fn *paint, const surface *grid, uint32_t column, uint32_t row)
{
    const float x = (float)column + 0.5F;
    const float y = (float)row + 0.5F;
    const finish look = paint(surface_at(grid, x, y));
    const float rightwards = slope(paint, surface_at(grid, x - 0.7F, y), surface_at(grid, x + 0.7F, y));
    const float upwards = slope(paint, surface_at(grid, x, y + 0.7F), surface_at(grid, x, y - 0.7F));
    const trp_vec3 normal = trp_vec3_normalize((trp_vec3){-rightwards, -upwards, 1});

    store(maps->rgb[MAP_BASE_COLOUR][row][column], look.colour);
    store(maps->rgb[MAP_NORMAL][row][column], trp_vec3_lerp(normal, (trp_vec3){1, 1, 1}, 0.5F));
    store(maps->rgb[MAP_METALLIC_ROUGHNESS][row][column], (trp_vec3){1, look.roughness, look.metallic});
    store(maps->rgb[MAP_EMISSIVE][row][column], trp_vec3_scale(look.colour, look.glow));
}

void textures_paint(textures *maps, const part_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        const part *shape = &list->parts[i];
        const surface grid = surface_of(shape);
        const chart box = shape->texels;
        for (uint32_t row = box.y; row < box.y + box.height; row++)
            for (uint32_t column = box.x; column < box.x + box.width; column++)
                paint_texel(maps, shape->paint, &grid, column, row);
    }
}
