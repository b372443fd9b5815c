/* The JSON that Aseprite and TexturePacker export: frames in a hash or an array, on one page or several. */
#include <math.h>
#include <string.h>

#include "import/side_file.h"
#include "import/sprite/atlas/json_clips.h"
#include "import/sprite/atlas/json_omissions.h"
#include "import/sprite/atlas/json_values.h"
#include "import/sprite/atlas/page.h"
#include "import/sprite/atlas/region.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"

typedef TRP_LIST(trp_json_file) json_list;

/* What the frames of one page share. */
typedef struct page_frames {
    uint32_t texture;
    bool from_aseprite, from_animate;
} page_frames;

static bool recognises(trp_bytes start)
{
    return trp_json_has_key(start, "frames") || trp_json_has_key(start, "textures");
}

/* w and h are upright even where the frame is rotated. */
static void read_placement(trp_json_fields *fields, const json_t *entry, trp_atlas_region *region)
{
    trp_sprite_frame *frame = &region->source.frame;
    const json_t *nested = json_object_get(entry, "frame"), *rectangle = json_is_object(nested) ? nested : entry;
    region->x = trp_json_signed_field(fields, rectangle, "x", NAN);
    region->y = trp_json_signed_field(fields, rectangle, "y", NAN);
    frame->width = trp_json_unsigned_field(fields, rectangle, "w", NAN);
    frame->height = trp_json_unsigned_field(fields, rectangle, "h", NAN);
    const json_t *rotated = json_object_get(entry, "rotated");
    frame->rotated = json_is_true(rotated) || trp_json_equals(rotated, "true") || json_number_value(rotated) != 0;

    const json_t *trimmed = json_object_get(entry, "spriteSourceSize"), *full = json_object_get(entry, "sourceSize");
    frame->offset_x = trp_json_signed_field(fields, trimmed, "x", 0);
    frame->offset_y = trp_json_signed_field(fields, trimmed, "y", 0);
    frame->full_width = trp_json_unsigned_field(fields, full, "w", fmax(frame->offset_x, 0) + frame->width);
    frame->full_height = trp_json_unsigned_field(fields, full, "h", fmax(frame->offset_y, 0) + frame->height);
}

/* Aseprite counts its Inner Padding as part of the frame, but not of the trimmed picture. */
static void remove_inner_padding(trp_json_fields *fields, const json_t *entry, trp_atlas_region *region)
{
    trp_sprite_frame *frame = &region->source.frame;
    const json_t *trimmed = json_object_get(entry, "spriteSourceSize");
    const uint32_t width = trp_json_unsigned_field(fields, trimmed, "w", frame->width);
    const uint32_t height = trp_json_unsigned_field(fields, trimmed, "h", frame->height);
    const uint32_t padding = (frame->width - width) / 2;
    if (width > frame->width || width + 2 * padding != frame->width || height + 2 * padding != frame->height)
        return;
    region->x = (int32_t)TRP_MIN((int64_t)region->x + padding, INT32_MAX);
    region->y = (int32_t)TRP_MIN((int64_t)region->y + padding, INT32_MAX);
    frame->width = width;
    frame->height = height;
}

static trp_status read_frame(trp_reader *reader, json_t *entry, const char *name, const page_frames *page)
{
    trp_json_fields fields = {0};
    trp_atlas_region added = {.source = {.frame = {.name = name, .texture = page->texture},
                                         .groups_by_name = true,
                                         .named_by_animate = page->from_animate}};
    trp_sprite_frame *frame = &added.source.frame;
    read_placement(&fields, entry, &added);
    if (page->from_aseprite)
        remove_inner_padding(&fields, entry, &added);
    frame->duration = json_object_get(entry, "duration")
                          ? trp_ticks_from_seconds(trp_json_field(&fields, entry, "duration", 0) / 1000)
                          : trp_frame_duration(reader->desc->frames_per_second);

    /* Both are fractions of the full size. */
    const json_t *anchor = json_object_get(entry, "anchor"), *pivot = anchor ? anchor : json_object_get(entry, "pivot");
    added.source.has_pivot = json_is_object(pivot);
    frame->pivot_x = (float)(trp_json_field(&fields, pivot, "x", 0.5) * frame->full_width);
    frame->pivot_y = (float)(trp_json_field(&fields, pivot, "y", 0.5) * frame->full_height);
    TRP_TRY(trp_json_check_fields(reader, &fields, "frame", name));
    TRP_TRY(trp_warn_of_frame_members(reader, entry));
    return trp_add_atlas_region(reader, added);
}

