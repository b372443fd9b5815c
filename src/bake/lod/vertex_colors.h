#ifndef TRP_BAKE_LOD_VERTEX_COLORS_H
#define TRP_BAKE_LOD_VERTEX_COLORS_H

#include "bake/lod/reference_views.h"

/* Fills the draft's looks with what the album shows in the same places. */
trp_status trp_paint_draft(const trp_reader *reader, const trp_asset *asset, const trp_album_page *album,
                           trp_draft *draft);

#endif
