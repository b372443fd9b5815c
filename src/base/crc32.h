#ifndef TRP_BASE_CRC32_H
#define TRP_BASE_CRC32_H

#include <stddef.h>
#include <stdint.h>

/* The CRC-32 of zlib and PNG. The runtime has its own, since it links nothing. */
uint32_t trp_crc32(const uint8_t *bytes, size_t size);

#endif
