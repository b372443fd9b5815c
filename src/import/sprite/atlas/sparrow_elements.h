/* What the elements of a Sparrow atlas mean: TextureAtlas is a page, and SubTexture a frame. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_SPARROW_ELEMENTS_H
#define TRP_IMPORT_SPRITE_ATLAS_SPARROW_ELEMENTS_H

#include "import/reader.h"

typedef struct trp_sparrow_elements {
    trp_reader *reader;
    uint32_t texture; /* of the latest TextureAtlas; TRP_NONE at the start */
    bool from_animate;
    const char **attributes; /* of the present element: name, value, name, value... and NULL */
    const char *wrong_attribute;
} trp_sparrow_elements;

trp_status trp_read_sparrow_element(trp_sparrow_elements *xml, const char *name);

#endif
