/* Packing loose frames into atlas pages. */
#ifndef TRP_BAKE_SPRITE_SPRITE_PACK_H
#define TRP_BAKE_SPRITE_SPRITE_PACK_H

#include "import/reader.h"

/* Adds pages to the source's textures and places every loose frame in one. Equal pictures share a place, and each has
 * a copy of its own edge round it, so that filtering never reaches a neighbour. */
trp_status trp_pack_loose_frames(trp_reader *reader);

#endif
