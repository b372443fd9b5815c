#include "import/sprite/atlas/json_clips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "import/sprite/atlas/json_values.h"
#include "import/sprite/atlas/sheet_tags.h"

static trp_status read_direction(trp_reader *reader, const json_t *value, trp_tag *tag)
{
    static const char *const names[TRP_TAG_DIRECTION_COUNT] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    for (uint32_t i = 0; i < TRP_TAG_DIRECTION_COUNT; i++) {
        if (trp_json_equals(value, names[i])) {
            tag->direction = (trp_tag_direction)i;
            return TRP_OK;
        }
    }
    return value ? trp_warn(reader, "tag '%s' has an unknown direction, and plays forward", tag->name) : TRP_OK;
}

trp_status trp_read_json_tags(trp_reader *reader, const json_t *meta)
{
    const json_t *tags = json_object_get(meta, "frameTags");
    const uint32_t count = (uint32_t)json_array_size(tags);
    if (count == 0)
        return TRP_OK;
    trp_tag *items = TRP_NEW(reader->scratch, trp_tag, count);
    if (!items)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++) {
        const json_t *entry = json_array_get(tags, i);
        trp_json_fields fields = {0};
        trp_tag tag = {.from = trp_json_unsigned_field(&fields, entry, "from", NAN)};
        tag.to = trp_json_unsigned_field(&fields, entry, "to", NAN);
        tag.repeat_count = trp_json_unsigned_field(&fields, entry, "repeat", 0);
        TRP_TRY(trp_json_name(reader, json_object_get(entry, "name"), i, &tag.name));
        TRP_TRY(trp_json_check_fields(reader, &fields, "tag", tag.name));
        TRP_TRY(read_direction(reader, json_object_get(entry, "direction"), &tag));
        items[i] = tag;
    }
    const char *version = json_string_value(json_object_get(meta, "version"));
    const trp_sheet_tags sheet = {items, count, trp_json_is_from_aseprite(meta),
                                  version && strncmp(version, "1.2", 3) == 0};
    TRP_TRY(trp_add_sheet_tags(reader, &sheet));

    /* The numbers in Aseprite's frame names run through all of its tags, and mean no clip. */
    for (uint32_t i = 0; reader->source->sprite_clips.count != 0 && i < reader->source->sprite_frames.count; i++)
        reader->source->sprite_frames.items[i].groups_by_name = false;
    return TRP_OK;
}

static trp_status read_slice_key(trp_reader *reader, const char *name, const json_t *key)
{
    const json_t *bounds = json_object_get(key, "bounds"), *center = json_object_get(key, "center");
    const json_t *pivot = json_object_get(key, "pivot");
    trp_json_fields fields = {0};
    trp_sprite_slice slice = {.name = name, .has_pivot = json_is_object(pivot)};
    slice.first_frame = trp_json_unsigned_field(&fields, key, "frame", 0);
    slice.x = trp_json_signed_field(&fields, bounds, "x", NAN);
    slice.y = trp_json_signed_field(&fields, bounds, "y", NAN);
    slice.width = trp_json_unsigned_field(&fields, bounds, "w", NAN);
    slice.height = trp_json_unsigned_field(&fields, bounds, "h", NAN);
    slice.center_x = trp_json_signed_field(&fields, center, "x", 0);
    slice.center_y = trp_json_signed_field(&fields, center, "y", 0);
    slice.center_width = trp_json_unsigned_field(&fields, center, "w", 0);
    slice.center_height = trp_json_unsigned_field(&fields, center, "h", 0);
    slice.pivot_x = trp_json_signed_field(&fields, pivot, "x", 0);
    slice.pivot_y = trp_json_signed_field(&fields, pivot, "y", 0);
    TRP_TRY(trp_json_check_fields(reader, &fields, "slice", name));
    return trp_add_sprite_slice(reader, &slice);
}

trp_status trp_read_json_slices(trp_reader *reader, const json_t *meta)
{
    const json_t *slices = json_object_get(meta, "slices");
    for (size_t i = 0; i < json_array_size(slices); i++) {
        const json_t *slice = json_array_get(slices, i), *keys = json_object_get(slice, "keys");
        const char *name;
        TRP_TRY(trp_json_name(reader, json_object_get(slice, "name"), i, &name));
        for (size_t k = 0; k < json_array_size(keys); k++)
            TRP_TRY(read_slice_key(reader, name, json_array_get(keys, k)));
    }
    return TRP_OK;
}

