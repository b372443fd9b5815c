/* Files in and out. Messages give the cause, and the caller adds the path. */
#ifndef TRP_BASE_FILE_H
#define TRP_BASE_FILE_H

#include <stdio.h>

#include "base/memory.h"

typedef struct trp_bytes {
    const uint8_t *data;
    size_t size;
} trp_bytes;

/* A file that is open for reading: a stream from the file system, or bytes that a file reader or the caller lends. */
typedef struct trp_file {
    FILE *stream; /* NULL for lent bytes */
    const uint8_t *lent;
    uint64_t size, at;
    const trp_file_reader *lender; /* may be NULL */
} trp_file;

/* reader may be NULL. */
TRP_PRIVATE_API trp_status trp_file_open(const char *path, const trp_file_reader *reader, trp_file *file,
                                         trp_error *err);
TRP_PRIVATE_API void trp_file_close(trp_file *file);

/* Copies the next bytes, or passes over them if `to` is NULL. False if it cannot have them all. */
TRP_PRIVATE_API bool trp_file_take(trp_file *file, void *to, size_t size);
TRP_PRIVATE_API void trp_file_rewind(trp_file *file);

/* Copies all of an open file into the arena. One larger than max_size is TRP_ERR_LIMIT, and is not read. */
TRP_PRIVATE_API trp_status trp_file_take_all(trp_file *file, uint64_t max_size, trp_arena *arena, trp_bytes *bytes,
                                             trp_error *err);

/* Opens a file, takes all of it and closes it. */
TRP_PRIVATE_API trp_status trp_file_read(const char *path, const trp_file_reader *reader, uint64_t max_size,
                                         trp_arena *arena, trp_bytes *bytes, trp_error *err);

/* Either the whole file appears at path, or whatever was there stays. */
TRP_PRIVATE_API trp_status trp_file_write(const char *path, trp_bytes bytes, trp_error *err);

#endif
