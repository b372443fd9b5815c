#include <string.h>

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
    struct spng_ihdr header;
    /* Some tools write wrong checksums on good pixels. */
    TRP_TRY(check(reader, spng_set_crc_action(png, SPNG_CRC_USE, SPNG_CRC_USE)));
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

/* Keeps only the chunks that make the pixels. Some tools put others between those, or write a longer palette than the
 * bit depth can reach, and libspng refuses both. `out` has room for the whole file. */
static size_t copy_pixel_chunks(trp_bytes file, uint8_t *out)
{
    enum {
        SIGNATURE = 8,
        FRAMING = 12, /* a chunk's length, kind and checksum */
        DEPTH_AT = 24,
        COLOR_TYPE_AT = 25,
        INDEXED = 3
    };
    const bool is_indexed = file.size > COLOR_TYPE_AT && file.data[COLOR_TYPE_AT] == INDEXED && file.data[DEPTH_AT] < 8;
    const uint32_t most_colors = is_indexed ? 1U << file.data[DEPTH_AT] : 256;
    size_t at = TRP_MIN(file.size, SIGNATURE), size = at;
    memcpy(out, file.data, size);
    while (file.size - at >= FRAMING) {
        const uint8_t *chunk = file.data + at;
        const uint32_t length =
            (uint32_t)chunk[0] << 24 | (uint32_t)chunk[1] << 16 | (uint32_t)chunk[2] << 8 | chunk[3];
        if (length > file.size - at - FRAMING)
            break;
        at += FRAMING + (size_t)length;
        const bool is_palette = memcmp(chunk + 4, "PLTE", 4) == 0, is_alpha = memcmp(chunk + 4, "tRNS", 4) == 0;
        if (chunk[4] >= 'a' && !is_alpha)
            continue;
        const uint32_t kept = TRP_MIN(length, is_palette ? 3 * most_colors : is_alpha ? most_colors : length);
        memcpy(out + size, chunk, FRAMING + (size_t)kept);
        for (uint32_t i = 0; i < 4; i++)
            out[size + i] = (uint8_t)(kept >> (24 - 8 * i));
        size += FRAMING + (size_t)kept;
    }
    memcpy(out + size, file.data + at, file.size - at);
    return size + file.size - at;
}

trp_status trp_decode_png(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    trp_arena scratch = trp_arena_make(reader->desc->allocator);
    uint8_t *copy = TRP_NEW(&scratch, uint8_t, encoded.size);
    spng_ctx *png = spng_ctx_new(SPNG_CTX_IGNORE_ADLER32);
    const trp_status status = png && copy
                                  ? decode(reader, png, (trp_bytes){copy, copy_pixel_chunks(encoded, copy)}, image)
                                  : TRP_FAIL_MEMORY(reader->err);
    trp_arena_free(&scratch);
    spng_ctx_free(png);
    return status;
}
