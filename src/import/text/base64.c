#include "import/text/base64.h"

static int base64_digit(uint8_t c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' || c == '-' ? 62 : c == '/' || c == '_' ? 63 : -1;
}

bool trp_decode_base64(uint8_t *text, size_t *size)
{
    uint32_t bits = 0, bit_count = 0;
    size_t written = 0;
    for (size_t i = 0; i < *size && text[i] != '='; i++) {
        if (text[i] <= ' ')
            continue;
        const int digit = base64_digit(text[i]);
        if (digit < 0)
            return false;
        bits = (bits & 0xFF) << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            text[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}
