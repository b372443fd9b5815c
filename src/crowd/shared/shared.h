/* What all the crowds of one trp_gpu share, so that a further crowd adds only its characters. */
#ifndef TRP_CROWD_SHARED_SHARED_H
#define TRP_CROWD_SHARED_SHARED_H

#include "crowd/shared/clip_pool.h"
#include "crowd/shared/texture_cache.h"

typedef struct trp_crowd_shared {
    uint32_t crowd_count;
    struct trp_crowd *crowds;
    struct trp_crowd_model *models;
    trp_cached_texture *textures;
    trp_clip_pool *clip_pools;

    /* Scratch: nothing in these outlasts a draw. */
    trp_gpu_buffer palettes, pixels;
} trp_crowd_shared;

/* The first crowd makes it and the last one frees it. NULL when memory runs out. */
trp_crowd_shared *trp_shared_acquire(trp_gpu *gpu);
void trp_shared_release(trp_gpu *gpu);

#endif
