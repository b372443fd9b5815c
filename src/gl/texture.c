#include "gl/texture.h"

#include "base/color.h"
#include "base/error.h"

/* From EXT_texture_sRGB, which glcorearb.h leaves out. */
enum {
    COMPRESSED_SRGB_S3TC_DXT1 = 0x8C4C,
    COMPRESSED_SRGB_ALPHA_S3TC_DXT5 = 0x8C4F
};

static GLenum internal_format(trp_texture_format format, bool is_color)
{
    switch (format) {
    case TRP_TEXTURE_BC1:
        return is_color ? COMPRESSED_SRGB_S3TC_DXT1 : GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
    case TRP_TEXTURE_BC3:
        return is_color ? COMPRESSED_SRGB_ALPHA_S3TC_DXT5 : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
    case TRP_TEXTURE_BC5:
        return GL_COMPRESSED_RG_RGTC2;
    default:
        return is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    }
}

trp_status trp_gl_texture_upload(trp_gl *gl, const trp_texture *source, bool is_color, trp_gl_texture *texture,
                                 trp_error *err)
{
    if ((source->format == TRP_TEXTURE_BC1 || source->format == TRP_TEXTURE_BC3) && !gl->has_s3tc)
        return TRP_FAIL(
            err, TRP_ERR_UNSUPPORTED,
            "texture '%s' is block-compressed, and the driver lacks S3TC: bake it without --textures blocks",
            source->name);
    trp_gl_image image = {source->pixels, source->width, source->height,
                          .format = internal_format(source->format, is_color),
                          .compressed = source->blocks ? source : NULL};
    uint8_t pixel[4] = {128, 128, 255, 255}; /* a flat normal */
    if (source->format == TRP_TEXTURE_NAME_ONLY) {
        for (uint32_t i = 0; is_color && i < 4; i++)
            pixel[i] = (uint8_t)lrintf(255 * (i < 3 ? trp_linear_to_srgb(source->mean[i]) : source->mean[i]));
        image.pixels = pixel;
        image.width = image.height = 1;
    }
    return trp_gl_texture_create(gl, &image, texture, err);
}
