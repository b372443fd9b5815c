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

trp_status trp_file_open(const char *path, const trp_file_reader *reader, trp_file *file, trp_error *err)
{
    *file = (trp_file){0};
    if (!reader) {
        file->stream = trp_platform_open_for_reading(path, &file->size);
        return file->stream ? TRP_OK : fail_with_errno(err, "open");
    }
    const void *lent = NULL;
    size_t size = 0;
    if (!reader->open || !reader->open(reader->user, path, &lent, &size))
        return TRP_FAIL(err, TRP_ERR_IO, "cannot open: the file reader does not have it");
    *file = (trp_file){.lent = lent, .size = size, .lender = reader};
    return TRP_OK;
}

void trp_file_close(trp_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->lender && file->lender->close)
        file->lender->close(file->lender->user, file->lent);
    *file = (trp_file){0};
}

/* By reading, since fseek's offset has 32 bits on Windows. */
static bool pass_over(FILE *stream, size_t size)
{
    uint8_t unwanted[4096];
    for (size_t step; (step = TRP_MIN(size, sizeof unwanted)) != 0; size -= step) {
        if (fread(unwanted, 1, step, stream) != step)
            return false;
    }
    return true;
}

bool trp_file_take(trp_file *file, void *to, size_t size)
{
    if (size > file->size - file->at)
        return false;
    if (!file->stream && to && size != 0)
        memcpy(to, file->lent + file->at, size);
    file->at += size;
    return !file->stream || (to ? fread(to, 1, size, file->stream) == size : pass_over(file->stream, size));
}

void trp_file_rewind(trp_file *file)
{
    if (file->stream)
        rewind(file->stream);
    file->at = 0;
}

trp_status trp_file_take_all(trp_file *file, uint64_t max_size, trp_arena *arena, trp_bytes *bytes, trp_error *err)
{
    const uint64_t size = file->size;
    if (size > max_size || size > SIZE_MAX / 2)
        return TRP_FAIL(err, TRP_ERR_LIMIT,
                        "the file has %" PRIu64 " bytes, limit is %" PRIu64 ": raise max_file_bytes", size, max_size);
    uint8_t *room = TRP_NEW(arena, uint8_t, (size_t)size);
    if (!room)
        return TRP_FAIL_MEMORY(err);
    if (!trp_file_take(file, room, (size_t)size))
        return TRP_FAIL(err, TRP_ERR_IO, "cannot read the whole file");
    *bytes = (trp_bytes){room, (size_t)size};
    return TRP_OK;
}

trp_status trp_file_read(const char *path, const trp_file_reader *reader, uint64_t max_size, trp_arena *arena,
                         trp_bytes *bytes, trp_error *err)
{
    trp_file file;
    TRP_TRY(trp_file_open(path, reader, &file, err));
    const trp_status status = trp_file_take_all(&file, max_size, arena, bytes, err);
    trp_file_close(&file);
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
