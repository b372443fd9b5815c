/* A decoder for each image coding. Each fills in the image's size and pixels. */
#ifndef TRP_IMPORT_IMAGE_DECODERS_H
#define TRP_IMPORT_IMAGE_DECODERS_H

#include "import/reader.h"

trp_status trp_decode_png(trp_reader *reader, trp_bytes encoded, trp_texture *image);
trp_status trp_decode_webp(trp_reader *reader, trp_bytes encoded, trp_texture *image);
trp_status trp_decode_with_stb(trp_reader *reader, trp_bytes encoded, trp_texture *image); /* JPEG, BMP and TGA */

/* Checks the size that a header states against the limits, before anything is allocated for it. */
static inline trp_status trp_reserve_image(trp_reader *reader, uint64_t width, uint64_t height)
{
    if (width == 0 || height == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the image has no pixels");
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_image_side, TRP_MAX(width, height), "pixels along an image's side"));
    return trp_reserve_decompressed(reader, width * height * 4);
}

#endif
