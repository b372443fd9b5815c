#include "support/bare_reader.h"

#include "bake/bake.h"
#include "bake/prepare/prepare.h"

void bare_reader_open(bare_reader *bare, const char *path, const trp_allocator *allocator)
{
    const trp_import_limits limits = {sizeof limits, 256, 1 << 30, 1 << 30, 8192, 1 << 24, 7200, 16384};
    *bare = (bare_reader){.desc = {.struct_size = sizeof bare->desc, .allocator = allocator},
                          .source = {.format = "test", .unit_m = 1, .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}},
                          .arena = trp_arena_make(allocator),
                          .scratch = trp_arena_make(allocator)};
    bare->reader = (trp_reader){.path = path,
                                .desc = &bare->desc,
                                .limits = limits,
                                .source = &bare->source,
                                .arena = &bare->arena,
                                .scratch = &bare->scratch,
                                .warnings = &bare->warnings,
                                .err = &bare->error};
}

void bare_reader_close(bare_reader *bare)
{
    trp_arena_free(&bare->arena);
    trp_arena_free(&bare->scratch);
}

trp_status bare_reader_bake(bare_reader *bare, trp_asset **asset, trp_error *err)
{
    *asset = trp_asset_create(bare->desc.allocator);
    trp_status status = *asset ? trp_prepare_source(&bare->reader) : TRP_FAIL_MEMORY(&bare->error);
    if (status == TRP_OK)
        status = trp_bake(&bare->reader, *asset);
    *err = bare->error;
    return status;
}
