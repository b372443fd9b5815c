/* The number types of ase-file-specs.md, taken one after another. */
#ifndef TRP_IMPORT_SPRITE_ASEPRITE_CURSOR_H
#define TRP_IMPORT_SPRITE_ASEPRITE_CURSOR_H

#include "import/bytes.h"

/* Reading past its end gives zeros, and is remembered. */
typedef struct cursor {
    trp_bytes rest;
    bool overran;
} cursor;

static inline trp_bytes take(cursor *in, uint64_t size)
{
    in->overran |= size > in->rest.size;
    const trp_bytes taken = {in->rest.data, in->overran ? 0 : (size_t)size};
    in->rest = (trp_bytes){taken.data + taken.size, in->rest.size - taken.size};
    return taken;
}

static inline uint32_t take_unsigned(cursor *in, size_t size)
{
    const trp_bytes bytes = take(in, size);
    return trp_little_endian(bytes.data, bytes.size);
}

static inline uint8_t take_byte(cursor *in)
{
    return (uint8_t)take_unsigned(in, 1);
}

static inline uint32_t take_word(cursor *in)
{
    return take_unsigned(in, 2);
}

static inline int32_t take_short(cursor *in)
{
    return (int16_t)take_unsigned(in, 2);
}

static inline uint32_t take_dword(cursor *in)
{
    return take_unsigned(in, 4);
}

static inline int32_t take_long(cursor *in)
{
    return (int32_t)take_unsigned(in, 4);
}

#endif
