/* A mesh's influences turned round for the CPU's vector kernels. Neighbouring vertices mostly share their bones, so
 * each block of eight lists the few matrices that move it, with a weight for each vertex. This is never stored in a
 * file. */
#ifndef TRP_ASSET_SKIN_BLOCKS_H
#define TRP_ASSET_SKIN_BLOCKS_H

#include "asset/clip/clip.h"

enum {
    TRP_BLOCK_VERTICES = TRP_GROUP_LANES
};

typedef struct trp_block_influence {
    float weights[TRP_BLOCK_VERTICES];
    uint32_t palette_index;
} trp_block_influence;

typedef struct trp_delta_place {
    uint32_t vertex;
    uint32_t delta; /* in the mesh's morph_deltas */
} trp_delta_place;

/* A mesh's deltas by morph: first_morph + i has places[starts[i]] up to places[starts[i + 1]], in order of vertex. */
typedef struct trp_morph_index {
    uint32_t first_morph, morph_count;
    const uint32_t *starts;
    const trp_delta_place *places;
} trp_morph_index;

/* Block b has influences[starts[b]] up to influences[starts[b + 1]]. */
typedef struct trp_skin_blocks {
    const uint32_t *starts;
    const trp_block_influence *influences;
    trp_morph_index morphs;
} trp_skin_blocks;

/* Once the meshes' influences are final: works out the asset's skin_blocks. Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_asset_finish_meshes(trp_asset *asset, trp_error *err);

#endif
