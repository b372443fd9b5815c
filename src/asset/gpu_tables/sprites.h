/* An asset's sprite clips and frames as one flat buffer, for shaders. This is the public trp_sprite_table, whose
 * layout is in docs/integration.md and is frozen: a change needs a new layout number. */
#ifndef TRP_ASSET_GPU_TABLES_SPRITES_H
#define TRP_ASSET_GPU_TABLES_SPRITES_H

#include "asset/gpu_tables/clips.h"

/* Gives the number of cells, and with cells NULL does nothing else. */
TRP_PRIVATE_API uint64_t trp_flatten_sprites(const trp_asset *asset, trp_cell *cells);

#endif
