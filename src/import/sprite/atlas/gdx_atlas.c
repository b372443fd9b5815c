/* The .atlas files of libGDX and Spine, in the dialect from before libGDX 1.9.13 and Spine 4, and in that since. */
#include <math.h>

#include "import/sprite/atlas/gdx_entries.h"
#include "import/sprite/atlas/page.h"
#include "import/sprite/atlas/region.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"
#include "import/text/text.h"

/* An asset's textures have straight alpha. */
static void divide_by_alpha(const trp_texture *image)
{
    uint8_t *pixel = (uint8_t *)image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++, pixel += 4) {
        for (size_t channel = 0; channel < 3 && pixel[3] != 0; channel++)
            pixel[channel] = (uint8_t)TRP_MIN((pixel[channel] * 255 + pixel[3] / 2) / pixel[3], 255);
    }
}

static uint32_t to_size(double value)
{
    return (uint32_t)round(fmax(value, 0));
}

static int32_t to_offset(double value)
{
    return (int32_t)round(fmax(-INT32_MAX, fmin(value, INT32_MAX)));
}

static trp_status read_page(trp_reader *reader, const trp_gdx_entry *entry, uint32_t *texture)
{
    const double *size = entry->values[TRP_GDX_SIZE];
    const trp_atlas_page page = {.atlas_path = reader->path,
                                 .image_path = entry->name,
                                 .width = to_size(size[0]),
                                 .height = to_size(size[1]),
                                 .scale = entry->values[TRP_GDX_SCALE][0]};
    TRP_TRY(trp_add_atlas_page(reader, &page, texture));
    const trp_texture *image = &reader->source->textures.items[*texture];
    if (entry->values[TRP_GDX_PMA][0] != 0)
        divide_by_alpha(image);
    if (entry->values[TRP_GDX_REPEAT][0] != 0)
        return trp_warn(reader, "the image '%s' is meant to repeat, and a sprite does not", image->name);
    return TRP_OK;
}

/* Sizes are upright, offsets count from the bottom left, and turns are counter-clockwise. */
static trp_status place_region(trp_reader *reader, const trp_gdx_entry *entry, trp_atlas_region *region)
{
    const bool *has = entry->has;
    const double *corner = entry->values[has[TRP_GDX_BOUNDS] ? TRP_GDX_BOUNDS : TRP_GDX_XY];
    const double *size = has[TRP_GDX_BOUNDS] ? corner + 2 : entry->values[TRP_GDX_SIZE];
    const double *offset = entry->values[has[TRP_GDX_OFFSETS] ? TRP_GDX_OFFSETS : TRP_GDX_OFFSET];
    const double *full = has[TRP_GDX_OFFSETS] ? offset + 2 : entry->values[TRP_GDX_ORIG];
    if (!(has[TRP_GDX_BOUNDS] || (has[TRP_GDX_XY] && has[TRP_GDX_SIZE])) || size[0] < 0 || size[1] < 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "region '%s' has no valid 'bounds', or 'xy' and 'size'",
                        entry->name);
    const double degrees = entry->values[TRP_GDX_ROTATE][0] == 1 ? 90 : entry->values[TRP_GDX_ROTATE][0];
    if (fmod(degrees, 90) != 0)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "region '%s' is turned by %g degrees, and not by quarters",
                        entry->name, degrees);

    const uint32_t quarters = (uint32_t)(int32_t)(degrees / 90) % 4;
    trp_sprite_frame *frame = &region->source.frame;
    frame->rotated = quarters % 2;
    region->flips = quarters == 1 || quarters == 2 ? TRP_FLIP_X | TRP_FLIP_Y : 0;
    region->x = to_offset(corner[0]);
    region->y = to_offset(corner[1]);
    frame->width = to_size(size[0]);
    frame->height = to_size(size[1]);
    frame->full_width = TRP_MAX(full[0] > 0 ? to_size(full[0]) : frame->width, 1);
    frame->full_height = TRP_MAX(full[1] > 0 ? to_size(full[1]) : frame->height, 1);
    frame->offset_x = to_offset(offset[0]);
    frame->offset_y = to_offset((double)frame->full_height - frame->height - offset[1]);
    region->source.has_pivot = has[TRP_GDX_ORIGIN];
    frame->pivot_x = (float)entry->values[TRP_GDX_ORIGIN][0];
    frame->pivot_y = (float)(frame->full_height - entry->values[TRP_GDX_ORIGIN][1]);
    return TRP_OK;
}

