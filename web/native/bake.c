/* The importer's module has no file system: JavaScript lends it files, and takes the result. */
#include <stdlib.h>

#include <troupe/import.h>

#include "asset/file/troupe_file.h"
#include "exports.h"

/* A block from malloc, or NULL if there is no such file. */
WEB_IMPORT("open") void *web_open(const char *path, size_t *size);
WEB_IMPORT("progress") void web_progress(void *user, const char *stage, float done);
WEB_IMPORT("result") void web_result(const void *bytes, size_t size);

static bool open_file(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    *bytes = web_open(path, size);
    return *bytes != NULL;
}

static void close_file(void *user, const void *bytes)
{
    (void)user;
    free((void *)bytes);
}

trp_status web_bake(const char *path, trp_error *err)
{
    const trp_file_reader reader = {.open = open_file, .close = close_file};
    trp_asset *asset = NULL;
    trp_status status =
        trp_import(path, TRP_DESC(trp_import_desc, .file_reader = &reader, .progress = web_progress), &asset, err);
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes bytes;
    if (status == TRP_OK)
        status = trp_asset_encode(asset, &arena, &bytes, err);
    trp_asset_destroy(asset);
    if (status == TRP_OK)
        web_result(bytes.data, bytes.size);
    trp_arena_free(&arena);
    return status;
}
