#ifndef TRP_BASE_CRC32_H
#define TRP_BASE_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib and PNG, carried on from that of the bytes before. The runtime has its own, since it links
 * nothing. */
uint32_t trp_crc32_continue(uint32_t so_far, const uint8_t *bytes, size_t size);

static inline uint32_t trp_crc32(const uint8_t *bytes, size_t size)
{
    return trp_crc32_continue(0, bytes, size);
}

#endif
