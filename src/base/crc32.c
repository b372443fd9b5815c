#include "base/crc32.h"

enum {
    STRIDE = 8
};

/* A CRC is linear, so the compiler can fill a row of 256 remainders from those of the eight single bits. */
#define ROW_2(x, b0) (x), (x) ^ (b0)
#define ROW_4(x, b0, b1) ROW_2(x, b0), ROW_2((x) ^ (b1), b0)
#define ROW_8(x, b0, b1, b2) ROW_4(x, b0, b1), ROW_4((x) ^ (b2), b0, b1)
#define ROW_16(x, b0, b1, b2, b3) ROW_8(x, b0, b1, b2), ROW_8((x) ^ (b3), b0, b1, b2)
#define ROW_32(x, b0, b1, b2, b3, b4) ROW_16(x, b0, b1, b2, b3), ROW_16((x) ^ (b4), b0, b1, b2, b3)
#define ROW_64(x, b0, b1, b2, b3, b4, b5) ROW_32(x, b0, b1, b2, b3, b4), ROW_32((x) ^ (b5), b0, b1, b2, b3, b4)
#define ROW(b0, b1, b2, b3, b4, b5, b6, b7)                                                                     \
    ROW_64(0U, b0, b1, b2, b3, b4, b5), ROW_64(b6, b0, b1, b2, b3, b4, b5), ROW_64(b7, b0, b1, b2, b3, b4, b5), \
        ROW_64((b6) ^ (b7), b0, b1, b2, b3, b4, b5)

/* table[n][b] is the remainder of byte b followed by n zero bytes, so a stride's look-ups are independent. */
static const uint32_t table[STRIDE][256] = {
    {ROW(0x77073096, 0xEE0E612C, 0x076DC419, 0x0EDB8832, 0x1DB71064, 0x3B6E20C8, 0x76DC4190, 0xEDB88320)},
    {ROW(0x191B3141, 0x32366282, 0x646CC504, 0xC8D98A08, 0x4AC21251, 0x958424A2, 0xF0794F05, 0x3B83984B)},
    {ROW(0x01C26A37, 0x0384D46E, 0x0709A8DC, 0x0E1351B8, 0x1C26A370, 0x384D46E0, 0x709A8DC0, 0xE1351B80)},
    {ROW(0xB8BC6765, 0xAA09C88B, 0x8F629757, 0xC5B428EF, 0x5019579F, 0xA032AF3E, 0x9B14583D, 0xED59B63B)},
    {ROW(0x3D6029B0, 0x7AC05360, 0xF580A6C0, 0x30704BC1, 0x60E09782, 0xC1C12F04, 0x58F35849, 0xB1E6B092)},
    {ROW(0xCB5CD3A5, 0x4DC8A10B, 0x9B914216, 0xEC53826D, 0x03D6029B, 0x07AC0536, 0x0F580A6C, 0x1EB014D8)},
    {ROW(0xA6770BB4, 0x979F1129, 0xF44F2413, 0x33EF4E67, 0x67DE9CCE, 0xCFBD399C, 0x440B7579, 0x8816EAF2)},
    {ROW(0xCCAA009E, 0x4225077D, 0x844A0EFA, 0xD3E51BB5, 0x7CBB312B, 0xF9766256, 0x299DC2ED, 0x533B85DA)},
};

uint32_t trp_crc32_continue(uint32_t so_far, const uint8_t *bytes, size_t size)
{
    uint32_t crc = ~so_far;
    for (; size >= STRIDE; bytes += STRIDE, size -= STRIDE) {
        /* The last four bytes do not wait for the stride before. */
        const uint32_t late = table[3][bytes[4]] ^ table[2][bytes[5]] ^ table[1][bytes[6]] ^ table[0][bytes[7]];
        crc ^= bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
        crc = (late ^ table[7][crc & 0xFF]) ^ table[4][crc >> 24] ^
              (table[6][crc >> 8 & 0xFF] ^ table[5][crc >> 16 & 0xFF]);
    }
    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ table[0][(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}
