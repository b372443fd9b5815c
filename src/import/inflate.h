/* zlib streams, inflated with the caller's allocator and never past a size that is known beforehand. */
#ifndef TRP_IMPORT_INFLATE_H
#define TRP_IMPORT_INFLATE_H

#include "import/reader.h"

/* Inflates a stream of exactly `size` bytes into scratch, within max_decompressed_bytes. */
trp_status trp_inflate(trp_reader *reader, trp_bytes packed, uint64_t size, uint8_t **unpacked);

#endif
