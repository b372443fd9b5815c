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

/* Block b has influences[starts[b]] up to influences[starts[b + 1]]. */
typedef struct trp_skin_blocks {
    const uint32_t *starts;
    const trp_block_influence *influences;
} trp_skin_blocks;

/* Once the meshes' influences are final: works out the asset's skin_blocks. Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_asset_finish_meshes(trp_asset *asset, trp_error *err);

#endif
