/* Copies whose result this processor will not read. They go past the cache where they can, which spares reading each
 * line before it is overwritten, and evicts nothing. */
#ifndef TRP_BASE_STREAMING_COPY_H
#define TRP_BASE_STREAMING_COPY_H

#include <string.h>

#include "base/compiler.h"

#if TRP_HAS_SSE2
#include <emmintrin.h>
#endif

/* Both addresses and the size are multiples of 16. */
static TRP_FORCE_INLINE void trp_stream_copy(void *to, const void *from, size_t size)
{
#if TRP_HAS_SSE2
    for (size_t i = 0; i < size / sizeof(__m128i); i++)
        _mm_stream_si128((__m128i *)to + i, _mm_load_si128((const __m128i *)from + i));
#else
    memcpy(to, from, size);
#endif
}

/* Comes between the last copy and telling anyone else to read it. */
static inline void trp_stream_finish(void)
{
#if TRP_HAS_SSE2
    _mm_sfence();
#endif
}

#endif
