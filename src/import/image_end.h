/* stb fills in whatever a BMP, TGA or JPEG lacks and reports success, and it allocates whatever a PNG's chunk claims
 * to hold. So we look for an image's end ourselves. */
#ifndef TRP_IMPORT_IMAGE_END_H
#define TRP_IMPORT_IMAGE_END_H

#include "base/file.h"

/* For an image whose header stb has accepted, with the size that it found there. */
bool trp_image_is_cut_short(trp_bytes image, uint64_t width, uint64_t height);

#endif
