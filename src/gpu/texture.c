#include "gpu/texture.h"

#include "base/color.h"
#include "base/error.h"

static trp_gpu_format format_of(trp_texture_format format)
{
    switch (format) {
    case TRP_TEXTURE_BC1:
        return TRP_FORMAT_BC1;
    case TRP_TEXTURE_BC3:
        return TRP_FORMAT_BC3;
    case TRP_TEXTURE_BC5:
        return TRP_FORMAT_BC5;
    default:
        return TRP_FORMAT_RGBA8;
    }
}

trp_status trp_gpu_texture_upload(trp_gpu *gpu, const trp_texture *source, bool is_color, trp_gpu_texture *texture,
                                  trp_error *err)
{
    const trp_gpu_format format = format_of(source->format);
    if (format != TRP_FORMAT_RGBA8 && !gpu->limits.has_bc_textures)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "texture '%s' is block-compressed, and the driver lacks BC (S3TC) textures: bake it without "
                        "--textures blocks",
                        source->name);
    trp_gpu_image image = {format,
                           is_color && format != TRP_FORMAT_BC5,
                           source->width,
                           source->height,
                           .pixels = source->pixels,
                           .compressed = source->blocks ? source : NULL};
    uint8_t pixel[4] = {128, 128, 255, 255}; /* a flat normal */
    if (source->format == TRP_TEXTURE_NAME_ONLY) {
        for (uint32_t i = 0; is_color && i < 4; i++)
            pixel[i] = (uint8_t)lrintf(255 * (i < 3 ? trp_linear_to_srgb(source->mean[i]) : source->mean[i]));
        image.pixels = pixel;
        image.width = image.height = 1;
    }
    return trp_gpu_texture_create(gpu, &image, texture, err);
}
