/* All of an asset's textures side by side in one, so that a clip may cross them and one call draws in any order. */
#ifndef TRP_SPRITE_BATCH_ATLAS_H
#define TRP_SPRITE_BATCH_ATLAS_H

#include <troupe/sprite.h>

#include "gpu/device.h"

/* Where one of the asset's textures lies. */
typedef struct trp_atlas_page {
    uint32_t x, y, width, height;
} trp_atlas_page;

typedef struct trp_atlas {
    trp_atlas_page *pages;
    trp_gpu_texture texture;
    trp_gpu_buffer page_buffer;
    trp_gpu_buffer table; /* trp_sprite_table's */
} trp_atlas;

/* Starts from zero. Destroy it whether or not this succeeds. */
trp_status trp_atlas_create(trp_gpu *gpu, const trp_asset *asset, trp_atlas *atlas, trp_error *err);
void trp_atlas_destroy(trp_gpu *gpu, trp_atlas *atlas);

#endif
