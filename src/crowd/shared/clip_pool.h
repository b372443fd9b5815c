/* Clips on the GPU, each held once however many crowds play it. Crowds that have clips in common keep their tables and
 * masks as blocks of one buffer, a pool, since a shader can be shown only a few buffers. */
#ifndef TRP_CROWD_SHARED_CLIP_POOL_H
#define TRP_CROWD_SHARED_CLIP_POOL_H

#include "asset/gpu_tables/clips.h"
#include "gpu/device.h"

typedef struct trp_pool_block {
    struct trp_pool_block *next; /* in order of place */
    const trp_asset *asset;      /* whose table it is; NULL for masks */
    uint32_t first_cell, cell_count;
    uint32_t user_count;
    trp_cell clip_keys[]; /* each clip's first header cell, for the tables that borrow it */
} trp_pool_block;

typedef struct trp_clip_pool {
    struct trp_clip_pool *next;
    trp_gpu_buffer buffer;
    trp_pool_block *blocks;
} trp_clip_pool;

/* What one crowd holds. Zero is nothing. */
typedef struct trp_crowd_clips {
    trp_clip_pool *pool;
    trp_pool_block **tables; /* those of the assets that lend it clips, and last its own */
    uint32_t table_count;
    trp_pool_block *masks; /* NULL until they are set */
} trp_crowd_clips;

/* Uploads what no pool in the list has. They are to be released even if this fails.
 * Errors: TRP_ERR_MEMORY, or _LIMIT past what a shader can see. */
trp_status trp_clips_acquire(trp_gpu *gpu, trp_clip_pool **pools, const trp_asset *asset, trp_crowd_clips *clips,
                             trp_error *err);
trp_status trp_clips_set_masks(trp_gpu *gpu, trp_crowd_clips *clips, const float *masks, uint64_t size, trp_error *err);
void trp_clips_release(trp_gpu *gpu, trp_clip_pool **pools, trp_crowd_clips *clips);

#endif
