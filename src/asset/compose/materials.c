/* Lists all the pieces' textures and materials, each once: a set of props often has one atlas in every file. */
#include <string.h>

#include "asset/compose/composer.h"
#include "asset/texture/texture.h"

static uint32_t add_texture(trp_asset *result, const trp_texture *texture)
{
    uint32_t index = 0;
    while (index < result->info.texture_count && !trp_same_image(&result->textures[index], texture))
        index++;
    if (index == result->info.texture_count)
        result->textures[result->info.texture_count++] = *texture;
    return index;
}

/* Each further material is a further draw call. Names aside, a material is numbers with no padding between them. */
static bool same_material(const trp_material *a, const trp_material *b)
{
    const size_t start = offsetof(trp_material, base_color), end = offsetof(trp_material, flags) + sizeof a->flags;
    return strcmp(a->name, b->name) == 0 && memcmp((const char *)a + start, (const char *)b + start, end - start) == 0;
}

static uint32_t add_material(trp_asset *result, trp_material material, const uint32_t *textures, bool may_share)
{
    trp_map *const maps[] = {&material.base_color_map, &material.normal_map, &material.specular_map,
                             &material.emissive_map};
    for (size_t i = 0; i < TRP_COUNT_OF(maps); i++)
        maps[i]->texture = maps[i]->texture == TRP_NONE ? TRP_NONE : textures[maps[i]->texture];
    uint32_t index = may_share ? 0 : result->info.material_count;
    while (index < result->info.material_count && !same_material(&result->materials[index], &material))
        index++;
    if (index == result->info.material_count)
        result->materials[result->info.material_count++] = material;
    return index;
}

static trp_status add_piece(trp_composer *composer, trp_piece *piece)
{
    const trp_asset *asset = piece->asset;
    uint32_t *textures = TRP_NEW(&composer->scratch, uint32_t, asset->info.texture_count);
    piece->materials = TRP_NEW(&composer->scratch, uint32_t, asset->info.material_count);
    if (!textures || !piece->materials)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i < asset->info.texture_count; i++)
        textures[i] = add_texture(composer->result, &asset->textures[i]);
    for (uint32_t i = 0; i < asset->info.material_count; i++)
        piece->materials[i] = add_material(composer->result, asset->materials[i], textures, piece != composer->pieces);
    return TRP_OK;
}

trp_status trp_join_materials(trp_composer *composer)
{
    trp_asset *result = composer->result;
    size_t texture_count = 0, material_count = 0;
    for (uint32_t i = 0; i <= composer->desc.part_count; i++) {
        texture_count += composer->pieces[i].asset->info.texture_count;
        material_count += composer->pieces[i].asset->info.material_count;
    }
    result->textures = TRP_NEW(&result->arena, trp_texture, texture_count);
    result->materials = TRP_NEW(&result->arena, trp_material, material_count);
    result->info.texture_count = result->info.material_count = 0;
    if (!result->textures || !result->materials)
        return TRP_FAIL_MEMORY(composer->err);
    for (uint32_t i = 0; i <= composer->desc.part_count; i++)
        TRP_TRY(add_piece(composer, &composer->pieces[i]));
    return TRP_OK;
}
