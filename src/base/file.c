#include "base/file.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/error.h"
#include "base/platform.h"

static trp_status fail_with_errno(trp_error *err, const char *action)
{
    return TRP_FAIL(err, TRP_ERR_IO, "cannot %s: %s", action, errno == EINVAL ? "not a regular file" : strerror(errno));
}

static trp_status make_room(uint64_t size, uint64_t max_size, trp_arena *arena, uint8_t **room, trp_error *err)
{
    if (size > max_size || size > SIZE_MAX / 2)
        return TRP_FAIL(err, TRP_ERR_LIMIT,
                        "the file has %" PRIu64 " bytes, limit is %" PRIu64 ": raise max_file_bytes", size, max_size);
    *room = TRP_NEW(arena, uint8_t, (size_t)size);
    return *room ? TRP_OK : TRP_FAIL_MEMORY(err);
}

static trp_status read_from_caller(const char *path, const trp_file_reader *reader, uint64_t max_size, trp_arena *arena,
                                   trp_bytes *bytes, trp_error *err)
{
    const void *lent = NULL;
    size_t size = 0;
    if (!reader->open || !reader->open(reader->user, path, &lent, &size))
        return TRP_FAIL(err, TRP_ERR_IO, "cannot open: the file reader does not have it");

    uint8_t *room = NULL;
    const trp_status status = make_room(size, max_size, arena, &room, err);
    if (status == TRP_OK)
        *bytes = (trp_bytes){size ? memcpy(room, lent, size) : room, size};
    if (reader->close)
        reader->close(reader->user, lent);
    return status;
}

trp_status trp_file_read(const char *path, const trp_file_reader *reader, uint64_t max_size, trp_arena *arena,
                         trp_bytes *bytes, trp_error *err)
{
    if (reader)
        return read_from_caller(path, reader, max_size, arena, bytes, err);

    uint64_t size = 0;
    FILE *file = trp_platform_open_for_reading(path, &size);
    if (!file)
        return fail_with_errno(err, "open");

    uint8_t *room = NULL;
    trp_status status = make_room(size, max_size, arena, &room, err);
    if (status == TRP_OK && fread(room, 1, (size_t)size, file) != size)
        status = TRP_FAIL(err, TRP_ERR_IO, "cannot read the whole file");
    if (status == TRP_OK)
        *bytes = (trp_bytes){room, (size_t)size};
    fclose(file);
    return status;
}

trp_status trp_file_write(const char *path, trp_bytes bytes, trp_error *err)
{
    enum {
        MOST_DRAFT_NAMES = 1000
    };
    char draft[4096];
    FILE *file = NULL;
    for (uint32_t attempt = 0; !file; attempt++) {
        if (snprintf(draft, sizeof draft, "%s.%" PRIu32 ".tmp", path, attempt) >= (int)sizeof draft)
            return TRP_FAIL(err, TRP_ERR_IO, "cannot write: the path is too long");
        file = trp_platform_create(draft);
        if (!file && (errno != EEXIST || attempt == MOST_DRAFT_NAMES))
            return fail_with_errno(err, "write");
    }

    const bool written = fwrite(bytes.data, 1, bytes.size, file) == bytes.size && trp_platform_sync(file);
    trp_status status = written ? TRP_OK : fail_with_errno(err, "write");
    const bool closed = fclose(file) == 0;
    if (status == TRP_OK && !(closed && trp_platform_replace(draft, path)))
        status = fail_with_errno(err, "write");
    if (status != TRP_OK)
        trp_platform_remove(draft);
    return status;
}