/* A nine-patch's borders, from the left, right, top and bottom, become a slice with the field's name. It ends on the
 * next frame, unless that has one too. */
static trp_status add_borders(trp_reader *reader, const char *name, const double *borders, bool *is_open)
{
    const uint32_t index = reader->source->sprite_frames.count - 1;
    const trp_sprite_frame *frame = &reader->source->sprite_frames.items[index].frame;
    trp_sprite_slice slice = {.name = name, .first_frame = index};
    if (borders) {
        slice.width = frame->full_width;
        slice.height = frame->full_height;
        slice.center_x = to_offset(fmax(borders[0], 0));
        slice.center_y = to_offset(fmax(borders[2], 0));
        slice.center_width = to_size((double)slice.width - slice.center_x - fmax(borders[1], 0));
        slice.center_height = to_size((double)slice.height - slice.center_y - fmax(borders[3], 0));
    }
    const bool changes = borders || *is_open;
    *is_open = borders != NULL;
    return changes ? trp_add_sprite_slice(reader, &slice) : TRP_OK;
}

typedef struct gdx_reader {
    trp_reader *reader;
    uint32_t texture; /* of the latest page */
    bool split_is_open, pad_is_open;
} gdx_reader;

static trp_status read_region(gdx_reader *gdx, const trp_gdx_entry *entry)
{
    trp_reader *reader = gdx->reader;
    if (gdx->texture == TRP_NONE)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "region '%s' comes before the name of any image", entry->name);

    /* The packer made run_7.png into `run` with the index 7, and the frame gets its name back. */
    trp_atlas_region region = {
        .source = {.frame = {.name = entry->name, .texture = gdx->texture}, .groups_by_name = true}};
    trp_sprite_frame *frame = &region.source.frame;
    const double index = entry->values[TRP_GDX_INDEX][0];
    if (entry->has[TRP_GDX_INDEX] && index >= 0)
        frame->name = trp_arena_printf(reader->arena, "%s_%u", entry->name, to_size(index));
    if (!frame->name)
        return TRP_FAIL_MEMORY(reader->err);
    frame->duration = trp_frame_duration(reader->desc->frames_per_second);
    TRP_TRY(place_region(reader, entry, &region));
    TRP_TRY(trp_add_atlas_region(reader, region));
    TRP_TRY(add_borders(reader, "split", entry->has[TRP_GDX_SPLIT] ? entry->values[TRP_GDX_SPLIT] : NULL,
                        &gdx->split_is_open));
    return add_borders(reader, "pad", entry->has[TRP_GDX_PAD] ? entry->values[TRP_GDX_PAD] : NULL, &gdx->pad_is_open);
}

static trp_status read_gdx_atlas(trp_reader *reader)
{
    reader->source->format = "libGDX atlas";
    trp_text text;
    TRP_TRY(trp_read_legacy_text(reader, reader->bytes, &text));
    trp_gdx_cursor in = {reader, text.chars, text.chars + text.size, .line = 1, .after_blank = true};
    gdx_reader gdx = {.reader = reader, .texture = TRP_NONE};
    trp_gdx_entry entry;
    TRP_TRY(trp_gdx_next_entry(&in, &entry));
    while (entry.name) {
        const trp_status status = entry.is_page ? read_page(reader, &entry, &gdx.texture) : read_region(&gdx, &entry);
        if (status != TRP_OK)
            trp_error_prefix(reader->err, "line %zu", entry.line);
        TRP_TRY(status);
        TRP_TRY(trp_gdx_next_entry(&in, &entry));
    }
    if (reader->source->sprite_frames.count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the atlas has no regions");
    return TRP_OK;
}

const trp_format trp_gdx_atlas_format = {trp_gdx_has_region, read_gdx_atlas};
