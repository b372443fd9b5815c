#include "import/image/decoders.h"

#ifdef TRP_WITH_WEBP

#include <webp/decode.h>

static trp_status check(const trp_reader *reader, VP8StatusCode result)
{
    if (result == VP8_STATUS_OK)
        return TRP_OK;
    if (result == VP8_STATUS_OUT_OF_MEMORY)
        return TRP_FAIL_MEMORY(reader->err);
    if (result == VP8_STATUS_NOT_ENOUGH_DATA)
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the image ends early");
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the WebP image is damaged");
}

trp_status trp_decode_webp(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "libwebp is not the version that Troupe was built with");
    TRP_TRY(check(reader, WebPGetFeatures(encoded.data, encoded.size, &config.input)));
    if (config.input.has_animation)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "animated WebP is not read: export its frames, or a GIF");
    image->width = (uint32_t)config.input.width;
    image->height = (uint32_t)config.input.height;
    TRP_TRY(trp_reserve_image(reader, image->width, image->height));
    const size_t size = (size_t)image->width * image->height * 4;
    uint8_t *pixels = TRP_NEW(reader->arena, uint8_t, size);
    if (!pixels)
        return TRP_FAIL_MEMORY(reader->err);
    image->pixels = pixels;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){pixels, config.input.width * 4, size};
    return check(reader, WebPDecode(encoded.data, encoded.size, &config));
}

#else

trp_status trp_decode_webp(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    (void)encoded;
    (void)image;
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "it is WebP, and Troupe was built without TROUPE_WITH_WEBP");
}

#endif
