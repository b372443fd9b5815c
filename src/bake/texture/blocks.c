/* Block-compressed mipmaps, by stb's resizer and encoder. */
#include "bake/texture/blocks.h"

#include <stb_dxt.h>
#include <stb_image_resize.h>
#include <string.h>

#include "asset/texture/texture.h"
#include "base/error.h"

/* A block that hangs over the edge repeats the last row and column. */
static void compress_block(const trp_texture *mip, uint32_t left, uint32_t top, uint8_t *block)
{
    const size_t channels = mip->format == TRP_TEXTURE_BC5 ? 2 : 4;
    uint8_t pixels[TRP_BLOCK_SIDE * TRP_BLOCK_SIDE * 4];
    for (uint32_t i = 0; i < TRP_BLOCK_SIDE * TRP_BLOCK_SIDE; i++) {
        const size_t x = TRP_MIN(left + i % TRP_BLOCK_SIDE, mip->width - 1),
                     y = TRP_MIN(top + i / TRP_BLOCK_SIDE, mip->height - 1);
        memcpy(&pixels[i * channels], &mip->pixels[(y * mip->width + x) * 4], channels);
    }
    if (mip->format == TRP_TEXTURE_BC5)
        stb_compress_bc5_block(block, pixels);
    else
        stb_compress_dxt_block(block, pixels, mip->format == TRP_TEXTURE_BC3, STB_DXT_HIGHQUAL);
}

static void compress_mip(const trp_texture *mip, uint8_t *blocks)
{
    for (uint32_t top = 0; top < mip->height; top += TRP_BLOCK_SIDE) {
        for (uint32_t left = 0; left < mip->width; left += TRP_BLOCK_SIDE, blocks += trp_block_bytes(mip->format))
            compress_block(mip, left, top, blocks);
    }
}

/* Colours are averaged as light, as a GPU does for its own mipmaps. Alpha weighs nothing, since it may be gloss. */
static bool halve(trp_texture *mip, trp_arena *scratch)
{
    const trp_texture larger = *mip;
    mip->width = trp_mip_side(larger.width, 1);
    mip->height = trp_mip_side(larger.height, 1);
    uint8_t *pixels = trp_arena_alloc(scratch, (size_t)mip->width * mip->height, 4);
    mip->pixels = pixels;
    return pixels && stbir_resize_uint8_generic(
                         larger.pixels, (int)larger.width, (int)larger.height, 0, pixels, (int)mip->width,
                         (int)mip->height, 0, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                         mip->format == TRP_TEXTURE_BC5 ? STBIR_COLORSPACE_LINEAR : STBIR_COLORSPACE_SRGB, NULL);
}

trp_status trp_compress_blocks(trp_texture *texture, trp_arena *arena, trp_error *err)
{
    uint8_t *blocks = TRP_NEW(arena, uint8_t, (size_t)trp_mip_offset(texture, texture->mip_count));
    trp_arena scratch = trp_arena_make(&arena->allocator);
    trp_texture mip = *texture;
    bool made = blocks != NULL;
    for (uint32_t i = 0; made && i < texture->mip_count; i++) {
        made = i == 0 || halve(&mip, &scratch);
        if (made)
            compress_mip(&mip, blocks + trp_mip_offset(texture, i));
    }
    trp_arena_free(&scratch);
    texture->blocks = blocks;
    return made ? TRP_OK : TRP_FAIL_MEMORY(err);
}
