#include "failure/failure.h"

#include <stdio.h>

size_t printable_length(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text, lead = bytes[0];
    if (lead < 0xC2 || lead > 0xF4)
        return lead >= 0x20 && lead < 0x7F;
    /* The second byte tells of control codes, overlong forms, surrogates and numbers past the last character. */
    const uint8_t lowest = lead == 0xC2 || lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const uint8_t highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    const size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    }
    return bytes[1] >= lowest && bytes[1] <= highest ? length : 0;
}

void format_message(char *text, size_t capacity, const char *format, va_list values)
{
    const bool cut = vsnprintf(text, capacity, format, values) >= (int)capacity;
    for (size_t at = 0; text[at] != '\0'; at += printable_length(text + at)) {
        if (printable_length(text + at) == 0)
            text[at] = cut && capacity - at <= 4 ? '\0' : '?';
    }
}

void fill_error(trp_error *err, trp_status status, const char *format, ...)
{
    trp_error failure = {.byte_offset = UINT64_MAX, .status = status};
    va_list values;
    va_start(values, format);
    format_message(failure.message, sizeof failure.message, format, values);
    va_end(values);
    if (err)
        *err = failure;
}
