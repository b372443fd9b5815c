#include "base/crc32.h"

enum {
    STRIDE = 8
};

uint32_t trp_crc32(const uint8_t *bytes, size_t size)
{
    /* table[n][b] is the remainder of byte b followed by n zero bytes, so a stride's look-ups are independent. */
    uint32_t table[STRIDE][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t remainder = byte;
        for (uint32_t bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1 ? UINT32_C(0xEDB88320) : 0);
        table[0][byte] = remainder;
    }
    for (uint32_t n = 1; n < STRIDE; n++) {
        for (uint32_t byte = 0; byte < 256; byte++)
            table[n][byte] = table[n - 1][byte] >> 8 ^ table[0][table[n - 1][byte] & 0xFF];
    }

    uint32_t crc = UINT32_MAX;
    for (; size >= STRIDE; bytes += STRIDE, size -= STRIDE) {
        const uint64_t pending = crc;
        crc = 0;
        for (uint32_t i = 0; i < STRIDE; i++)
            crc ^= table[STRIDE - 1 - i][(bytes[i] ^ pending >> (8 * i)) & 0xFF];
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[0][(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}
