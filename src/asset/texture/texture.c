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
