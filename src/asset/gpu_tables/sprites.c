#include "asset/gpu_tables/sprites.h"

#include <string.h>

enum {
    CELL_WORDS = 4,
    CLIP_CELLS = 3,
    FRAME_CELLS = 3
};

enum frame_flag {
    ROTATED = 1,
    TRIMMED_LEFT = 2,
    TRIMMED_TOP = 4,
    TRIMMED_RIGHT = 8,
    TRIMMED_BOTTOM = 16
};

static void put_wide(uint32_t *words, uint64_t value)
{
    words[0] = (uint32_t)value;
    words[1] = (uint32_t)(value >> 32);
}

static void put_clip(uint32_t *words, const trp_sprite_clip *clip, uint32_t first_key_cell)
{
    const uint64_t duration = (uint64_t)clip->duration;
    const uint64_t first = (uint64_t)clip->keys[0].duration, last = (uint64_t)clip->keys[clip->key_count - 1].duration;
    const uint64_t there_and_back = clip->key_count == 1 ? duration : 2 * duration - first - last;
    put_wide(words, duration);
    words[2] = first_key_cell;
    words[3] = clip->key_count;
    put_wide(words + 4, UINT64_MAX / duration);
    put_wide(words + 6, UINT64_MAX / there_and_back);
    put_wide(words + 8, first);
    put_wide(words + 10, last);
}

static uint32_t frame_flags(const trp_sprite_frame *frame)
{
    return (frame->rotated ? ROTATED : 0U) | (frame->offset_x > 0 ? TRIMMED_LEFT : 0U) |
           (frame->offset_y > 0 ? TRIMMED_TOP : 0U) |
           ((int64_t)frame->offset_x + frame->width < frame->full_width ? TRIMMED_RIGHT : 0U) |
           ((int64_t)frame->offset_y + frame->height < frame->full_height ? TRIMMED_BOTTOM : 0U);
}

static void put_frame(uint32_t *words, const trp_sprite_frame *frame)
{
    const float top_left[2] = {(float)frame->offset_x - frame->pivot_x, (float)frame->offset_y - frame->pivot_y};
    words[0] = frame->x;
    words[1] = frame->y;
    words[2] = frame->width;
    words[3] = frame->height;
    memcpy(words + 4, top_left, sizeof top_left);
    words[6] = frame->texture;
    words[7] = frame_flags(frame);
    memcpy(words + 8, frame->uv_offset, sizeof frame->uv_offset);
    memcpy(words + 10, frame->uv_scale, sizeof frame->uv_scale);
}

uint64_t trp_flatten_sprites(const trp_asset *asset, trp_cell *cells)
{
    const uint32_t clip_count = asset->info.sprite_clip_count, frame_count = asset->info.sprite_frame_count;
    const size_t first_frame_cell = 1 + (size_t)CLIP_CELLS * clip_count;
    const size_t first_key_cell = first_frame_cell + (size_t)FRAME_CELLS * frame_count;
    size_t cell_count = first_key_cell;
    for (uint32_t i = 0; i < clip_count; i++)
        cell_count += asset->sprite_clips[i].key_count;
    if (!cells)
        return cell_count;

    uint32_t *words = (uint32_t *)cells;
    memset(cells, 0, cell_count * sizeof *cells);
    cells[0] = (trp_cell){{clip_count, frame_count, (uint32_t)first_frame_cell}};
    for (size_t i = 0; i < frame_count; i++)
        put_frame(words + CELL_WORDS * (first_frame_cell + FRAME_CELLS * i), &asset->sprite_frames[i]);
    size_t key_cell = first_key_cell;
    for (size_t i = 0; i < clip_count; i++) {
        const trp_sprite_clip *clip = &asset->sprite_clips[i];
        put_clip(words + CELL_WORDS * (1 + CLIP_CELLS * i), clip, (uint32_t)key_cell);
        for (uint32_t key = 0; key < clip->key_count; key++, key_cell++) {
            put_wide(cells[key_cell].words, (uint64_t)clip->keys[key].start);
            cells[key_cell].words[2] = clip->keys[key].frame;
        }
    }
    return cell_count;
}
