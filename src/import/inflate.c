#include "import/inflate.h"

#include <inttypes.h>
#include <limits.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    DEFLATE_BEST_RATIO = 1032,
    DISCARDED_BYTES = 1 << 18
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

static bool open_stream(const trp_reader *reader, trp_bytes packed, z_stream *stream)
{
    *stream = (z_stream){.next_in = packed.data,
                         .avail_in = (uInt)TRP_MIN(packed.size, UINT_MAX),
                         .zalloc = zlib_allocate,
                         .zfree = zlib_release,
                         .opaque = &reader->scratch->allocator};
    return inflateInit(stream) == Z_OK;
}

static trp_status close_stream(const trp_reader *reader, z_stream *stream, int result, bool fits)
{
    const char *cause = stream->msg ? stream->msg : "it is not of the stated size";
    inflateEnd(stream);
    if (result == Z_MEM_ERROR)
        return TRP_FAIL_MEMORY(reader->err);
    if (result != Z_STREAM_END || !fits)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "compressed data is damaged: %s", cause);
    return TRP_OK;
}

trp_status trp_inflate(trp_reader *reader, trp_bytes packed, uint64_t size, uint8_t **unpacked)
{
    TRP_TRY(trp_reserve_decompressed(reader, size));
    if (size / DEFLATE_BEST_RATIO > packed.size || size > UINT_MAX)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT,
                        "%zu compressed bytes cannot hold the %" PRIu64 " that they claim", packed.size, size);
    *unpacked = TRP_NEW(reader->scratch, uint8_t, (size_t)size);
    z_stream stream;
    if (!*unpacked || !open_stream(reader, packed, &stream))
        return TRP_FAIL_MEMORY(reader->err);
    stream.next_out = *unpacked;
    stream.avail_out = (uInt)size;
    const int result = inflate(&stream, Z_FINISH);
    return close_stream(reader, &stream, result, stream.avail_out == 0);
}

trp_status trp_check_inflated_size(trp_reader *reader, trp_bytes packed, uint64_t most)
{
    const uInt room = (uInt)TRP_MIN(most + 1, DISCARDED_BYTES);
    uint8_t *discarded = TRP_NEW(reader->scratch, uint8_t, room);
    z_stream stream;
    if (!discarded || !open_stream(reader, packed, &stream))
        return TRP_FAIL_MEMORY(reader->err);
    int result = inflateValidate(&stream, false);
    uint64_t size = 0;
    while (result == Z_OK && size <= most) {
        stream.next_out = discarded;
        stream.avail_out = room;
        result = inflate(&stream, Z_NO_FLUSH);
        size += room - stream.avail_out;
    }
    return close_stream(reader, &stream, result, size <= most);
}
