#include "asset/texture/texture.h"
#include "bake/baker.h"
#include "bake/mesh/palette.h"
#include "bake/texture/convert.h"

/* An image that a file holds twice, or names in two ways, is kept once. Each name stays a texture. */
static const uint8_t *keep_pixels(const trp_baker *baker, uint32_t index)
{
    const trp_texture *textures = baker->asset->textures, *texture = &textures[index];
    const size_t size = (size_t)texture->width * texture->height * 4;
    for (uint32_t i = 0; i < index; i++) {
        if (trp_same_image(&textures[i], texture))
            return textures[i].pixels;
    }
    /* Pixels that trp_convert_textures is going to replace are only borrowed. */
    if (baker->reader->desc->flags & TRP_TEXTURE_OPTIONS)
        return texture->pixels;
    return TRP_COPY(&baker->asset->arena, uint8_t, texture->pixels, size);
}

trp_status trp_bake_textures(const trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    asset->textures = TRP_COPY(&asset->arena, trp_texture, source->textures.items, source->textures.count);
    if (!asset->textures)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.texture_count = source->textures.count;
    for (uint32_t i = 0; i < source->textures.count; i++) {
        trp_texture *texture = &asset->textures[i];
        TRP_TRY(trp_keep_string(baker, texture->name, &texture->name));
        texture->pixels = keep_pixels(baker, i);
        if (!texture->pixels)
            return TRP_FAIL_MEMORY(baker->reader->err);
    }
    return TRP_OK;
}

trp_status trp_bake_materials(trp_baker *baker)
{
    const trp_source *source = baker->reader->source;
    trp_asset *asset = baker->asset;
    TRP_TRY(trp_bake_textures(baker));

    bool needs_default = trp_draws_as_bones(baker->reader);
    for (uint32_t i = 0; i < source->meshes.count; i++)
        needs_default = needs_default || source->meshes.items[i].material == TRP_NONE;
    const uint32_t count = source->materials.count + needs_default;
    asset->materials = TRP_NEW(&asset->arena, trp_material, count);
    if (!asset->materials)
        return TRP_FAIL_MEMORY(baker->reader->err);
    asset->info.material_count = count;
    for (uint32_t i = 0; i < count; i++) {
        trp_material *material = &asset->materials[i];
        *material = i < source->materials.count ? source->materials.items[i] : trp_default_material();
        TRP_TRY(trp_keep_string(baker, material->name, &material->name));
    }
    return TRP_OK;
}
