#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

size_t trp_utf8_sequence_length(const char *text, size_t size)
{
    static const uint32_t smallest_code_point[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (size == 0)
        return 0;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4)
        return 0;

    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (length > size)
        return 0;
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = code_point >= 0xD800 && code_point <= 0xDFFF;
    return code_point < smallest_code_point[length] || code_point > 0x10FFFF || surrogate ? 0 : length;
}

bool trp_utf8_is_valid(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        const size_t length = trp_utf8_sequence_length(text + at, size - at);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

void trp_utf8_make_printable(char *text)
{
    const size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        const uint8_t *bytes = (const uint8_t *)text + at;
        const size_t length = trp_utf8_sequence_length(text + at, size - at);
        const bool c0_control = bytes[0] < 0x20 || bytes[0] == 0x7F;
        const bool c1_control = length == 2 && bytes[0] == 0xC2 && bytes[1] < 0xA0;
        if (length == 0 || c0_control || c1_control)
            text[at++] = '?';
        else
            at += length;
    }
}

void trp_utf8_format_message(char *text, size_t capacity, const char *format, va_list arguments)
{
    if (vsnprintf(text, capacity, format, arguments) >= (int)capacity) {
        size_t last = capacity - 2;
        while (last > 0 && capacity - last < 5 && ((uint8_t)text[last] & 0xC0) == 0x80)
            last--;
        if (trp_utf8_sequence_length(text + last, capacity - 1 - last) == 0)
            text[last] = '\0';
    }
    trp_utf8_make_printable(text);
}
