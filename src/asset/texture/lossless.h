/* The lossless coding of RGBA pixels in a file: runs that repeat earlier pixels, and small groups of differences from a
 * prediction, packed in as few bits as each group needs. docs/file-format.md has every bit.
 *
 * An image is a series of packets, so that neither saving nor loading ever holds more than one of them. */
#ifndef TRP_ASSET_TEXTURE_LOSSLESS_H
#define TRP_ASSET_TEXTURE_LOSSLESS_H

#include <string.h>

#include "base/compiler.h"

enum {
    TRP_PACKET_BYTES = 4096,
    TRP_PACKET_SLACK = 80, /* after a packet, so that a token's bytes can be touched before they are counted */
    TRP_LONGEST_RUN = 4096,
    TRP_MOST_PIXELS_PER_BYTE = TRP_LONGEST_RUN / 2,
    TRP_GROUP_PIXELS = 16,
    TRP_PACKER_HASH_BITS = 12
};

/* The top three bits of a token's first byte. */
typedef enum trp_token_kind {
    TRP_RUN_LEFT,
    TRP_RUN_ABOVE,
    TRP_RUN_BACK,
    TRP_RUN_NUDGED, /* of one colour, which is within a step or two of the one above its start */
    TRP_GROUP_LEFT,
    TRP_GROUP_ABOVE,
    TRP_GROUP_MEAN,
    TRP_GROUP_GRADIENT
} trp_token_kind;

typedef struct trp_packet {
    uint32_t size;
    uint8_t bytes[TRP_PACKET_BYTES + TRP_PACKET_SLACK];
} trp_packet;

/* Zero, with the first three filled in, is the start of an image. */
typedef struct trp_packer {
    const uint8_t *pixels;
    size_t width, count;
    size_t done;
    uint32_t seen[1 << TRP_PACKER_HASH_BITS]; /* where each hash of a few pixels last came */
} trp_packer;

/* Packs the next pixels, and moves `done` past them. */
void trp_pack_pixels(trp_packer *packer, trp_packet *packet);

typedef struct trp_unpacker {
    uint8_t *pixels;
    size_t width, count;
    size_t done;
} trp_unpacker;

/* The reverse. False if the packet is wrong. */
bool trp_unpack_pixels(trp_unpacker *unpacker, const trp_packet *packet);

/* A pixel is a u32 with red in its low byte, and sums wrap within each byte. */

static inline uint32_t trp_pixel_at(const uint8_t *pixels, size_t index)
{
    uint32_t pixel;
    memcpy(&pixel, pixels + index * sizeof pixel, sizeof pixel);
    return pixel;
}

/* Zero before the image's start. */
static inline uint32_t trp_pixel_before(const uint8_t *pixels, size_t index, size_t distance)
{
    return index >= distance ? trp_pixel_at(pixels, index - distance) : 0;
}

static inline uint32_t trp_pixel_add(uint32_t a, uint32_t b)
{
    return ((a & 0x7F7F7F7FU) + (b & 0x7F7F7F7FU)) ^ ((a ^ b) & 0x80808080U);
}

static inline uint32_t trp_pixel_subtract(uint32_t a, uint32_t b)
{
    return ((a | 0x80808080U) - (b & 0x7F7F7F7FU)) ^ ((a ^ ~b) & 0x80808080U);
}

/* Green in the places of red and blue, which tend to change as it does. */
static inline uint32_t trp_green_share(uint32_t difference)
{
    return (difference >> 8 & 0xFF) * 0x00010001U;
}

static inline uint32_t trp_predict_pixel(trp_token_kind kind, uint32_t left, uint32_t above, uint32_t corner)
{
    if (kind == TRP_GROUP_MEAN)
        return (left & above) + ((left ^ above) >> 1 & 0x7F7F7F7FU);
    if (kind == TRP_GROUP_GRADIENT)
        return trp_pixel_add(left, trp_pixel_subtract(above, corner));
    return kind == TRP_GROUP_LEFT ? left : above;
}

/* A group has a width of 0 to 8 bits for each channel. Its differences are stored plus half their range. */
static inline uint32_t trp_channel_bias(uint32_t bits, uint32_t channel)
{
    return (1U << bits >> 1) << 8 * channel;
}

#define TRP_NUDGE_BIAS 0x02020202U /* a nudge has two bits a channel */

#endif