/* Aseprite repeats a hash's keys if its names have no frame number, so a hash comes as pairs where it can. */
static trp_status read_frames(trp_reader *reader, json_t *frames, const page_frames *page)
{
    const size_t step = json_is_string(json_array_get(frames, 0)) ? 2 : 1;
    for (size_t i = 0; i < json_array_size(frames); i += step) {
        json_t *entry = json_array_get(frames, i + step - 1);
        const json_t *filename = step == 2 ? json_array_get(frames, i) : json_object_get(entry, "filename");
        const char *name;
        TRP_TRY(trp_json_name(reader, filename ? filename : json_object_get(entry, "name"), i, &name));
        TRP_TRY(read_frame(reader, entry, name, page));
    }
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        const char *key = json_object_iter_key(at);
        const char *name = trp_arena_string(reader->arena, key, strlen(key));
        if (!name)
            return TRP_FAIL_MEMORY(reader->err);
        TRP_TRY(read_frame(reader, json_object_iter_value(at), name, page));
    }
    return TRP_OK;
}

/* `about` holds the image's name and size. */
static trp_status read_page(trp_reader *reader, const char *path, json_t *frames, const json_t *about)
{
    if (!json_is_array(frames) && !json_is_object(frames))
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the atlas has no list of frames");
    trp_json_fields unchecked = {0};
    const json_t *size = json_object_get(about, "size");
    trp_atlas_page page = {.atlas_path = path, .image_path = json_string_value(json_object_get(about, "image"))};
    page.width = trp_json_unsigned_field(&unchecked, size, "w", 0);
    page.height = trp_json_unsigned_field(&unchecked, size, "h", 0);
    page.scale = trp_json_field(&unchecked, about, "scale", 0);
    page_frames shared = {.from_aseprite = trp_json_is_from_aseprite(about),
                          .from_animate = trp_json_app_has(about, "Adobe")};
    TRP_TRY(trp_add_atlas_page(reader, &page, &shared.texture));
    return read_frames(reader, frames, &shared);
}

/* The parsed text joins `files`, since an animation may name the frames of a later file. */
static trp_status read_file(trp_reader *reader, const char *path, trp_bytes bytes, json_list *files)
{
    trp_json_file *file = TRP_PUSH(reader->scratch, files);
    if (!file)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_parse_json_with_pairs(reader, bytes, "frames", &file->root));
    TRP_TRY(trp_warn_of_file_members(reader, file->root));

    /* For Phaser, TexturePacker lists all pages in one file. */
    const json_t *pages = json_object_get(file->root, "textures");
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        TRP_TRY(read_page(reader, path, json_object_get(page, "frames"), page));
    }
    if (json_array_size(pages) != 0)
        return TRP_OK;
    return read_page(reader, path, json_object_get(file->root, "frames"), json_object_get(file->root, "meta"));
}

static trp_status read_related(trp_reader *reader, const char *path, json_list *files)
{
    if (!path || strcmp(trp_path_file_name(path), trp_path_file_name(reader->path)) == 0)
        return TRP_OK;
    trp_bytes bytes = {0};
    trp_status status = trp_find_side_file(reader, path, &bytes);
    if (status == TRP_ERR_IO)
        trp_error_prefix(reader->err, "a page of the multipack is missing");
    TRP_TRY(status);
    status = read_file(reader, path, bytes, files);
    if (status != TRP_OK)
        trp_error_prefix(reader->err, "'%s'", path);
    return status;
}

static trp_status read_all(trp_reader *reader, json_list *files)
{
    TRP_TRY(read_file(reader, reader->path, reader->bytes, files));
    const json_t *meta = json_object_get(files->items[0].root, "meta");
    const json_t *related = json_object_get(meta, "related_multi_packs");
    for (size_t i = 0; i < json_array_size(related); i++)
        TRP_TRY(read_related(reader, json_string_value(json_array_get(related, i)), files));

    trp_source *source = reader->source;
    if (source->sprite_frames.count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_CORRUPT, "the atlas has no frames");
    source->format = trp_json_app_has(meta, "aseprite") ? "Aseprite JSON" : "atlas JSON";
    TRP_TRY(trp_read_json_slices(reader, meta));
    TRP_TRY(trp_read_json_events(reader, meta));
    TRP_TRY(trp_read_json_tags(reader, meta));
    return trp_read_json_animations(reader, files->items, files->count);
}

static trp_status read_json_atlas(trp_reader *reader)
{
    json_list files = {0};
    const trp_status status = read_all(reader, &files);
    for (uint32_t i = 0; i < files.count; i++)
        json_decref(files.items[i].root);
    return status;
}

const trp_format trp_json_atlas_format = {recognises, read_json_atlas};
