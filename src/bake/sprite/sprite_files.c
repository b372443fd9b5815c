#include "bake/sprite/sprite_files.h"

#include <string.h>

#include "asset/file/troupe_file.h"
#include "base/desc.h"
#include "import/formats.h"
#include "import/sprite/sprite_grid.h"
#include "import/sprite/sprites.h"

static trp_status refuse_baked(const trp_reader *reader)
{
    return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "baked sprites cannot be joined: bake their sources together");
}

static trp_status add_file(trp_reader *reader, const char *path)
{
    trp_source source;
    trp_reader further = *reader;
    further.path = path;
    further.source = &source;
    TRP_TRY(trp_file_read(path, reader->desc->file_reader, reader->limits.max_file_bytes, reader->scratch,
                          &further.bytes, reader->err));
    if (trp_is_troupe_file(further.bytes))
        return refuse_baked(reader);
    TRP_TRY(trp_read_source(&further));
    TRP_TRY(trp_name_default_clip(&further));
    trp_arena_free(reader->scratch);
    reader->decompressed_bytes = further.decompressed_bytes;
    return trp_merge_sprites(reader, &source);
}

trp_status trp_add_sprite_files(trp_reader *reader)
{
    const trp_import_desc *desc = reader->desc;
    if (desc->clip_file_count != 0)
        TRP_TRY(trp_name_default_clip(reader));
    for (uint32_t i = 0; i < desc->clip_file_count; i++) {
        const trp_status status = add_file(reader, desc->clip_files[i]);
        if (status != TRP_OK)
            trp_error_prefix(reader->err, "%s", desc->clip_files[i]);
        TRP_TRY(status);
    }
    return TRP_OK;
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
