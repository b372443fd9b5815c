/* All of an asset's textures side by side in one, so that a clip may cross them and one call draws in any order. */
#ifndef TRP_GL_SPRITES_ATLAS_H
#define TRP_GL_SPRITES_ATLAS_H

#include <troupe/sprite.h>

#include "gl/context.h"

/* Where one of the asset's textures lies. */
typedef struct trp_atlas_page {
    uint32_t x, y, width, height;
} trp_atlas_page;

typedef struct trp_atlas {
    trp_atlas_page *pages;
    trp_gl_texture texture;
    trp_gl_buffer page_buffer;
    trp_gl_buffer table; /* trp_sprite_table's */
} trp_atlas;

/* Starts from zero, and changes bindings. Destroy it whether or not this succeeds. */
trp_status trp_atlas_create(trp_gl *gl, const trp_asset *asset, trp_atlas *atlas, trp_error *err);
void trp_atlas_destroy(trp_gl *gl, trp_atlas *atlas);

#endif
