/* stb fills in whatever a BMP, TGA or JPEG lacks and reports success. Of a PNG, it allocates whatever a chunk claims
 * to hold and inflates without bound. So we check that an image is as long as it should be ourselves. */
#ifndef TRP_IMPORT_IMAGE_IMAGE_CHECKS_H
#define TRP_IMPORT_IMAGE_IMAGE_CHECKS_H

#include "import/reader.h"

/* For an image whose header stb has accepted, with the size that it found there. */
trp_status trp_check_image_data(trp_reader *reader, trp_bytes image, uint64_t width, uint64_t height);

#endif
