#include "asset/texture/lossless.h"

enum {
    SHORTEST_NEAR_RUN = 4, /* any shorter, and it saves less than the group after it costs to start */
    SHORTEST_FAR_RUN = 6,
    FAR_RUN_COST = 3, /* in pixels, for its distance */
    FARTHEST = (1 << 24) - 1,
    LONGEST_TOKEN = 3 + TRP_GROUP_PIXELS * 4
};

typedef struct run {
    trp_token_kind kind;
    uint32_t count;  /* 0: there is none */
    uint32_t detail; /* a distance or a nudge */
} run;

static uint32_t match_length(const trp_packer *packer, size_t at, size_t distance)
{
    const size_t most = distance != 0 && distance <= at ? TRP_MIN(packer->count - at, TRP_LONGEST_RUN) : 0;
    uint32_t length = 0;
    while (length < most &&
           trp_pixel_at(packer->pixels, at + length) == trp_pixel_at(packer->pixels, at + length - distance))
        length++;
    return length;
}

/* The distance to the last place where the next few pixels may have come, or 0. It notes this place in turn. */
static uint32_t recall(trp_packer *packer, size_t at)
{
    if (packer->count - at < SHORTEST_FAR_RUN)
        return 0;
    uint32_t hash = 0;
    for (size_t i = 0; i < SHORTEST_FAR_RUN; i++)
        hash = (hash ^ trp_pixel_at(packer->pixels, at + i)) * 0x9E3779B1U;
    uint32_t *seen = &packer->seen[hash >> (32 - TRP_PACKER_HASH_BITS)];
    const uint32_t distance = (uint32_t)at - *seen;
    if (distance != 0)
        *seen = (uint32_t)at;
    return distance <= FARTHEST ? distance : 0;
}

static run find_run(trp_packer *packer, size_t at, uint32_t shortest)
{
    const uint32_t left = match_length(packer, at, 1), above = match_length(packer, at, packer->width);
    run best = left >= above ? (run){TRP_RUN_LEFT, left, 0} : (run){TRP_RUN_ABOVE, above, 0};

    const uint32_t step =
        trp_pixel_subtract(trp_pixel_at(packer->pixels, at), trp_pixel_before(packer->pixels, at, packer->width));
    const uint32_t nudge = trp_pixel_add(step, TRP_NUDGE_BIAS);
    if (best.count == 0 && !(nudge & ~0x03030303U)) {
        const uint32_t count = 1 + match_length(packer, at + 1, 1);
        if (count >= SHORTEST_NEAR_RUN)
            best = (run){TRP_RUN_NUDGED, TRP_MIN(count, TRP_LONGEST_RUN),
                         (nudge | nudge >> 6 | nudge >> 12 | nudge >> 18) & 0xFF};
    }
    const uint32_t distance = recall(packer, at), far = match_length(packer, at, distance);
    if (far >= SHORTEST_FAR_RUN && far > best.count + FAR_RUN_COST)
        best = (run){TRP_RUN_BACK, far, distance};
    return best.count >= shortest ? best : (run){0};
}

static void put_byte(trp_packet *packet, uint32_t byte)
{
    packet->bytes[packet->size++] = (uint8_t)byte;
}

static void put_token(trp_packer *packer, trp_packet *packet, trp_token_kind kind, uint32_t count)
{
    const uint32_t high = (count - 1) >> 4;
    put_byte(packet, (uint32_t)kind << 5 | (high ? 16 : 0) | ((count - 1) & 15));
    if (high)
        put_byte(packet, high);
    packer->done += count;
}

static void put_run(trp_packer *packer, trp_packet *packet, run found)
{
    put_token(packer, packet, found.kind, found.count);
    const uint32_t detail_bytes = found.kind == TRP_RUN_BACK ? 3 : found.kind == TRP_RUN_NUDGED;
    for (uint32_t i = 0; i < detail_bytes; i++)
        put_byte(packet, found.detail >> 8 * i);
}

typedef struct group {
    trp_token_kind kind;
    uint32_t differences[TRP_GROUP_PIXELS];
    uint32_t bits[4], pixel_bits;
} group;

static group try_group(const trp_packer *packer, trp_token_kind kind, uint32_t count)
{
    group tried = {.kind = kind};
    const uint8_t *pixels = packer->pixels;
    uint32_t spread = 0;
    for (size_t i = 0, at = packer->done; i < count; i++, at++) {
        const uint32_t predicted =
            trp_predict_pixel(kind, trp_pixel_before(pixels, at, 1), trp_pixel_before(pixels, at, packer->width),
                              trp_pixel_before(pixels, at, packer->width + 1));
        const uint32_t plain = trp_pixel_subtract(trp_pixel_at(pixels, at), predicted);
        const uint32_t difference = tried.differences[i] = trp_pixel_subtract(plain, trp_green_share(plain));
        /* 0, -1, 1, -2 become 0, 1, 2, 3, so the highest bit that is set gives the width. */
        spread |= (difference << 1 & 0xFEFEFEFEU) ^ (difference >> 7 & 0x01010101U) * 0xFF;
    }
    for (uint32_t channel = 0; channel < 4; channel++) {
        while ((spread >> 8 * channel & 0xFF) >> tried.bits[channel])
            tried.bits[channel]++;
        tried.pixel_bits += tried.bits[channel];
    }
    return tried;
}

static void put_group(trp_packer *packer, trp_packet *packet, uint32_t count)
{
    group best = try_group(packer, TRP_GROUP_LEFT, count);
    for (uint32_t kind = TRP_GROUP_ABOVE; kind <= TRP_GROUP_GRADIENT; kind++) {
        const group tried = try_group(packer, (trp_token_kind)kind, count);
        if (tried.pixel_bits < best.pixel_bits)
            best = tried;
    }
    put_token(packer, packet, best.kind, count);
    put_byte(packet, best.bits[0] | best.bits[1] << 4);
    put_byte(packet, best.bits[2] | best.bits[3] << 4);

    uint32_t bias = 0, pending_bits = 0;
    for (uint32_t channel = 0; channel < 4; channel++)
        bias |= trp_channel_bias(best.bits[channel], channel);
    uint64_t pending = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t stored = trp_pixel_add(best.differences[i], bias);
        for (uint32_t channel = 0; channel < 4; channel++) {
            pending |= (uint64_t)(stored >> 8 * channel & 0xFF) << pending_bits;
            pending_bits += best.bits[channel];
        }
        for (; pending_bits >= 8; pending_bits -= 8, pending >>= 8)
            put_byte(packet, (uint32_t)pending);
    }
    if (pending_bits != 0)
        put_byte(packet, (uint32_t)pending);
}

void trp_pack_pixels(trp_packer *packer, trp_packet *packet)
{
    packet->size = 0;
    /* Each round puts a group, a run or both. */
    while (packer->done < packer->count && packet->size + 2 * LONGEST_TOKEN <= TRP_PACKET_BYTES) {
        const size_t most = TRP_MIN(packer->count - packer->done, TRP_GROUP_PIXELS);
        uint32_t count = 0;
        run found = find_run(packer, packer->done, 2);
        while (found.count == 0 && ++count < most)
            found = find_run(packer, packer->done + count, SHORTEST_NEAR_RUN);
        if (count != 0)
            put_group(packer, packet, count);
        if (found.count != 0)
            put_run(packer, packet, found);
    }
}
