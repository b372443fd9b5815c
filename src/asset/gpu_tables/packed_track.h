/* A moving track of buffer layout 2. It holds the clip's own integers, so it adds no error, but with each track's keys
 * side by side, as one thread of a shader wants them. */
#ifndef TRP_ASSET_GPU_TABLES_PACKED_TRACK_H
#define TRP_ASSET_GPU_TABLES_PACKED_TRACK_H

#include "asset/clip/clip.h"

/* Gives the words that one lane of a group takes, and writes them unless `words` is NULL. They must be zeros, and
 * start on a cell, which is word `first_word` of the table. */
uint64_t trp_pack_track(const trp_keys *keys, uint32_t group, uint32_t lane, uint64_t first_word, uint32_t *words);

#endif
