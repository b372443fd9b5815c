#include "import/sprite/atlas/region.h"

#include <string.h>

#include "import/sprite/sprites.h"

/* How many pixels lie before the page's start and past its end, along one axis. */
typedef struct overhang {
    uint32_t before, after;
} overhang;

static overhang measure_overhang(int64_t start, uint32_t size, uint32_t page_size)
{
    return (overhang){(uint32_t)TRP_MAX(-start, 0), (uint32_t)TRP_MAX(start + size - page_size, 0)};
}

static void cut_off(overhang cut, bool reversed, uint32_t *size, int32_t *offset)
{
    *size -= cut.before + cut.after;
    *offset = (int32_t)TRP_MIN((int64_t)*offset + (reversed ? cut.after : cut.before), INT32_MAX);
}

static trp_status fit_to_page(trp_reader *reader, trp_atlas_region *region, const trp_texture *page)
{
    trp_sprite_frame *frame = &region->source.frame;
    const uint32_t across = frame->rotated ? frame->height : frame->width;
    const uint32_t down = frame->rotated ? frame->width : frame->height;
    if (across == 0 || down == 0) {
        frame->width = frame->height = 0;
        return TRP_OK;
    }
    const overhang x = measure_overhang(region->x, across, page->width);
    const overhang y = measure_overhang(region->y, down, page->height);
    if (x.before + x.after >= across || y.before + y.after >= down)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT,
                        "frame '%s' (%ux%u at %d, %d) lies outside its image '%s' (%ux%u)", frame->name, across, down,
                        region->x, region->y, page->name, page->width, page->height);

    /* Turned clockwise, a picture has its top on the right. */
    frame->x = (uint32_t)TRP_MAX(region->x, 0);
    frame->y = (uint32_t)TRP_MAX(region->y, 0);
    const bool flip_x = region->flips & TRP_FLIP_X, flip_y = region->flips & TRP_FLIP_Y;
    cut_off(frame->rotated ? y : x, flip_x, &frame->width, &frame->offset_x);
    cut_off(frame->rotated ? x : y, flip_y != (frame->rotated != 0), &frame->height, &frame->offset_y);
    if ((x.before | x.after | y.before | y.after) == 0)
        return TRP_OK;
    return trp_warn(reader, "clipped the frame '%s' (%ux%u at %d, %d) to its image '%s' (%ux%u)", frame->name, across,
                    down, region->x, region->y, page->name, page->width, page->height);
}

static trp_status copy_upright(trp_reader *reader, trp_atlas_region *region, const trp_texture *page)
{
    trp_sprite_frame *frame = &region->source.frame;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)frame->width * frame->height * 4));
    uint8_t *pixels = trp_arena_alloc(reader->arena, frame->height, (size_t)frame->width * 4);
    if (!pixels)
        return TRP_FAIL_MEMORY(reader->err);
    region->source.pixels = pixels;
    for (uint32_t y = 0; y < frame->height; y++) {
        for (uint32_t x = 0; x < frame->width; x++, pixels += 4) {
            const size_t from_x = region->flips & TRP_FLIP_X ? frame->width - 1 - x : x;
            const size_t from_y = region->flips & TRP_FLIP_Y ? frame->height - 1 - y : y;
            const size_t column = frame->x + (frame->rotated ? frame->height - 1 - from_y : from_x);
            const size_t row = frame->y + (frame->rotated ? from_x : from_y);
            memcpy(pixels, page->pixels + (row * page->width + column) * 4, 4);
        }
    }
    frame->rotated = 0;
    return TRP_OK;
}

trp_status trp_add_atlas_region(trp_reader *reader, trp_atlas_region region)
{
    const trp_texture *page = &reader->source->textures.items[region.source.frame.texture];
    TRP_TRY(fit_to_page(reader, &region, page));
    if (region.flips != 0 && region.source.frame.width != 0)
        TRP_TRY(copy_upright(reader, &region, page));
    return trp_add_sprite_frame(reader, region.source);
}
