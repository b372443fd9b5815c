#include "bake/sprite/sprite_join.h"

#include <stdlib.h>
#include <string.h>

#include "import/side_file.h"
#include "import/sprite/sprites.h"
#include "import/text/text.h"

/* The name of the folder that the path gives, or else the default clip's. */
static trp_status name_folder(trp_reader *reader, const char **name)
{
    const size_t length = (size_t)(trp_path_file_name(reader->path) - reader->path);
    const char *folder = trp_arena_string(reader->scratch, reader->path, length - (length != 0));
    if (!folder)
        return TRP_FAIL_MEMORY(reader->err);
    folder = trp_path_file_name(folder);
    folder = folder[strspn(folder, ".")] != '\0' ? folder : TRP_DEFAULT_SPRITE_CLIP;
    return trp_read_name(reader, folder, strlen(folder), name);
}

trp_status trp_mark_sprite_origin(trp_reader *reader, const char *first_path)
{
    trp_source *source = reader->source;
    const char *stem = trp_path_stem(reader->scratch, reader->path),
               *first_stem = trp_path_stem(reader->scratch, first_path);
    if (!stem || !first_stem)
        return TRP_FAIL_MEMORY(reader->err);
    const char *name = NULL;
    TRP_TRY(trp_read_name(reader, stem, strlen(stem), &name));
    if (source->sprite_clips.count == 1 && strcmp(source->sprite_clips.items->name, TRP_DEFAULT_SPRITE_CLIP) == 0)
        source->sprite_clips.items->name = name;

    /* A loose image is part of its folder, and only folders tell hero/sheet.json from orc/sheet.json. */
    const bool is_loose_image = source->textures.count == 0 && source->sprite_clips.count == 0;
    if (is_loose_image || (reader->path != first_path && strcmp(stem, first_stem) == 0))
        TRP_TRY(name_folder(reader, &name));
    for (uint32_t i = 0; i < source->sprite_frames.count; i++)
        source->sprite_frames.items[i].origin = name;
    for (uint32_t i = 0; i < source->sprite_clips.count; i++)
        source->sprite_clips.items[i].origin = name;
    return TRP_OK;
}

static int by_name_and_frame(const void *left, const void *right)
{
    const trp_sprite_slice *a = left, *b = right;
    const int order = strcmp(a->name, b->name);
    return order ? order : (a->first_frame > b->first_frame) - (a->first_frame < b->first_frame);
}

/* A slice holds until the next key of its name, so each that is still showing gets a hidden key at `end`. */
static trp_status end_slices(trp_reader *reader, uint32_t first_frame, uint32_t end)
{
    const trp_source *source = reader->source;
    trp_sprite_slice *keys = TRP_NEW(reader->scratch, trp_sprite_slice, source->sprite_slices.count);
    if (!keys)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->sprite_slices.count; i++) {
        keys[count] = source->sprite_slices.items[i];
        count += keys[count].first_frame >= first_frame && keys[count].first_frame <= end;
    }
    qsort(keys, count, sizeof *keys, by_name_and_frame);
    for (uint32_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count || strcmp(keys[i].name, keys[i + 1].name) != 0;
        if (is_last && keys[i].first_frame < end && keys[i].width != 0)
            TRP_TRY(trp_add_sprite_slice(reader, &(trp_sprite_slice){.name = keys[i].name, .first_frame = end}));
    }
    return TRP_OK;
}

/* Keys past a file's last frame would land on the next file's. */
static void drop_keys_past_the_end(trp_source *source)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < source->sprite_slices.count; i++) {
        source->sprite_slices.items[kept] = source->sprite_slices.items[i];
        kept += source->sprite_slices.items[i].first_frame < source->sprite_frames.count;
    }
    source->sprite_slices.count = kept;
    for (uint32_t i = 0; i < source->sprite_events.count; i++) {
        if (source->sprite_events.items[i].frame >= source->sprite_frames.count)
            source->sprite_events.items[i].frame = TRP_NONE;
    }
}

trp_status trp_join_sprites(trp_reader *reader, const trp_source *more, uint32_t previous_frame)
{
    if (more->sprite_frames.count == 0)
        return TRP_FAIL(reader->err, TRP_ERR_UNSUPPORTED, "a model cannot be added to sprites");
    drop_keys_past_the_end(reader->source);
    const uint32_t first_texture = reader->source->textures.count, first_frame = reader->source->sprite_frames.count;

    for (uint32_t i = 0; i < more->textures.count; i++)
        TRP_TRY(trp_add_sprite_texture(reader, &more->textures.items[i]));
    for (uint32_t i = 0; i < more->sprite_frames.count; i++) {
        trp_source_frame frame = more->sprite_frames.items[i];
        frame.frame.texture += frame.pixels ? 0 : first_texture;
        frame.has_pivot = true; /* it is settled */
        TRP_TRY(trp_add_sprite_frame(reader, frame));
    }
    for (uint32_t i = 0; i < more->sprite_clips.count; i++) {
        const trp_source_sprite_clip *clip = &more->sprite_clips.items[i];
        for (uint32_t k = 0; k < clip->frame_count; k++)
            clip->frames[k] += first_frame;
        TRP_TRY(trp_add_sprite_clip(reader, clip));
    }
    for (uint32_t i = 0; i < more->sprite_slices.count; i++) {
        trp_sprite_slice slice = more->sprite_slices.items[i];
        slice.first_frame += TRP_MIN(first_frame, UINT32_MAX - slice.first_frame);
        TRP_TRY(trp_add_sprite_slice(reader, &slice));
    }
    for (uint32_t i = 0; i < more->sprite_events.count; i++) {
        const trp_source_sprite_event *event = &more->sprite_events.items[i];
        if (event->frame < more->sprite_frames.count)
            TRP_TRY(trp_add_sprite_events(reader, event->name, first_frame + event->frame));
    }
    return end_slices(reader, previous_frame, first_frame);
}
