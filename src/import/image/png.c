#include <spng.h>

#include "import/image/decoders.h"

static trp_status check(const trp_reader *reader, int result)
{
    if (result == SPNG_OK)
        return TRP_OK;
    if (result == SPNG_EMEM)
        return TRP_FAIL_MEMORY(reader->err);
    if (result == SPNG_IO_EOF)
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the image ends early");
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the PNG is damaged (%s)", spng_strerror(result));
}

static trp_status decode(trp_reader *reader, spng_ctx *png, trp_bytes encoded, trp_texture *image)
{
    enum {
        MOST_METADATA_BYTES = 64 << 20 /* text and colour profiles are compressed too */
    };
    struct spng_ihdr header;
    /* Some tools write wrong checksums on good pixels. */
    TRP_TRY(check(reader, spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE)));
    TRP_TRY(check(reader, spng_set_chunk_limits(png, MOST_METADATA_BYTES, MOST_METADATA_BYTES)));
    TRP_TRY(check(reader, spng_set_png_buffer(png, encoded.data, encoded.size)));
    TRP_TRY(check(reader, spng_get_ihdr(png, &header)));
    TRP_TRY(trp_reserve_image(reader, header.width, header.height));
    const size_t size = (size_t)header.width * header.height * 4;
    uint8_t *pixels = TRP_NEW(reader->arena, uint8_t, size);
    if (!pixels)
        return TRP_FAIL_MEMORY(reader->err);
    image->width = header.width;
    image->height = header.height;
    image->pixels = pixels;
    return check(reader, spng_decode_image(png, pixels, size, SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
}

trp_status trp_decode_png(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    spng_ctx *png = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32);
    const trp_status status = png ? decode(reader, png, encoded, image) : TRP_FAIL_MEMORY(reader->err);
    spng_ctx_free(png);
    return status;
}