/* Each of `owners` has a list of objects with a frame and some text. */
static trp_status read_events(trp_reader *reader, const json_t *owners, const char *list_key, const char *text_key)
{
    for (size_t i = 0; i < json_array_size(owners); i++) {
        const json_t *list = json_object_get(json_array_get(owners, i), list_key);
        for (size_t k = 0; k < json_array_size(list); k++) {
            const json_t *item = json_array_get(list, k), *value = json_object_get(item, text_key);
            if (json_string_length(value) == 0)
                continue;
            const char *text;
            trp_json_fields fields = {0};
            const uint32_t frame = trp_json_unsigned_field(&fields, item, "frame", NAN);
            TRP_TRY(trp_json_name(reader, value, k, &text));
            TRP_TRY(trp_add_sprite_events(reader, text, fields.wrong_key ? TRP_NONE : frame));
        }
    }
    return TRP_OK;
}

trp_status trp_read_json_events(trp_reader *reader, const json_t *meta)
{
    TRP_TRY(read_events(reader, json_object_get(meta, "layers"), "cels", "data"));
    return read_events(reader, json_object_get(meta, "frameTags"), "events", "name"); /* as `troupe sheet` writes */
}

typedef struct named_frame {
    const char *name;
    uint32_t frame;
} named_frame;

static int by_name(const void *left, const void *right)
{
    return strcmp(((const named_frame *)left)->name, ((const named_frame *)right)->name);
}

static int by_name_and_frame(const void *left, const void *right)
{
    const named_frame *a = left, *b = right;
    const int order = by_name(a, b);
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

/* The first frame of each name, in order of name. */
typedef struct frame_index {
    named_frame *items;
    uint32_t count;
} frame_index;

static trp_status index_frames(trp_reader *reader, frame_index *index)
{
    const trp_source *source = reader->source;
    named_frame *items = TRP_NEW(reader->scratch, named_frame, source->sprite_frames.count);
    if (!items)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < source->sprite_frames.count; i++)
        items[i] = (named_frame){source->sprite_frames.items[i].frame.name, i};
    qsort(items, source->sprite_frames.count, sizeof *items, by_name_and_frame);

    *index = (frame_index){.items = items};
    for (uint32_t i = 0; i < source->sprite_frames.count; i++) {
        if (index->count == 0 || by_name(&items[i], &items[index->count - 1]) != 0)
            items[index->count++] = items[i];
    }
    return TRP_OK;
}

static trp_status read_animation(trp_reader *reader, const frame_index *index, const char *name, const json_t *list)
{
    const uint32_t count = (uint32_t)json_array_size(list);
    if (count == 0)
        return trp_warn(reader, "left out the animation '%s': it lists no frames", name);
    trp_source_sprite_clip clip = {.name = trp_arena_string(reader->arena, name, strlen(name)), .frame_count = count};
    clip.frames = TRP_NEW(reader->arena, uint32_t, count);
    if (!clip.name || !clip.frames)
        return TRP_FAIL_MEMORY(reader->err);

    for (uint32_t i = 0; i < count; i++) {
        named_frame wanted = {0};
        TRP_TRY(trp_json_name(reader, json_array_get(list, i), i, &wanted.name));
        const named_frame *found = bsearch(&wanted, index->items, index->count, sizeof wanted, by_name);
        if (!found)
            return trp_warn(reader, "left out the animation '%s': there is no frame '%s'", name, wanted.name);
        clip.frames[i] = found->frame;
    }
    for (uint32_t i = 0; i < count; i++)
        reader->source->sprite_frames.items[clip.frames[i]].groups_by_name = false;
    return trp_add_sprite_clip(reader, &clip);
}

trp_status trp_read_json_animations(trp_reader *reader, const trp_json_file *files, uint32_t file_count)
{
    frame_index index = {0};
    TRP_TRY(index_frames(reader, &index));
    for (uint32_t i = 0; i < file_count; i++) {
        json_t *animations = json_object_get(files[i].root, "animations");
        for (void *at = json_object_iter(animations); at; at = json_object_iter_next(animations, at))
            TRP_TRY(read_animation(reader, &index, json_object_iter_key(at), json_object_iter_value(at)));
    }
    return TRP_OK;
}
