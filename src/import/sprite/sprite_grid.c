#include "import/sprite/sprite_grid.h"

#include <math.h>
#include <string.h>

#include "base/desc.h"
#include "import/sprite/sprites.h"

static uint32_t to_pixels(float uv, uint32_t size)
{
    return (uint32_t)lround((double)uv * size);
}

static trp_status add_cells(trp_reader *reader, const trp_texture *image, trp_flipbook grid, trp_ticks duration)
{
    grid.frame_count = 1;
    for (grid.first_cell = 0; grid.first_cell < grid.columns * grid.rows; grid.first_cell++) {
        const trp_flipbook_cell cell = trp_flipbook_at(&grid, 0).cell;
        trp_sprite_frame frame = {.duration = duration,
                                  .x = to_pixels(cell.uv_offset[0], image->width),
                                  .y = to_pixels(cell.uv_offset[1], image->height)};
        frame.width = frame.full_width = to_pixels(grid.uv_scale[0], image->width);
        frame.height = frame.full_height = to_pixels(grid.uv_scale[1], image->height);
        TRP_TRY(trp_add_sprite_frame(reader, (trp_source_frame){.frame = frame}));
    }
    return TRP_OK;
}

trp_status trp_add_sprite_grid(trp_reader *reader)
{
    const trp_texture *image = &reader->source->textures.items[0];
    trp_flipbook_desc desc;
    TRP_TRY(TRP_DESC_COPY(trp_flipbook_desc, &desc, reader->desc->grid, reader->err));
    desc.struct_size = sizeof desc;
    desc.image_width = image->width;
    desc.image_height = image->height;
    trp_flipbook grid;
    TRP_TRY(trp_flipbook_init(&desc, &grid, reader->err));
    if ((image->width - 2 * desc.margin + desc.spacing) % desc.columns != 0 ||
        (image->height - 2 * desc.margin + desc.spacing) % desc.rows != 0)
        TRP_TRY(trp_warn(reader, "a %ux%u grid does not divide the %ux%u image: its last pixels are in no cell",
                         desc.columns, desc.rows, image->width, image->height));

    const float hertz = desc.frames_per_second != 0 ? desc.frames_per_second : reader->desc->frames_per_second;
    TRP_TRY(add_cells(reader, image, grid, trp_frame_duration(hertz)));
    const uint32_t first = grid.first_cell, last = first + grid.frame_count - 1;
    const bool reversed = desc.flags & TRP_FLIPBOOK_REVERSE;
    const trp_source_sprite_clip clip = {.name = TRP_DEFAULT_SPRITE_CLIP, .mode = desc.mode};
    return trp_add_sprite_run(reader, clip, reversed ? last : first, reversed ? first : last);
}

static trp_status untrim(trp_reader *reader, const trp_source_frame *loose)
{
    const trp_sprite_frame *frame = &loose->frame;
    uint8_t *pixels = trp_arena_alloc(reader->arena, frame->full_height, (size_t)frame->full_width * 4);
    if (!pixels)
        return TRP_FAIL_MEMORY(reader->err);
    for (size_t y = 0; y < frame->height; y++) {
        const size_t first = ((size_t)frame->offset_y + y) * frame->full_width + (size_t)frame->offset_x;
        memcpy(pixels + first * 4, loose->pixels + y * frame->width * 4, (size_t)frame->width * 4);
    }
    const trp_texture image = {frame->name, frame->full_width, frame->full_height, .pixels = pixels};
    return trp_add_sprite_texture(reader, &image);
}

trp_status trp_check_still(const trp_reader *reader, uint32_t frame_count)
{
    if (frame_count == 1)
        return TRP_OK;
    return TRP_FAIL(reader->err, TRP_ERR_ARGUMENT, "a grid cuts up one still image, and this file has %u frames",
                    frame_count);
}

trp_status trp_cut_sprite_grid(trp_reader *reader)
{
    trp_source *source = reader->source;
    TRP_TRY(trp_check_still(reader, source->sprite_frames.count));
    if (source->textures.count == 0)
        TRP_TRY(untrim(reader, &source->sprite_frames.items[0]));
    if (source->sprite_slices.count != 0 || source->sprite_events.count != 0)
        TRP_TRY(trp_warn(reader, "left out the slices and events: a grid cuts the image afresh"));
    source->sprite_frames.count = source->sprite_clips.count = source->sprite_slices.count =
        source->sprite_events.count = 0;
    return trp_add_sprite_grid(reader);
}
