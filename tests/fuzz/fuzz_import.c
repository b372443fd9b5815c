#include "fuzz_import.h"

#include <stdlib.h>
#include <string.h>

static bool open_nothing(void *user, const char *path, const void **bytes, size_t *size)
{
    (void)user;
    (void)path;
    *bytes = NULL;
    *size = 0;
    return false;
}

trp_asset *fuzz_import_with(const char *path, const uint8_t *data, size_t size, trp_import_desc desc)
{
    const trp_import_limits limits = {.struct_size = sizeof limits,
                                      .max_nesting = 32,
                                      .max_decompressed_bytes = 4 << 20,
                                      .max_joints = 64,
                                      .max_vertices = 4096,
                                      .max_clip_seconds = 4,
                                      .max_image_side = 128};
    desc.struct_size = sizeof desc;
    desc.limits = &limits;
    /* Levels of detail cost more than all the rest, so few inputs get them. */
    desc.flags |= size % 16 == 0 ? 0 : TRP_IMPORT_NO_LEVELS;
    trp_asset *asset = NULL;
    trp_error err = {0};
    const trp_status status = trp_import_memory(path, data, size, &desc, &asset, &err);
    if (status != TRP_OK && (err.status != status || strlen(err.message) <= strlen(path) + strlen(": ")))
        abort();
    return asset;
}

void fuzz_import(const char *path, const uint8_t *data, size_t size)
{
    const trp_file_reader no_files = {.open = open_nothing};
    trp_asset_destroy(fuzz_import_with(path, data, size, (trp_import_desc){.file_reader = &no_files}));
}
