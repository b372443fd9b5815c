/* stb keeps its settings in globals, which a host that uses it too may change. So a private copy is compiled here. */
#include <limits.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#endif
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function" /* it declares the decoders that are left out too */
#endif
#include <stb_image.h>

#include "import/bytes.h"
#include "import/image/decoders.h"
#include "import/image/image_checks.h"

static trp_status fail_to_decode(const trp_reader *reader)
{
    const char *cause = stbi_failure_reason();
    return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "not a readable PNG, JPEG, WebP, BMP or TGA image (%s)",
                    cause ? cause : "no reason given");
}

/* stb calls these an unknown type. Of the codings, 0 and 3 are plain pixels, and the oldest header has none. */
static bool is_compressed_bmp(trp_bytes encoded)
{
    enum {
        HEADER_SIZE_AT = 14,
        CODING_AT = 30,
        LEAST_HEADER_WITH_CODING = 40
    };
    if (!trp_starts_with(encoded, "BM") || encoded.size < CODING_AT + 4)
        return false;
    const uint32_t coding = trp_little_endian(encoded.data + CODING_AT, 4);
    return trp_little_endian(encoded.data + HEADER_SIZE_AT, 4) >= LEAST_HEADER_WITH_CODING && coding != 0 &&
           coding != 3;
}

trp_status trp_decode_with_stb(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    if (encoded.size > INT_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "the image's file is larger than 2 GiB");
    if (is_compressed_bmp(encoded))
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED,
                        "a BMP with run-length (RLE) or other compression is not read: save it without, or as PNG");
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(encoded.data, (int)encoded.size, &width, &height, &channels))
        return fail_to_decode(reader);
    /* A top-down BMP has a negative height. */
    const uint64_t columns = (uint32_t)width, rows = (uint64_t)(height < 0 ? -(int64_t)height : height);
    TRP_TRY(trp_reserve_image(reader, columns, rows));
    if (!trp_image_is_whole(encoded, columns, rows))
        return TRP_FAIL(reader->err, TRP_ERR_TRUNCATED, "the image ends early");

    stbi_uc *pixels = stbi_load_from_memory(encoded.data, (int)encoded.size, &width, &height, &channels, 4);
    if (!pixels)
        return fail_to_decode(reader);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    image->pixels = TRP_COPY(reader->arena, uint8_t, pixels, (size_t)image->width * image->height * 4);
    stbi_image_free(pixels);
    return image->pixels ? TRP_OK : TRP_FAIL_MEMORY(reader->err);
}
