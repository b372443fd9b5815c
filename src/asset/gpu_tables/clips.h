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
uint64_t trp_flatten_clips(const trp_asset *asset, trp_cell *cells);

/* The same in layout 2, which keeps maps as the table below does. */
uint64_t trp_flatten_packed_clips(const trp_asset *asset, trp_cell *cells);

/* A table for our own crowds, which lies among others in one buffer and does not repeat their keys. Its addresses
 * count from the buffer's start. A mapped clip keeps its own order of tracks, and word 2 of its second header cell is
 * the cell of its map. That has a cell for each joint, and then one for each morph:
 *   joint  x: the joint in the clip's rig; y: a bit for each channel that is taken; z: 0, or the first of three
 *          cells that hold its trp_joint_source's turn, offset and stretch, and growth
 *   morph  x: its track's number in the clip, or TRP_NONE */
typedef struct trp_shared_table {
    uint32_t first_cell;
    const trp_cell *lent_keys; /* per clip, if they are borrowed: its first header cell in its lender's table */
    bool packed;               /* moving tracks are as in layout 2 */
} trp_shared_table;

TRP_PRIVATE_API uint64_t trp_flatten_shared_clips(const trp_asset *asset, const trp_shared_table *table,
                                                  trp_cell *cells);

enum {
    TRP_CLIP_HEADER_CELLS = 4
};

/* Counting from the table's start. */
static inline uint32_t trp_clip_header_cell(uint32_t clip)
{
    return 1 + TRP_CLIP_HEADER_CELLS * clip;
}

#endif
