#include "bake/texture/convert.h"

#include "asset/texture/texture.h"
#include "bake/texture/blocks.h"

static bool is_only_normal_map(const trp_asset *asset, uint32_t texture)
{
    bool as_normal = false, as_color = false;
    for (uint32_t i = 0; i < asset->info.material_count; i++) {
        const trp_material *material = &asset->materials[i];
        as_normal = as_normal || material->normal_map.texture == texture;
        as_color = as_color || material->base_color_map.texture == texture ||
                   material->specular_map.texture == texture || material->emissive_map.texture == texture;
    }
    return as_normal && !as_color;
}

static trp_texture_format block_format(const trp_asset *asset, uint32_t index)
{
    if (is_only_normal_map(asset, index))
        return TRP_TEXTURE_BC5;
    const trp_texture *texture = &asset->textures[index];
    for (size_t i = 0; i < (size_t)texture->width * texture->height; i++) {
        if (texture->pixels[4 * i + 3] != UINT8_MAX)
            return TRP_TEXTURE_BC3;
    }
    return TRP_TEXTURE_BC1;
}

/* Textures that share their pixels come to share their blocks. */
static trp_status make_blocks(const trp_reader *reader, trp_asset *asset, uint32_t index)
{
    trp_texture *texture = &asset->textures[index];
    texture->format = block_format(asset, index);
    texture->mip_count = trp_full_mip_count(texture->width, texture->height);
    for (uint32_t i = 0; i < index && !texture->blocks; i++) {
        if (asset->textures[i].pixels == texture->pixels && asset->textures[i].format == texture->format)
            texture->blocks = asset->textures[i].blocks;
    }
    return texture->blocks ? TRP_OK : trp_compress_blocks(texture, &asset->arena, reader->err);
}

trp_status trp_convert_textures(trp_reader *reader, trp_asset *asset)
{
    const trp_import_flags wanted = reader->desc->flags & TRP_TEXTURE_OPTIONS;
    const uint32_t count = wanted ? asset->info.texture_count : 0;
    for (uint32_t i = 0; i < count; i++) {
        trp_texture *texture = &asset->textures[i];
        trp_report_progress(reader, "textures", (float)i / (float)count);
        if (texture->pixels)
            trp_texture_mean(texture, texture->mean);
        if (wanted == TRP_IMPORT_TEXTURE_NAMES) {
            texture->format = TRP_TEXTURE_NAME_ONLY;
            texture->mip_count = 0;
            texture->blocks = NULL;
        } else if (texture->pixels) {
            TRP_TRY(make_blocks(reader, asset, i));
        } else if (!texture->blocks) {
            return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                            "it has only the name of texture '%s': bake its source again", texture->name);
        }
    }
    for (uint32_t i = 0; i < count; i++)
        asset->textures[i].pixels = NULL;
    return TRP_OK;
}
