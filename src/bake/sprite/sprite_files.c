#include "bake/sprite/sprite_files.h"

#include <string.h>

#include "asset/file/troupe_file.h"
#include "bake/sprite/sprite_join.h"
#include "base/desc.h"
#include "import/formats.h"
#include "import/side_file.h"
#include "import/sprite/pivots.h"
#include "import/sprite/sprite_grid.h"
#include "import/sprite/sprites.h"

static trp_status refuse_baked(const trp_reader *reader)
{
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "baked sprites cannot be joined: bake their sources together");
}

static trp_status add_file(trp_reader *reader, const char *path, uint32_t previous_frame)
{
    trp_source source;
    trp_warning_list warnings = {0};
    trp_reader further = *reader;
    further.warnings = &warnings;
    further.path = path;
    further.source = &source;
    TRP_TRY(trp_file_read(path, reader->desc->file_reader, reader->limits.max_file_bytes, reader->scratch,
                          &further.bytes, reader->err));
    if (trp_is_troupe_file(further.bytes))
        return refuse_baked(reader);
    TRP_TRY(trp_read_source(&further));
    TRP_TRY(trp_mark_sprite_origin(&further, reader->path));
    for (uint32_t i = 0; i < warnings.count; i++)
        TRP_TRY(trp_warn(reader, "%s: %s", trp_path_file_name(path), warnings.items[i]));
    reader->decompressed_bytes = further.decompressed_bytes;
    TRP_TRY(trp_join_sprites(reader, &source, previous_frame));
    trp_arena_free(reader->scratch);
    return TRP_OK;
}

trp_status trp_add_sprite_files(trp_reader *reader)
{
    const trp_import_desc *desc = reader->desc;
    if (desc->clip_file_count != 0)
        TRP_TRY(trp_mark_sprite_origin(reader, reader->path));
    for (uint32_t i = 0, previous_frame = 0; i < desc->clip_file_count; i++) {
        const uint32_t first_frame = reader->source->sprite_frames.count;
        const trp_status status = add_file(reader, desc->clip_files[i], previous_frame);
        previous_frame = first_frame;
        if (status != TRP_OK)
            trp_error_prefix(reader->err, "%s", desc->clip_files[i]);
        TRP_TRY(status);
    }
    return trp_check_chosen_pivot(reader);
}

/* A grid leaves its image whole, so an asset that was cut into as many cells can be cut afresh. */
static trp_status recover_image(trp_reader *reader, const trp_asset *baked, trp_texture *image)
{
    trp_flipbook_desc grid;
    TRP_TRY(TRP_DESC_COPY(trp_flipbook_desc, &grid, reader->desc->grid, reader->err));
    const uint32_t frame_count = baked->info.sprite_frame_count;
    if (baked->info.texture_count != 1 || frame_count != (uint64_t)grid.columns * grid.rows)
        TRP_TRY(trp_check_still(reader, frame_count));

    const trp_sprite_frame *still = &baked->sprite_frames[0];
    const trp_texture *whole = &baked->textures[0];
    image->width = frame_count == 1 ? still->full_width : whole->width;
    image->height = frame_count == 1 ? still->full_height : whole->height;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)image->width * image->height * 4));
    uint8_t *pixels = trp_arena_alloc(reader->arena, image->height, (size_t)image->width * 4);
    image->pixels = pixels;
    image->name = trp_arena_string(reader->arena, whole->name, strlen(whole->name));
    if (!pixels || !image->name)
        return TRP_FAIL_MEMORY(reader->err);

    const size_t size = (size_t)image->width * image->height * 4;
    if (frame_count == 1)
        return trp_sprite_frame_pixels(baked, 0, pixels, size, reader->err);
    memcpy(pixels, whole->pixels, size);
    return TRP_OK;
}

trp_status trp_reopen_sprites(trp_reader *reader, const trp_asset *baked)
{
    if (reader->desc->clip_file_count != 0)
        return refuse_baked(reader);
    if (reader->desc->pivot || reader->desc->flags & TRP_IMPORT_BROWSER_DELAYS)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "it is baked, so its pivots and delays cannot change");
    if (!reader->desc->grid)
        return TRP_OK;
    const char *format = baked->info.source_format;
    *reader->source = (trp_source){.format = trp_arena_string(reader->arena, format, strlen(format)),
                                   .unit_m = 1,
                                   .axes = {TRP_AXIS_X, TRP_AXIS_Y, TRP_AXIS_Z}};
    if (!reader->source->format)
        return TRP_FAIL_MEMORY(reader->err);
    trp_texture image = {0};
    TRP_TRY(recover_image(reader, baked, &image));
    trp_apply_color_key(reader, &image);
    TRP_TRY(trp_add_sprite_texture(reader, &image));
    return trp_add_sprite_grid(reader);
}
