/* Packs the materials, and makes their textures. */
#include <string.h>

#include "asset/texture/texture.h"
#include "crowd/model/model_builder.h"
#include "crowd/shared/shared.h"

enum {
    CELL_BASE_COLOR,
    CELL_SPECULAR,
    CELL_EMISSIVE,
    CELL_FLAGS,
    CELL_TRANSFORMS
};

static trp_status add_map(trp_model_builder *builder, trp_model_material *material, uint32_t kind, const trp_map *map,
                          trp_cell *cells)
{
    const bool is_color = kind != MAP_NORMAL;
    trp_cached_texture **texture = &builder->model->textures[2 * (size_t)map->texture + !is_color];
    if (!*texture)
        TRP_TRY(trp_texture_acquire(builder->gpu, &builder->gpu->crowds->textures,
                                    &builder->asset->textures[map->texture], is_color, texture, builder->err));
    material->flags |= 1U << kind;
    material->maps[kind] = (trp_gpu_map){(*texture)->texture.name, trp_map_sampler(map)};
    for (uint32_t row = 0; row < 2; row++)
        memcpy(cells[CELL_TRANSFORMS + 2 * kind + row].floats, map->uv_transform[row], sizeof map->uv_transform[row]);
    return TRP_OK;
}

static void multiply_by_average(const trp_asset *asset, const trp_map *map, uint32_t channel_count, trp_cell *color)
{
    if (map->texture == TRP_NONE)
        return;
    float mean[4];
    trp_texture_mean(&asset->textures[map->texture], mean);
    for (uint32_t channel = 0; channel < channel_count; channel++)
        color->floats[channel] *= mean[channel];
}

static trp_status add_material(trp_model_builder *builder, trp_model_material *material, trp_cell *cells)
{
    const trp_material *source = material->source;
    memcpy(cells[CELL_BASE_COLOR].floats, source->base_color, sizeof source->base_color);
    memcpy(cells[CELL_SPECULAR].floats, source->specular, sizeof source->specular);
    cells[CELL_SPECULAR].floats[3] = source->gloss;
    memcpy(cells[CELL_EMISSIVE].floats, source->emissive, sizeof source->emissive);
    cells[CELL_EMISSIVE].floats[3] = source->normal_scale;
    material->flags |= source->double_sided ? MATERIAL_DOUBLE_SIDED : 0;
    material->flags |= source->flags & TRP_MATERIAL_COLORED_SPECULAR ? MATERIAL_COLORED_SPECULAR : 0;
    material->flags |= source->flags & TRP_MATERIAL_COLORED_EMISSION ? MATERIAL_COLORED_EMISSION : 0;
    material->flags |= source->flags & TRP_MATERIAL_UNLIT ? MATERIAL_UNLIT : 0;

    if (material->baked) {
        multiply_by_average(builder->asset, &source->specular_map, 4, &cells[CELL_SPECULAR]);
        multiply_by_average(builder->asset, &source->emissive_map, 3, &cells[CELL_EMISSIVE]);
    } else {
        const trp_map *maps[MAP_COUNT] = {[MAP_BASE_COLOR] = &source->base_color_map,
                                          [MAP_NORMAL] = &source->normal_map,
                                          [MAP_SPECULAR] = &source->specular_map,
                                          [MAP_EMISSIVE] = &source->emissive_map};
        for (uint32_t kind = 0; kind < MAP_COUNT; kind++) {
            if (maps[kind]->texture != TRP_NONE)
                TRP_TRY(add_map(builder, material, kind, maps[kind], cells));
        }
        material->flags |= source->alpha_mode == TRP_ALPHA_MASK ? MATERIAL_MASKED : 0;
        material->flags |= source->alpha_mode == TRP_ALPHA_BLEND ? MATERIAL_DITHERED : 0;
    }
    cells[CELL_FLAGS].words[0] = material->flags;
    cells[CELL_FLAGS].floats[1] = source->alpha_cutoff;
    return TRP_OK;
}

trp_status trp_build_materials(trp_model_builder *builder)
{
    trp_crowd_model *model = builder->model;
    model->textures = TRP_NEW(&model->arena, trp_cached_texture *, 2 * (size_t)builder->asset->info.texture_count);
    if (!model->textures)
        return TRP_FAIL_MEMORY(builder->err);
    model->texture_count = 2 * builder->asset->info.texture_count;
    TRP_TRY(trp_model_reserve(builder, model->layout.material_count * MATERIAL_CELLS, &model->layout.materials));
    for (uint32_t i = 0; i < model->layout.material_count; i++)
        TRP_TRY(
            add_material(builder, &model->materials[i], &builder->cells[model->layout.materials + i * MATERIAL_CELLS]));
    return TRP_OK;
}
