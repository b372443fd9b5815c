/* What follows from a texture's size and format. */
#ifndef TRP_ASSET_TEXTURE_TEXTURE_H
#define TRP_ASSET_TEXTURE_TEXTURE_H

#include <troupe/asset.h>

#include "base/compiler.h"

enum {
    TRP_MAX_TEXTURE_SIDE = 1 << 20,
    TRP_BLOCK_SIDE = 4
};

static inline uint32_t trp_mip_side(uint32_t side, uint32_t mip)
{
    return TRP_MAX(side >> mip, 1);
}

/* Down to 1 x 1. */
static inline uint32_t trp_full_mip_count(uint32_t width, uint32_t height)
{
    uint32_t count = 0;
    while (TRP_MAX(width, height) >> count)
        count++;
    return count;
}

static inline uint32_t trp_block_bytes(trp_texture_format format)
{
    return format == TRP_TEXTURE_BC1 ? 8 : 16;
}

/* Where a mipmap starts in a texture's blocks. That of mip_count is their size. */
TRP_PRIVATE_API uint64_t trp_mip_offset(const trp_texture *texture, uint32_t mip);

/* Whether two textures show the same: by their pixels or blocks. One that is only a name matches itself alone. */
TRP_PRIVATE_API bool trp_same_image(const trp_texture *a, const trp_texture *b);

/* As a linear colour, whatever the format. */
TRP_PRIVATE_API void trp_texture_mean(const trp_texture *texture, float mean[4]);

#endif
