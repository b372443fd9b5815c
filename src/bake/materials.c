#include "bake/baker.h"
#include "bake/mesh/palette.h"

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
        texture->pixels =
            TRP_COPY(&asset->arena, uint8_t, texture->pixels, (size_t)texture->width * texture->height * 4);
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
