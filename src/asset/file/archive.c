#include "asset/file/archive.h"

#include <string.h>

#include "base/utf8.h"

bool trp_archive_require(trp_archive *archive, bool condition, const char *problem)
{
    if (!condition && trp_archive_ok(archive))
        archive->status = TRP_FAIL_AT(archive->err, TRP_ERR_CORRUPT, archive->at, "the file is damaged: %s", problem);
    return trp_archive_ok(archive);
}

static bool holds(trp_archive *archive, uint64_t count, size_t item_size)
{
    return trp_archive_require(archive, count <= (archive->end - archive->at) / item_size,
                               "a count runs past the end of its section");
}

static void save(trp_archive *archive, const void *bytes, size_t size)
{
    if (archive->output && size != 0)
        memcpy(archive->output + archive->at, bytes, size);
    archive->at += size;
}

void *trp_archive_alloc(trp_archive *archive, size_t count, size_t item_size)
{
    if (!trp_archive_ok(archive))
        return NULL;
    void *room = trp_arena_alloc(archive->arena, count, item_size);
    if (!room)
        archive->status = TRP_FAIL_MEMORY(archive->err);
    return room;
}

static bool load(trp_archive *archive, void *value, size_t size)
{
    if (!holds(archive, size, 1))
        return false;
    if (!trp_file_take(archive->input, value, size))
        archive->status = TRP_FAIL_AT(archive->err, TRP_ERR_IO, archive->at, "cannot read the whole file");
    archive->at += size;
    return trp_archive_ok(archive);
}

void trp_archive_bytes(trp_archive *archive, void *value, size_t size)
{
    if (!trp_archive_loading(archive))
        save(archive, value, size);
    else if (!load(archive, value, size))
        memset(value, 0, size);
}

void trp_archive_skip(trp_archive *archive, size_t size)
{
    load(archive, NULL, size);
}

/* Pointers are copied as bytes here, because their real types are the callers' own. */
void trp_archive_array(trp_archive *archive, void *pointer_address, uint64_t count, size_t item_size,
                       size_t padding_bytes)
{
    void *items = NULL;
    if (!trp_archive_loading(archive)) {
        memcpy(&items, pointer_address, sizeof items);
        save(archive, items, (size_t)count * item_size);
        return;
    }
    if (holds(archive, count, item_size))
        items = trp_archive_alloc(archive, (size_t)count * item_size + padding_bytes, 1);
    if (items)
        trp_archive_bytes(archive, items, (size_t)count * item_size);
    memcpy(pointer_address, &items, sizeof items);
}

void trp_archive_optional(trp_archive *archive, void *pointer_address, uint64_t count, size_t item_size)
{
    const void *items = NULL;
    memcpy(&items, pointer_address, sizeof items);
    uint32_t present = items != NULL;
    TRP_ARCHIVE_VALUE(archive, present);
    if (present)
        trp_archive_array(archive, pointer_address, count, item_size, 0);
}

void trp_archive_table(trp_archive *archive, void *pointer_address, uint32_t *count, size_t item_size)
{
    TRP_ARCHIVE_VALUE(archive, *count);
    if (!trp_archive_loading(archive))
        return;
    void *items = holds(archive, *count, sizeof(uint32_t)) ? trp_archive_alloc(archive, *count, item_size) : NULL;
    if (!items)
        *count = 0;
    memcpy(pointer_address, &items, sizeof items);
}

bool trp_archive_coding(trp_archive *archive, uint32_t *coding, uint32_t known, const char *item)
{
    if (archive->version >= 2)
        trp_archive_bytes(archive, coding, sizeof *coding);
    if (*coding >= known && trp_archive_ok(archive))
        archive->status = TRP_FAIL_AT(archive->err, TRP_ERR_UNSUPPORTED, archive->at,
                                      "a %s has coding %u, which needs a newer Troupe", item, *coding);
    return trp_archive_ok(archive);
}

void trp_archive_string(trp_archive *archive, const char **text)
{
    uint32_t length = trp_archive_loading(archive) ? 0 : (uint32_t)strlen(*text);
    TRP_ARCHIVE_VALUE(archive, length);
    trp_archive_array(archive, text, length, 1, 1);
    if (!trp_archive_loading(archive))
        return;
    if (!*text || !trp_archive_require(archive, trp_utf8_is_valid(*text, length), "a name is not UTF-8"))
        *text = "";
}
