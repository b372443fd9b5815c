/* Fitting a library's clips to a body that has the same joints, and perhaps other proportions. */
#ifndef TRP_ASSET_COMPOSE_LIBRARY_FIT_H
#define TRP_ASSET_COMPOSE_LIBRARY_FIT_H

#include "asset/compose/composer.h"

/* The result's morph takes the source's of the same name, if its clips move one. Otherwise TRP_NONE. */
uint32_t trp_find_moved_morph(const trp_clip_source *source, const trp_asset *result, uint32_t morph);

/* Fills the joints and morphs of a map from the library to the result, and gives the ratio of their legs.
 * Errors: TRP_ERR_UNSUPPORTED if the rigs do not fit; _MEMORY. */
trp_status trp_fit_library(trp_composer *composer, uint32_t library, trp_clip_map *map, float *leg_ratio);

#endif
