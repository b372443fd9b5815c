/* One description of a file's layout serves both saving and loading: each call writes its argument or reads into it.
 *
 * After a failure every call does nothing, and reads give zeros and NULLs, so check trp_archive_ok only before
 * following what was read. Saving never writes through the pointers that it is given. */
#ifndef TRP_ASSET_FILE_ARCHIVE_H
#define TRP_ASSET_FILE_ARCHIVE_H

#include "base/error.h"
#include "base/file.h"

typedef struct trp_archive {
    trp_file *input; /* NULL when saving */
    uint8_t *output; /* NULL when loading, and while a save is only being measured */
    size_t at, end;
    uint32_t version; /* of the format; always the latest when saving */
    trp_arena *arena; /* receives what is loaded */
    trp_status status;
    trp_error *err;
} trp_archive;

static inline bool trp_archive_loading(const trp_archive *archive)
{
    return archive->input != NULL;
}

static inline bool trp_archive_ok(const trp_archive *archive)
{
    return archive->status == TRP_OK;
}

/* A number, or a struct of numbers that has no padding. */
#define TRP_ARCHIVE_VALUE(archive, lvalue) trp_archive_bytes(archive, &(lvalue), sizeof(lvalue))
void trp_archive_bytes(trp_archive *archive, void *value, size_t size);

/* Passes over bytes that are being loaded. */
void trp_archive_skip(trp_archive *archive, size_t size);

/* An array of such values. Loading checks the count against the bytes that remain, then allocates. */
#define TRP_ARCHIVE_ARRAY(archive, pointer, count) trp_archive_array(archive, &(pointer), count, sizeof *(pointer), 0)
void trp_archive_array(trp_archive *archive, void *pointer_address, uint64_t count, size_t item_size,
                       size_t padding_bytes);

/* The same for an array that may be NULL. */
#define TRP_ARCHIVE_OPTIONAL(archive, pointer, count) \
    trp_archive_optional(archive, &(pointer), count, sizeof *(pointer))
void trp_archive_optional(trp_archive *archive, void *pointer_address, uint64_t count, size_t item_size);

/* An array of `height` rows of `width` 32-bit words, compressed as an image's pixels are. */
void trp_archive_packed(trp_archive *archive, void *pointer_address, uint64_t width, uint64_t height);

/* A count, and on loading zeroed room for that many structs, which the caller then archives one by one. Each must
 * take at least four bytes in the file. After a failure the count is 0. */
#define TRP_ARCHIVE_TABLE(archive, pointer, count) trp_archive_table(archive, &(pointer), &(count), sizeof *(pointer))
void trp_archive_table(trp_archive *archive, void *pointer_address, uint32_t *count, size_t item_size);

/* Valid UTF-8, never NULL. */
void trp_archive_string(trp_archive *archive, const char **text);

/* Zeroed room for what is derived on loading. A failure is recorded. */
void *trp_archive_alloc(trp_archive *archive, size_t count, size_t item_size);

/* Archives the number that names how an item is coded, which format 1 lacks and which is then 0. One that is not below
 * `known` is refused as a newer Troupe's. Returns whether all is still well. */
bool trp_archive_coding(trp_archive *archive, uint32_t *coding, uint32_t known, const char *item);

/* Records that memory ran out, unless it has not. Returns whether all is still well. */
static inline bool trp_archive_has_memory(trp_archive *archive, bool has_it)
{
    if (!has_it && trp_archive_ok(archive))
        archive->status = TRP_FAIL_MEMORY(archive->err);
    return has_it && trp_archive_ok(archive);
}

/* Records "the file is damaged: <problem>" unless the condition holds. Returns whether all is still well. */
bool trp_archive_require(trp_archive *archive, bool condition, const char *problem);

#endif
