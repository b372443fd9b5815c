/* The JSON that Aseprite and TexturePacker export: frames in a hash or an array, on one page or several. */
#include <math.h>
#include <string.h>

#include "import/side_file.h"
#include "import/sprite/atlas/json_clips.h"
#include "import/sprite/atlas/json_values.h"
#include "import/sprite/atlas/page.h"
#include "import/sprite/frame_names.h"
#include "import/sprite/sprite_formats.h"
#include "import/sprite/sprites.h"

typedef TRP_LIST(trp_json_file) json_list;

static bool recognises(trp_bytes start)
{
    return trp_json_has_key(start, "frames") || trp_json_has_key(start, "textures");
}

/* w and h are upright even where the frame is rotated. */
static void read_placement(trp_json_fields *fields, const json_t *entry, trp_sprite_frame *frame)
{
    const json_t *nested = json_object_get(entry, "frame"), *rectangle = json_is_object(nested) ? nested : entry;
    frame->x = trp_json_unsigned_field(fields, rectangle, "x", NAN);
    frame->y = trp_json_unsigned_field(fields, rectangle, "y", NAN);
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

static trp_status read_frame(trp_reader *reader, const json_t *entry, const char *name, uint32_t texture)
{
    trp_json_fields fields = {0};
    trp_source_frame added = {.frame = {.name = name, .texture = texture}, .groups_by_name = true};
    trp_sprite_frame *frame = &added.frame;
    read_placement(&fields, entry, frame);
    frame->duration = json_object_get(entry, "duration")
                          ? trp_ticks_from_seconds(trp_json_field(&fields, entry, "duration", 0) / 1000)
                          : trp_frame_duration(reader->desc->frames_per_second);

    /* Both are fractions of the full size. */
    const json_t *anchor = json_object_get(entry, "anchor"), *pivot = anchor ? anchor : json_object_get(entry, "pivot");
    added.has_pivot = json_is_object(pivot);
    frame->pivot_x = (float)(trp_json_field(&fields, pivot, "x", 0.5) * frame->full_width);
    frame->pivot_y = (float)(trp_json_field(&fields, pivot, "y", 0.5) * frame->full_height);
    TRP_TRY(trp_json_check_fields(reader, &fields, "frame", name));
    return trp_add_sprite_frame(reader, added);
}

static trp_status read_frames(trp_reader *reader, json_t *frames, uint32_t texture)
{
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const json_t *entry = json_array_get(frames, i), *filename = json_object_get(entry, "filename");
        const char *name;
        TRP_TRY(trp_json_name(reader, filename ? filename : json_object_get(entry, "name"), i, &name));
        TRP_TRY(read_frame(reader, entry, name, texture));
    }
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        const char *key = json_object_iter_key(at);
        const char *name = trp_arena_string(reader->arena, key, strlen(key));
        if (!name)
            return TRP_FAIL_MEMORY(reader->err);
        TRP_TRY(read_frame(reader, json_object_iter_value(at), name, texture));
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
    uint32_t texture = 0;
    TRP_TRY(trp_add_atlas_page(reader, &page, &texture));
    return read_frames(reader, frames, texture);
}

/* The parsed text joins `files`, since an animation may name the frames of a later file. */
static trp_status read_file(trp_reader *reader, const char *path, trp_bytes bytes, json_list *files)
{
    trp_json_file *file = TRP_PUSH(reader->scratch, files);
    if (!file)
        return TRP_FAIL_MEMORY(reader->err);
    TRP_TRY(trp_parse_json(reader, bytes, &file->root));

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

/* The numbers in Aseprite's frame names run through all of its tags, and mean no clip. Tags count frames by their
 * place in the file, which a formatter that sorts keys will have changed. */
static trp_status leave_order_to_tags(trp_reader *reader)
{
    trp_source_frame *frames = reader->source->sprite_frames.items;
    const char *misplaced = NULL;
    for (uint32_t i = 0; i < reader->source->sprite_frames.count; i++) {
        frames[i].groups_by_name = false;
        if (i > 0 && !misplaced && trp_counts_down(frames[i - 1].frame.name, frames[i].frame.name))
            misplaced = frames[i].frame.name;
    }
    if (!misplaced)
        return TRP_OK;
    return trp_warn(reader, "frame '%s' is out of order, and tags count frames as the file lists them", misplaced);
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
    const char *app = json_string_value(json_object_get(meta, "app"));
    source->format = app && strstr(app, "aseprite") ? "Aseprite JSON" : "atlas JSON";

    TRP_TRY(trp_read_json_tags(reader, meta));
    if (source->sprite_clips.count != 0)
        TRP_TRY(leave_order_to_tags(reader));
    TRP_TRY(trp_read_json_slices(reader, meta));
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
