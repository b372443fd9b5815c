#ifndef TRP_BAKE_LOD_MATCH_BRIGHTNESS_H
#define TRP_BAKE_LOD_MATCH_BRIGHTNESS_H

#include "bake/lod/reference_views.h"

/* Scales a painted draft's colours until, under a sky, it is on average as bright as the album. Painting alone leaves
 * it too bright: thin dark parts lose pixels to their neighbours, and averaged normals catch more light. */
trp_status trp_match_exposure(const trp_reader *reader, const trp_asset *asset, const trp_album_page *album,
                              trp_draft *draft);

#endif
