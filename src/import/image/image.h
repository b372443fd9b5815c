/* PNG, JPEG, WebP, BMP and TGA images. */
#ifndef TRP_IMPORT_IMAGE_IMAGE_H
#define TRP_IMPORT_IMAGE_IMAGE_H

#include "import/reader.h"

/* Decodes into reader->arena within the limits. Sets everything but the name. */
trp_status trp_decode_image(trp_reader *reader, trp_bytes encoded, trp_texture *image);

/* Adds a model's texture to the source: from `embedded` if that has data, and otherwise from the side file at path,
 * which is read once however often it is named. If it is missing or unreadable, that is a warning and *texture is
 * TRP_NONE. path also gives the texture its name. Animation-only imports get TRP_NONE and no warning. */
trp_status trp_add_texture(trp_reader *reader, const char *path, trp_bytes embedded, uint32_t *texture);

#endif
