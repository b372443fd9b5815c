/* An asset's clips and rig as one flat buffer of plain floats, for shaders. This is the public trp_clip_table, whose
 * layout is in docs/integration.md and is frozen: a change needs a new layout number.
 *
 * The two keys that a thread needs are neighbours, and threads that play one clip read the same few cache lines. */
#ifndef TRP_ASSET_GPU_TABLES_CLIPS_H
#define TRP_ASSET_GPU_TABLES_CLIPS_H

#include "asset/asset.h"

#define TRP_TRACK_MOVES UINT32_C(0x80000000)

typedef union trp_cell {
    uint32_t words[4];
    float floats[4];
} trp_cell;

/* Gives the number of cells, and with cells NULL does nothing else. Addresses hold up to 2^29 of them. */
TRP_PRIVATE_API uint64_t trp_flatten_clips(const trp_asset *asset, trp_cell *cells);

#endif
