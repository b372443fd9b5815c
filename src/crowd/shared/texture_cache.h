/* Textures on the GPU, each held once however many models show it, as those that share a part do. */
#ifndef TRP_CROWD_SHARED_TEXTURE_CACHE_H
#define TRP_CROWD_SHARED_TEXTURE_CACHE_H

#include <troupe/asset.h>

#include "gpu/device.h"

typedef struct trp_cached_texture {
    struct trp_cached_texture *next;
    const void *image; /* what it was made from, which composed assets share */
    bool is_color;
    uint32_t user_count;
    trp_gpu_texture texture;
} trp_cached_texture;

/* Uploads it unless the list has it. A colour map is sRGB, and any other holds plain numbers. */
trp_status trp_texture_acquire(trp_gpu *gpu, trp_cached_texture **cache, const trp_texture *source, bool is_color,
                               trp_cached_texture **acquired, trp_error *err);

/* texture may be NULL. */
void trp_texture_release(trp_gpu *gpu, trp_cached_texture **cache, trp_cached_texture *texture);

#endif
