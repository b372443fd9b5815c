#include "asset/builder/builder.h"
#include "asset/texture/texture.h"
#include "base/math3d.h"

static trp_status find_texture(const trp_builder *builder, const trp_image *image, uint32_t *index)
{
    trp_asset *asset = builder->asset;
    for (*index = 0; *index < asset->info.texture_count; ++*index) {
        if (builder->images[*index] == image)
            return TRP_OK;
    }
    if (TRP_MIN(image->width, image->height) == 0 || TRP_MAX(image->width, image->height) > TRP_MAX_TEXTURE_SIDE)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its color_map is %u x %u, but a side is from 1 to %d",
                        image->width, image->height, TRP_MAX_TEXTURE_SIDE);
    builder->images[asset->info.texture_count++] = image;
    trp_texture *texture = &asset->textures[*index];
    *texture = (trp_texture){
        .width = image->width, .height = image->height, .format = TRP_TEXTURE_NAME_ONLY, .mean = {1, 1, 1, 1}};
    if (image->pixels) {
        texture->format = TRP_TEXTURE_RGBA;
        texture->pixels = trp_arena_copy(&asset->arena, image->pixels, image->height, (size_t)image->width * 4);
        if (!texture->pixels)
            return TRP_FAIL_MEMORY(builder->err);
    }
    return trp_asset_copy_name(asset, image->name, *index, &texture->name, builder->err);
}

trp_status trp_build_material(trp_builder *builder, const trp_mesh_desc *desc, uint32_t index)
{
    const trp_vec3 color = desc->color;
    if (!trp_vec3_is_finite(color) || fminf(color.x, fminf(color.y, color.z)) < 0)
        return TRP_FAIL(builder->err, TRP_ERR_ARGUMENT, "its color must be finite and not negative");
    trp_material *material = &builder->asset->materials[index];
    *material = trp_default_material();
    material->name = builder->asset->meshes[index].name;
    if (color.x + color.y + color.z != 0) {
        material->base_color[0] = color.x;
        material->base_color[1] = color.y;
        material->base_color[2] = color.z;
    }
    return desc->color_map ? find_texture(builder, desc->color_map, &material->base_color_map.texture) : TRP_OK;
}
