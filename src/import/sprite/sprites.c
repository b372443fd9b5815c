#include "import/sprite/sprites.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_FRAMES_PER_SECOND = 10
};

trp_ticks trp_frame_duration(float frames_per_second)
{
    const double hertz = frames_per_second > 0 ? frames_per_second : DEFAULT_FRAMES_PER_SECOND;
    /* To a thousandth, as flipbooks count it, and rounded down, so that no frame starts late. */
    return 1000 * TRP_TICKS_PER_SECOND / llround(fmax(1, fmin(hertz * 1000, 1e7)));
}

trp_status trp_add_sprite_texture(trp_reader *reader, const trp_texture *texture)
{
    trp_texture *added = TRP_PUSH(reader->arena, &reader->source->textures);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = *texture;
    return TRP_OK;
}

trp_status trp_add_sprite_frame(trp_reader *reader, trp_source_frame frame)
{
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_image_side, TRP_MAX(frame.frame.full_width, frame.frame.full_height),
                            "pixels along a frame's side"));
    if (!frame.has_pivot) {
        frame.frame.pivot_x = 0.5F * (float)frame.frame.full_width;
        frame.frame.pivot_y = 0.5F * (float)frame.frame.full_height;
    }
    TRP_TRY(trp_reserve_decompressed(reader, sizeof frame));
    trp_source_frame *added = TRP_PUSH(reader->arena, &reader->source->sprite_frames);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = frame;
    return TRP_OK;
}

/* Sets the size and offset of the smallest rectangle that holds every visible pixel. */
static void trim(const trp_texture *picture, trp_sprite_frame *frame)
{
    uint32_t left = picture->width, right = 0, top = picture->height, bottom = 0;
    for (uint32_t y = 0; y < picture->height; y++) {
        const uint8_t *alphas = picture->pixels + (size_t)y * picture->width * 4 + 3;
        uint32_t first = 0, end = picture->width;
        while (first < end && alphas[(size_t)first * 4] == 0)
            first++;
        while (end > first && alphas[(size_t)(end - 1) * 4] == 0)
            end--;
        if (first < end) {
            left = TRP_MIN(left, first);
            right = TRP_MAX(right, end);
            top = TRP_MIN(top, y);
            bottom = y + 1;
        }
    }
    if (left < right) {
        frame->offset_x = (int32_t)left;
        frame->offset_y = (int32_t)top;
        frame->width = right - left;
        frame->height = bottom - top;
    }
}

trp_status trp_add_loose_frame(trp_reader *reader, trp_texture picture, trp_ticks duration)
{
    trp_sprite_frame frame = {.name = picture.name,
                              .duration = duration,
                              .texture = TRP_NONE,
                              .full_width = picture.width,
                              .full_height = picture.height};
    trim(&picture, &frame);

    const size_t row_bytes = (size_t)frame.width * 4;
    uint8_t *pixels = trp_arena_alloc(reader->arena, frame.height, row_bytes);
    if (!pixels)
        return TRP_FAIL_MEMORY(reader->err);
    for (size_t y = 0; y < frame.height; y++) {
        const size_t first = ((size_t)frame.offset_y + y) * picture.width + (size_t)frame.offset_x;
        memcpy(pixels + y * row_bytes, picture.pixels + first * 4, row_bytes);
    }
    return trp_add_sprite_frame(
        reader, (trp_source_frame){.frame = frame, .pixels = pixels, .groups_by_name = picture.name != NULL});
}

trp_status trp_add_sprite_clip(trp_reader *reader, const trp_source_sprite_clip *clip)
{
    trp_source_sprite_clip *added = TRP_PUSH(reader->arena, &reader->source->sprite_clips);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = *clip;
    return TRP_OK;
}

trp_status trp_add_sprite_run(trp_reader *reader, trp_source_sprite_clip clip, uint32_t first, uint32_t last)
{
    clip.frame_count = (first <= last ? last - first : first - last) + 1;
    TRP_TRY(trp_reserve_decompressed(reader, (uint64_t)clip.frame_count * sizeof(trp_sprite_key)));
    clip.frames = TRP_NEW(reader->arena, uint32_t, clip.frame_count);
    if (!clip.frames)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < clip.frame_count; i++)
        clip.frames[i] = first <= last ? first + i : first - i;
    return trp_add_sprite_clip(reader, &clip);
}

trp_status trp_add_tag(trp_reader *reader, const trp_tag *tag)
{
    /* Aseprite keeps a tag's range when an export leaves frames out. */
    const uint32_t frame_count = reader->source->sprite_frames.count;
    if (tag->from > tag->to || tag->from >= frame_count)
        return trp_warn(reader, "left out the tag '%s': it runs from frame %u to %u, and there are %u frames",
                        tag->name, tag->from, tag->to, frame_count);
    const uint32_t to = TRP_MIN(tag->to, frame_count - 1);
    if (to != tag->to)
        TRP_TRY(trp_warn(reader, "cut the tag '%s' short: it runs to frame %u, and there are %u frames", tag->name,
                         tag->to, frame_count));

    const bool ping_pong = tag->direction == TRP_TAG_PING_PONG || tag->direction == TRP_TAG_PING_PONG_REVERSE;
    const bool reversed = tag->direction == TRP_TAG_REVERSE || tag->direction == TRP_TAG_PING_PONG_REVERSE;
    const trp_source_sprite_clip clip = {
        .name = tag->name, .mode = ping_pong ? TRP_PLAY_PING_PONG : TRP_PLAY_LOOP, .repeat_count = tag->repeat_count};
    return trp_add_sprite_run(reader, clip, reversed ? to : tag->from, reversed ? tag->from : to);
}

trp_status trp_add_sprite_slice(trp_reader *reader, const trp_sprite_slice *slice)
{
    /* Each key of a slice repeats its name in the asset. */
    TRP_TRY(trp_reserve_decompressed(reader, sizeof *slice + strlen(slice->name)));
    trp_sprite_slice *added = TRP_PUSH(reader->arena, &reader->source->sprite_slices);
    if (!added)
        return TRP_FAIL_MEMORY(reader->err);
    *added = *slice;
    return TRP_OK;
}

trp_status trp_add_sprite_events(trp_reader *reader, const char *text, uint32_t frame)
{
    static const char prefix[] = "event:";
    while (*(text += strspn(text, ", "))) {
        if (strncmp(text, prefix, sizeof prefix - 1) == 0) {
            text += sizeof prefix - 1;
            continue;
        }
        size_t length = strcspn(text, ",");
        while (text[length - 1] == ' ')
            length--;
        TRP_TRY(trp_reserve_decompressed(reader, sizeof(trp_source_sprite_event) + length));
        const char *name = trp_arena_string(reader->arena, text, length);
        trp_source_sprite_event *added = name ? TRP_PUSH(reader->arena, &reader->source->sprite_events) : NULL;
        if (!added)
            return TRP_FAIL_MEMORY(reader->err);
        *added = (trp_source_sprite_event){name, frame};
        text += length;
    }
    return TRP_OK;
}

void trp_apply_color_key(const trp_reader *reader, const trp_texture *image)
{
    const uint32_t key = reader->desc->color_key;
    const uint8_t color[3] = {(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key};
    uint8_t *pixels = (uint8_t *)image->pixels;
    for (size_t i = 0; key != 0 && i < (size_t)image->width * image->height; i++) {
        /* The colour goes too, or filtering would show it as a fringe. */
        if (memcmp(pixels + i * 4, color, sizeof color) == 0)
            memset(pixels + i * 4, 0, 4);
    }
}
