#include "import/inflate.h"

#include <inttypes.h>
#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    DEFLATE_BEST_RATIO = 1032
};

static void *zlib_allocate(void *allocator, unsigned count, unsigned size)
{
    const trp_allocator *source = allocator;
    return source->allocate(source->user, (size_t)count * size);
}

static void zlib_release(void *allocator, void *block)
{
    const trp_allocator *source = allocator;
    source->release(source->user, block);
}

trp_status trp_inflate(trp_reader *reader, trp_bytes packed, uint64_t size, uint8_t **unpacked)
{
    TRP_TRY(trp_reserve_decompressed(reader, size));
    if (size / DEFLATE_BEST_RATIO > packed.size || size > UINT_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT,
                        "%zu compressed bytes cannot hold the %" PRIu64 " that they claim", packed.size, size);
    *unpacked = TRP_NEW(reader->scratch, uint8_t, (size_t)size);
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)TRP_MIN(packed.size, UINT_MAX),
                       .next_out = *unpacked,
                       .avail_out = (uInt)size,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_release,
                       .opaque = &reader->scratch->allocator};
    if (!*unpacked || inflateInit(&stream) != Z_OK)
        return TRP_FAIL_MEMORY(reader->err);
    const int result = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it is not of the stated size";
    inflateEnd(&stream);
    if (result == Z_MEM_ERROR)
        return TRP_FAIL_MEMORY(reader->err);
    if (result != Z_STREAM_END || stream.avail_out != 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "compressed data is damaged: %s", cause);
    return TRP_OK;
}
