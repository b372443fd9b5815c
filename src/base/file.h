/* Whole files in and out. Messages give the cause, and the caller adds the path. */
#ifndef TRP_BASE_FILE_H
#define TRP_BASE_FILE_H

#include "base/memory.h"

typedef struct trp_bytes {
    const uint8_t *data;
    size_t size;
} trp_bytes;

/* Copies a file into the arena. reader may be NULL. One larger than max_size is TRP_ERR_LIMIT, and is not read. */
TRP_PRIVATE_API trp_status trp_file_read(const char *path, const trp_file_reader *reader, uint64_t max_size,
                                         trp_arena *arena, trp_bytes *bytes, trp_error *err);

/* Either the whole file appears at path, or whatever was there stays. */
TRP_PRIVATE_API trp_status trp_file_write(const char *path, trp_bytes bytes, trp_error *err);

#endif
