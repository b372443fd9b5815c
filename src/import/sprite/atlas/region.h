/* A frame that an atlas file places in one of its pages. */
#ifndef TRP_IMPORT_SPRITE_ATLAS_REGION_H
#define TRP_IMPORT_SPRITE_ATLAS_REGION_H

#include "import/reader.h"

typedef struct trp_atlas_region {
    trp_source_frame source; /* with everything but x and y */
    int32_t x, y;
    trp_sprite_flips flips; /* that its pixels need once they are upright; its offset is that of the result */
} trp_atlas_region;

/* What hangs over the page's edge is cut off, with a warning. A frame cannot say that it is flipped, so such a region
 * is copied out of its page, for the bake to pack. */
trp_status trp_add_atlas_region(trp_reader *reader, trp_atlas_region region);

#endif
