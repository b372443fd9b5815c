#include "bake/sprite/sprite_pack.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <stb_rect_pack.h>

#include "asset/sprites.h"
#include "import/sprite/sprites.h"

enum {
    BORDER = 1,
    DEFAULT_PAGE_SIDE = 4096
};

typedef struct loose_frame {
    trp_sprite_frame *frame;
    const uint8_t *pixels;
    bool repeats_previous;
} loose_frame;

/* Tallest first, which packs best, and equal pictures side by side. */
static int compare_pictures(const loose_frame *a, const loose_frame *b)
{
    if (a->frame->height != b->frame->height)
        return a->frame->height > b->frame->height ? -1 : 1;
    if (a->frame->width != b->frame->width)
        return a->frame->width > b->frame->width ? -1 : 1;
    return memcmp(a->pixels, b->pixels, (size_t)a->frame->width * a->frame->height * 4);
}

static int by_picture(const void *left, const void *right)
{
    return compare_pictures(left, right);
}

/* About square. Only a page that starts with a frame too wide for any is wider than was asked. */
static uint32_t choose_width(const loose_frame *frames, uint32_t count, uint32_t longest_side)
{
    double area = 0;
    uint32_t widest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const trp_sprite_frame *frame = frames[i].frame;
        if (i == 0 || frame->width + 2 * BORDER <= longest_side)
            widest = TRP_MAX(widest, frame->width + 2 * BORDER);
        if (!frames[i].repeats_previous)
            area += (double)(frame->width + 2 * BORDER) * (frame->height + 2 * BORDER);
    }
    const uint32_t square = (uint32_t)fmin(ceil(sqrt(area) / widest) * widest, longest_side);
    return TRP_MAX(square, widest);
}

/* Places frames in order until one does not fit. Gives how many did, and the size that they cover. */
static uint32_t place_frames(stbrp_context *packer, const loose_frame *frames, uint32_t count, trp_texture *page)
{
    for (uint32_t i = 0; i < count; i++) {
        trp_sprite_frame *frame = frames[i].frame;
        if (i > 0 && frames[i].repeats_previous) {
            frame->x = frames[i - 1].frame->x;
            frame->y = frames[i - 1].frame->y;
            continue;
        }
        stbrp_rect room = {.w = (stbrp_coord)frame->width + 2 * BORDER, .h = (stbrp_coord)frame->height + 2 * BORDER};
        if (!stbrp_pack_rects(packer, &room, 1))
            return i;
        frame->x = (uint32_t)room.x + BORDER;
        frame->y = (uint32_t)room.y + BORDER;
        page->width = TRP_MAX(page->width, (uint32_t)(room.x + room.w));
        page->height = TRP_MAX(page->height, (uint32_t)(room.y + room.h));
    }
    return count;
}

static void draw_with_border(const loose_frame *loose, uint8_t *page, uint32_t page_width)
{
    const trp_sprite_frame *frame = loose->frame;
    const size_t row_bytes = (size_t)frame->width * 4;
    for (uint32_t y = 0; y < frame->height + 2 * BORDER && row_bytes != 0; y++) {
        const uint8_t *from = loose->pixels + TRP_MIN(TRP_MAX(y, BORDER) - BORDER, frame->height - 1) * row_bytes;
        uint8_t *to = page + ((size_t)(frame->y - BORDER + y) * page_width + frame->x) * 4;
        memcpy(to, from, row_bytes);
        for (size_t x = 0; x < BORDER; x++) {
            memcpy(to - (x + 1) * 4, from, 4);
            memcpy(to + row_bytes + x * 4, from + row_bytes - 4, 4);
        }
    }
}

static trp_status add_page(trp_reader *reader, const loose_frame *frames, uint32_t count, uint32_t *placed)
{
    const uint32_t asked_side = reader->desc->atlas_side ? reader->desc->atlas_side : DEFAULT_PAGE_SIDE;
    const uint32_t side = TRP_MIN(asked_side, TRP_MAX_SPRITE_SIDE);
    const uint32_t width = choose_width(frames, count, side);
    const uint32_t height = TRP_MAX(side, frames[0].frame->height + 2 * BORDER);
    stbrp_node *nodes = trp_alloc(&reader->arena->allocator, width, sizeof *nodes);
    if (!nodes)
        return TRP_FAIL_MEMORY(reader->err);
    stbrp_context packer;
    stbrp_init_target(&packer, (int)width, (int)height, nodes, (int)width);
    trp_texture page = {0};
    *placed = place_frames(&packer, frames, count, &page);
    trp_free(&reader->arena->allocator, nodes);

    const uint32_t texture = reader->source->textures.count;
    uint8_t *pixels = trp_arena_alloc(reader->arena, page.height, (size_t)page.width * 4);
    page.pixels = pixels;
    page.name = trp_arena_printf(reader->arena, "page %u", texture);
    if (!pixels || !page.name)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_add_sprite_texture(reader, &page));
    for (uint32_t i = 0; i < *placed; i++) {
        frames[i].frame->texture = texture;
        if (!frames[i].repeats_previous)
            draw_with_border(&frames[i], pixels, page.width);
    }
    return TRP_OK;
}

trp_status trp_pack_loose_frames(trp_reader *reader)
{
    const trp_source *source = reader->source;
    loose_frame *frames = TRP_NEW(reader->arena, loose_frame, source->sprite_frames.count);
    if (!frames)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        trp_source_frame *frame = &source->sprite_frames.items[i];
        if (frame->pixels)
            frames[count++] = (loose_frame){.frame = &frame->frame, .pixels = frame->pixels};
    }
    qsort(frames, count, sizeof *frames, by_picture);
    for (uint32_t i = 1; i < count; i++)
        frames[i].repeats_previous = compare_pictures(&frames[i], &frames[i - 1]) == 0;

    for (uint32_t done = 0, placed = 0; done < count; done += placed)
        TRP_TRY(add_page(reader, frames + done, count - done, &placed));
    return TRP_OK;
}
