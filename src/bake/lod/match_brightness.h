#ifndef TRP_BAKE_LOD_MATCH_BRIGHTNESS_H
#define TRP_BAKE_LOD_MATCH_BRIGHTNESS_H

#include "bake/lod/reference_views.h"

/* Scales a far level's colours until, under a sky, it is on average as bright as the reference views. Baking colours
 * alone leaves it too bright: thin dark parts lose pixels to their neighbours, and averaged normals catch more light.
 */
trp_status trp_match_brightness(const trp_reader *reader, const trp_asset *asset, const trp_reference_view *references,
                                trp_lod_mesh *lod);

#endif
