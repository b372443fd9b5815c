/* Hashes by which a snapshot tells whether two animators mean the same thing by a handle. */
#ifndef TRP_PLAY_SNAPSHOT_FINGERPRINT_H
#define TRP_PLAY_SNAPSHOT_FINGERPRINT_H

#include <string.h>

#include "base/crc32.h"

static inline uint32_t trp_fingerprint(uint32_t so_far, const void *bytes, size_t size)
{
    return so_far * 31 + trp_crc32(bytes, size);
}

static inline uint32_t trp_fingerprint_text(uint32_t so_far, const char *text)
{
    return trp_fingerprint(so_far, text, strlen(text));
}

#endif
