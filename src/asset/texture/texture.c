#include "asset/texture/texture.h"

#include <string.h>

#include "base/color.h"

uint64_t trp_mip_offset(const trp_texture *texture, uint32_t mip)
{
    uint64_t blocks = 0;
    for (uint32_t i = 0; i < mip; i++) {
        const uint64_t columns = (trp_mip_side(texture->width, i) + TRP_BLOCK_SIDE - 1) / TRP_BLOCK_SIDE;
        blocks += columns * ((trp_mip_side(texture->height, i) + TRP_BLOCK_SIDE - 1) / TRP_BLOCK_SIDE);
    }
    return blocks * trp_block_bytes(texture->format);
}

bool trp_same_image(const trp_texture *a, const trp_texture *b)
{
    if (a->width != b->width || a->height != b->height || a->format != b->format)
        return false;
    if (a->pixels)
        return a->pixels == b->pixels || memcmp(a->pixels, b->pixels, (size_t)a->width * a->height * 4) == 0;
    if (a->blocks)
        return a->blocks == b->blocks || memcmp(a->blocks, b->blocks, (size_t)trp_mip_offset(a, a->mip_count)) == 0;
    return a->name == b->name; /* two files may mean different images by one name */
}

void trp_texture_mean(const trp_texture *texture, float mean[4])
{
    if (!texture->pixels) {
        memcpy(mean, texture->mean, sizeof texture->mean);
        return;
    }
    const size_t pixel_count = (size_t)texture->width * texture->height;
    for (uint32_t channel = 0; channel < 4; channel++) {
        uint64_t histogram[256] = {0};
        for (size_t i = 0; i < pixel_count; i++)
            histogram[texture->pixels[4 * i + channel]]++;
        double sum = 0;
        for (uint32_t i = 0; i < 256; i++)
            sum += (double)histogram[i] * (channel < 3 ? trp_srgb_to_linear((float)i / 255) : (float)i / 255);
        mean[channel] = (float)(sum / (double)pixel_count);
    }
}
