#include "import/image/image.h"

#include <string.h>

#include "import/image/decoders.h"

typedef struct coding {
    const char *name;
    size_t offset;
    const char *signature;
    trp_status (*decode)(trp_reader *reader, trp_bytes encoded, trp_texture *image); /* NULL: known only by name */
} coding;

static const coding CODINGS[] = {{"PNG", 0, "\x89PNG", trp_decode_png},
                                 {"WebP", 8, "WEBPVP8", trp_decode_webp},
                                 {"KTX2", 0, "\xABKTX 20", NULL},
                                 {"KTX", 0, "\xABKTX 11", NULL},
                                 {"DDS", 0, "DDS ", NULL},
                                 {"AVIF", 4, "ftypavi", NULL},
                                 {"Photoshop", 0, "8BPS", NULL},
                                 {"TIFF", 0, "II*", NULL},
                                 {"OpenEXR", 0, "v/1\x01", NULL},
                                 {"GIF", 0, "GIF8", NULL}};

trp_status trp_decode_image(trp_reader *reader, trp_bytes encoded, trp_texture *image)
{
    for (const coding *c = CODINGS; c < CODINGS + TRP_COUNT_OF(CODINGS); c++) {
        const size_t length = strlen(c->signature);
        if (encoded.size < c->offset + length || memcmp(encoded.data + c->offset, c->signature, length) != 0)
            continue;
        if (c->decode)
            return c->decode(reader, encoded, image);
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "%s images are not read: save it as PNG, JPEG or WebP",
                        c->name);
    }
    return trp_decode_with_stb(reader, encoded, image);
}
