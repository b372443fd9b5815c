/* Levels of detail for the result, from those that each piece was baked with. */
#ifndef TRP_ASSET_COMPOSE_LEVELS_H
#define TRP_ASSET_COMPOSE_LEVELS_H

#include "asset/compose/composer.h"

/* Gives the errors of the result's levels, rising, and how many there are. */
uint32_t trp_choose_levels(const trp_composer *composer, float errors_m[TRP_MAX_LODS]);

/* The piece's coarsest level within that error, where 0 is its own meshes. TRP_NONE if it is too small to show. */
uint32_t trp_piece_level(const trp_composer *composer, const trp_piece *piece, float error_m);

#endif
