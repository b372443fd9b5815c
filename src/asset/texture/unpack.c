#include "asset/texture/lossless.h"

static void put_pixel(uint8_t *pixels, size_t index, uint32_t pixel)
{
    memcpy(pixels + index * sizeof pixel, &pixel, sizeof pixel);
}

static void fill(const trp_unpacker *image, uint32_t count, uint32_t pixel)
{
    uint8_t *out = image->pixels + image->done * sizeof pixel;
    for (uint32_t i = 0; i < count; i++)
        put_pixel(out, i, pixel);
}

/* A run may be longer than its distance, and then repeats itself. */
static bool copy_back(const trp_unpacker *image, uint32_t count, size_t distance)
{
    if (distance == 0 || distance > image->done)
        return false;
    uint8_t *out = image->pixels + image->done * 4;
    const uint8_t *const from = out - distance * 4, *const end = out + (size_t)count * 4;
    while (out != end) {
        const size_t size = (size_t)TRP_MIN(out - from, end - out);
        out = (uint8_t *)memcpy(out, from, size) + size;
    }
    return true;
}

/* Gives the byte after the group, or NULL if it is wrong. */
static const uint8_t *unpack_group(const trp_unpacker *image, trp_token_kind kind, uint32_t count, const uint8_t *in)
{
    const uint32_t bits[4] = {in[0] & 15U, in[0] >> 4, in[1] & 15U, in[1] >> 4};
    uint32_t shifts[4], masks[4], pixel_bits = 0, bias = 0;
    for (uint32_t channel = 0; channel < 4; channel++) {
        if (bits[channel] > 8 || count > TRP_GROUP_PIXELS)
            return NULL;
        shifts[channel] = 8 * channel - pixel_bits;
        masks[channel] = ((1U << bits[channel]) - 1) << 8 * channel;
        bias |= trp_channel_bias(bits[channel], channel);
        pixel_bits += bits[channel];
    }
    uint8_t *pixels = image->pixels;
    const size_t first = image->done, width = image->width;
    uint32_t left = trp_pixel_before(pixels, first, 1), corner = trp_pixel_before(pixels, first, width + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t window;
        memcpy(&window, in + 2 + i * pixel_bits / 8, sizeof window);
        const uint32_t packed = (uint32_t)(window >> i * pixel_bits % 8);
        const uint32_t stored = (packed & masks[0]) | (packed << shifts[1] & masks[1]) |
                                (packed << shifts[2] & masks[2]) | (packed << shifts[3] & masks[3]);
        const uint32_t difference = trp_pixel_subtract(stored, bias),
                       above = trp_pixel_before(pixels, first + i, width);
        left = trp_pixel_add(trp_predict_pixel(kind, left, above, corner),
                             trp_pixel_add(difference, trp_green_share(difference)));
        put_pixel(pixels, first + i, left);
        corner = above;
    }
    return in + 2 + (count * pixel_bits + 7) / 8;
}

/* Gives the byte after the token, or NULL if it is wrong. */
static const uint8_t *unpack_token(const trp_unpacker *image, trp_token_kind kind, uint32_t count, const uint8_t *in)
{
    switch (kind) {
    case TRP_RUN_LEFT:
        fill(image, count, trp_pixel_before(image->pixels, image->done, 1));
        return in;
    case TRP_RUN_ABOVE:
        return copy_back(image, count, image->width) ? in : NULL;
    case TRP_RUN_BACK:
        return copy_back(image, count, in[0] | (size_t)in[1] << 8 | (size_t)in[2] << 16) ? in + 3 : NULL;
    case TRP_RUN_NUDGED: {
        const uint32_t nudge = (*in & 0x03U) | (*in & 0x0CU) << 6 | (*in & 0x30U) << 12 | (*in & 0xC0U) << 18;
        const uint32_t above = trp_pixel_before(image->pixels, image->done, image->width);
        fill(image, count, trp_pixel_add(above, trp_pixel_subtract(nudge, TRP_NUDGE_BIAS)));
        return in + 1;
    }
    default:
        return unpack_group(image, kind, count, in);
    }
}

bool trp_unpack_pixels(trp_unpacker *unpacker, const trp_packet *packet)
{
    const uint8_t *in = packet->bytes, *const end = in + packet->size;
    while (in < end) {
        const uint32_t first = *in++;
        const uint32_t count = 1 + ((first & 15) | (first & 16 ? (uint32_t)*in++ << 4 : 0));
        in = count <= unpacker->count - unpacker->done ? unpack_token(unpacker, (trp_token_kind)(first >> 5), count, in)
                                                       : NULL;
        if (!in)
            return false;
        unpacker->done += count;
    }
    return in == end && packet->size != 0;
}
