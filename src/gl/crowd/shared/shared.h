/* What all the crowds of one trp_gl share, so that a further crowd adds only its characters. */
#ifndef TRP_GL_CROWD_SHARED_SHARED_H
#define TRP_GL_CROWD_SHARED_SHARED_H

#include "gl/crowd/shared/clip_pool.h"
#include "gl/crowd/shared/staging.h"
#include "gl/crowd/shared/texture_cache.h"

typedef struct trp_crowd_shared {
    uint32_t crowd_count;
    struct trp_crowd *crowds;
    struct trp_crowd_model *models;
    trp_cached_texture *textures;
    trp_clip_pool *clip_pools;

    /* Scratch: nothing in these outlasts a draw. */
    trp_staging staging;
    trp_gl_buffer palettes, pixels;
} trp_crowd_shared;

/* The first crowd makes it and the last one frees it. NULL when memory runs out. */
trp_crowd_shared *trp_shared_acquire(trp_gl *gl);
void trp_shared_release(trp_gl *gl);

#endif
