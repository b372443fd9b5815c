/* The image that an atlas file describes. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_PAGE_H
#define TRP_IMPORT_SPRITE_ATLAS_PAGE_H

#include "import/reader.h"

typedef struct trp_atlas_page {
    const char *atlas_path; /* of the JSON or XML, from the source's folder */
    const char *image_path; /* as written there; may be NULL */
    uint32_t width, height; /* as written there; 0 if they are not */
    double scale;           /* likewise, of the atlas against the art that it was made from */
} trp_atlas_page;

/* Adds the image to the source's textures. Where its path is absent or leads nowhere, the PNG that has the atlas's own
 * name is meant. If that is missing too, it is an error. */
trp_status trp_add_atlas_page(trp_reader *reader, const trp_atlas_page *page, uint32_t *texture);

#endif
