/* What every reader asks of raw bytes. Unlike <ctype.h>, none of it depends on the process's locale. */
#ifndef TRP_IMPORT_BYTES_H
#define TRP_IMPORT_BYTES_H

#include <string.h>

#include "base/file.h"

static inline bool trp_starts_with(trp_bytes bytes, const char *prefix)
{
    return bytes.size >= strlen(prefix) && memcmp(bytes.data, prefix, strlen(prefix)) == 0;
}

/* size is at most 4. */
static inline uint32_t trp_little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline char trp_ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool trp_is_letter(char c)
{
    return trp_ascii_lower(c) >= 'a' && trp_ascii_lower(c) <= 'z';
}

static inline bool trp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool trp_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

#endif
