/* A mesh turned round for the CPU's vector kernels, in blocks of eight vertices. Neighbours mostly share their bones,
 * so each block lists the few matrices that move it, with a weight for each vertex. This is never stored in a file. */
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

/* Component by component, with zeros after the mesh's last. */
typedef struct trp_block_vertices {
    float positions[3][TRP_BLOCK_VERTICES], normals[3][TRP_BLOCK_VERTICES];
} trp_block_vertices;

typedef struct trp_vertex_delta {
    trp_vec3 position, normal;
} trp_vertex_delta;

/* A mesh's deltas by morph, so that those of a morph in use lie together: first_morph + i has those from starts[i] up
 * to starts[i + 1], in order of vertex. */
typedef struct trp_morph_index {
    uint32_t first_morph, morph_count;
    const uint32_t *starts;
    const uint32_t *vertices;
    const trp_vertex_delta *deltas; /* a spare one follows, for whole-vector loads */
} trp_morph_index;

/* Block b has influences[starts[b]] up to influences[starts[b + 1]], and always one or more. */
typedef struct trp_skin_blocks {
    const uint32_t *starts;
    const trp_block_influence *influences;
    const trp_block_vertices *vertices;
    trp_morph_index morphs;
} trp_skin_blocks;

/* Once the meshes are final: works out the asset's skin_blocks. Errors: TRP_ERR_MEMORY. */
TRP_PRIVATE_API trp_status trp_asset_finish_meshes(trp_asset *asset, trp_error *err);

/* The same, given each mesh's blocks with their vertices and morphs, which may be another asset's. */
trp_status trp_asset_finish_blocks(trp_asset *asset, trp_skin_blocks *blocks, trp_error *err);

#endif
