/* An asset's clips as one flat buffer of plain floats, for shaders: shaders/include/trp_clips.glsl reads it.
 *
 * It is addressed in cells of 16 bytes or words of 4.
 *
 *   cell 0        joint count, morph count, clip count, and the cell of the rest pose's tracks
 *   1 + 4 * clip  key count; the cell of its tracks; the words of its key phases (0: evenly spaced) and buckets.
 *                 Then bucket shift and footfall count. Then eight footfalls. The rest pose is one more clip.
 *   after those   the rest pose's rotation, translation and scale for each joint
 *   tracks        a cell for each joint, with the cells of its rotation, translation and scale. Then one for
 *                 each morph, with the word of its weight, and its joint. An address with TRP_TRACK_MOVES is
 *                 that of a value for every key, one after another. Without, it is that of a single value.
 *
 * So the two keys that a thread needs are neighbours, and threads that play one clip read the same few cache lines. */
#ifndef TRP_ASSET_FLAT_CLIPS_H
#define TRP_ASSET_FLAT_CLIPS_H

#include "asset/asset.h"

#define TRP_TRACK_MOVES UINT32_C(0x80000000)

typedef union trp_cell {
    uint32_t words[4];
    float floats[4];
} trp_cell;

/* Gives the number of cells, and with cells NULL does nothing else. Addresses hold up to 2^29 of them. */
TRP_PRIVATE_API uint64_t trp_flatten_clips(const trp_asset *asset, trp_cell *cells);

#endif
