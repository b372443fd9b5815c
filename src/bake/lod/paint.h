#ifndef TRP_BAKE_LOD_PAINT_H
#define TRP_BAKE_LOD_PAINT_H

#include "bake/lod/album.h"

/* Fills the draft's looks with what the album shows in the same places. */
trp_status trp_paint_draft(const trp_reader *reader, const trp_asset *asset, const trp_album_page *album,
                           trp_draft *draft);

#endif
