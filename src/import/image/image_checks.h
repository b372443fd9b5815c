/* stb fills in whatever a BMP, TGA or JPEG lacks and reports success, so we check an image's length ourselves. */
#ifndef TRP_IMPORT_IMAGE_IMAGE_CHECKS_H
#define TRP_IMPORT_IMAGE_IMAGE_CHECKS_H

#include "base/file.h"

/* For an image whose header stb has accepted, with the size that it found there. */
bool trp_image_is_whole(trp_bytes image, uint64_t width, uint64_t height);

#endif
