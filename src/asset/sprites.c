#include "asset/sprites.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

const trp_sprite_frame *trp_asset_sprite_frame(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.sprite_frame_count ? &asset->sprite_frames[index] : NULL;
}

const trp_sprite_clip *trp_asset_sprite_clip(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.sprite_clip_count ? &asset->sprite_clips[index] : NULL;
}

const trp_sprite_slice *trp_asset_sprite_slice(const trp_asset *asset, uint32_t index)
{
    return asset && index < asset->info.sprite_slice_count ? &asset->sprite_slices[index] : NULL;
}

uint32_t trp_asset_find_sprite_frame(const trp_asset *asset, const char *name)
{
    for (uint32_t i = 0; asset && name && i < asset->info.sprite_frame_count; i++) {
        if (strcmp(asset->sprite_frames[i].name, name) == 0)
            return i;
    }
    return TRP_NONE;
}

uint32_t trp_asset_find_sprite_clip(const trp_asset *asset, const char *name)
{
    for (uint32_t i = 0; asset && name && i < asset->info.sprite_clip_count; i++) {
        if (strcmp(asset->sprite_clips[i].name, name) == 0)
            return i;
    }
    return TRP_NONE;
}

uint32_t trp_asset_find_sprite_slice(const trp_asset *asset, const char *name, uint32_t frame)
{
    uint32_t latest = TRP_NONE;
    for (uint32_t i = 0; asset && name && i < asset->info.sprite_slice_count; i++) {
        const trp_sprite_slice *slice = &asset->sprite_slices[i];
        if (slice->first_frame > frame || strcmp(slice->name, name) != 0)
            continue;
        if (latest == TRP_NONE || slice->first_frame > asset->sprite_slices[latest].first_frame)
            latest = i;
    }
    return latest;
}

void trp_sprite_frame_quad(const trp_sprite_frame *frame, trp_sprite_flips flips, trp_sprite_corner corners[4])
{
    for (uint32_t i = 0; i < 4; i++) {
        /* A flip shows the picture's opposite corner here, so the winding never changes. */
        const bool right = (i == 1 || i == 2) != ((flips & TRP_FLIP_X) != 0);
        const bool bottom = (i >= 2) != ((flips & TRP_FLIP_Y) != 0);
        const float x = (float)frame->offset_x + (right ? (float)frame->width : 0) - frame->pivot_x;
        const float y = (float)frame->offset_y + (bottom ? (float)frame->height : 0) - frame->pivot_y;
        const bool far_u = frame->rotated ? !bottom : right;
        const bool far_v = frame->rotated ? right : bottom;
        corners[i] = (trp_sprite_corner){.x = flips & TRP_FLIP_X ? -x : x,
                                         .y = flips & TRP_FLIP_Y ? -y : y,
                                         .u = frame->uv_offset[0] + (far_u ? frame->uv_scale[0] : 0),
                                         .v = frame->uv_offset[1] + (far_v ? frame->uv_scale[1] : 0)};
    }
}

trp_status trp_sprite_frame_pixels(const trp_asset *asset, uint32_t frame, uint8_t *pixels, size_t capacity,
                                   trp_error *err)
{
    const trp_sprite_frame *shown = trp_asset_sprite_frame(asset, frame);
    if (!shown)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no sprite frame %u", frame);
    if (!pixels || (uint64_t)shown->full_width * shown->full_height * 4 > capacity)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "frame %u needs room for %ux%u pixels", frame, shown->full_width,
                        shown->full_height);

    const trp_texture *texture = &asset->textures[shown->texture];
    for (uint32_t full_y = 0; full_y < shown->full_height; full_y++) {
        for (uint32_t full_x = 0; full_x < shown->full_width; full_x++, pixels += 4) {
            const int64_t x = (int64_t)full_x - shown->offset_x, y = (int64_t)full_y - shown->offset_y;
            if (x < 0 || y < 0 || x >= shown->width || y >= shown->height) {
                memset(pixels, 0, 4);
                continue;
            }
            const size_t column = shown->x + (size_t)(shown->rotated ? shown->height - 1 - y : x);
            const size_t row = shown->y + (size_t)(shown->rotated ? x : y);
            memcpy(pixels, texture->pixels + (row * texture->width + column) * 4, 4);
        }
    }
    return TRP_OK;
}

trp_status trp_sprite_frame_finish(const trp_asset *asset, trp_sprite_frame *frame, trp_status failure, trp_error *err)
{
    if (frame->texture >= asset->info.texture_count)
        return TRP_FAIL(err, failure, "frame '%s' is in texture %u, but there are %u", frame->name, frame->texture,
                        asset->info.texture_count);
    if (frame->width == 0 || frame->height == 0)
        frame->x = frame->y = frame->width = frame->height = 0;
    frame->rotated = frame->rotated != 0;

    const trp_texture *texture = &asset->textures[frame->texture];
    if (!texture->pixels)
        return TRP_FAIL(err, failure, "frame '%s' is in a texture that has no pixels", frame->name);
    const uint32_t across = frame->rotated ? frame->height : frame->width;
    const uint32_t down = frame->rotated ? frame->width : frame->height;
    if ((uint64_t)frame->x + across > texture->width || (uint64_t)frame->y + down > texture->height)
        return TRP_FAIL(err, failure, "frame '%s' (%ux%u at %u, %u) lies outside its image '%s' (%ux%u)", frame->name,
                        across, down, frame->x, frame->y, texture->name, texture->width, texture->height);
    if (frame->full_width == 0 || frame->full_width > TRP_MAX_SPRITE_SIDE || frame->full_height == 0 ||
        frame->full_height > TRP_MAX_SPRITE_SIDE)
        return TRP_FAIL(err, failure, "frame '%s' is %ux%u, but a side is from 1 to %d", frame->name, frame->full_width,
                        frame->full_height, TRP_MAX_SPRITE_SIDE);
    if (!isfinite(frame->pivot_x) || !isfinite(frame->pivot_y))
        return TRP_FAIL(err, failure, "the pivot of frame '%s' is not finite", frame->name);
    if (frame->duration < 0 || frame->duration > TRP_MAX_SPRITE_CLIP_TICKS)
        return TRP_FAIL(err, failure, "the duration of frame '%s' is negative or more than a day", frame->name);

    frame->uv_offset[0] = (float)frame->x / (float)texture->width;
    frame->uv_offset[1] = (float)frame->y / (float)texture->height;
    frame->uv_scale[0] = (float)across / (float)texture->width;
    frame->uv_scale[1] = (float)down / (float)texture->height;
    return TRP_OK;
}

trp_status trp_sprite_check_mode(trp_play_mode mode, uint32_t repeat_count, trp_status failure, trp_error *err)
{
    if (mode > TRP_PLAY_PING_PONG)
        return TRP_FAIL(err, failure, "there is no play mode %u", mode);
    if (repeat_count > TRP_MAX_SPRITE_REPEATS)
        return TRP_FAIL(err, failure, "%u repeats, limit is %d", repeat_count, TRP_MAX_SPRITE_REPEATS);
    return TRP_OK;
}

trp_status trp_sprite_clip_finish(const trp_asset *asset, trp_sprite_clip *clip, trp_sprite_key *keys,
                                  trp_status failure, trp_error *err)
{
    if (clip->key_count == 0 || clip->key_count > TRP_MAX_SPRITE_KEYS)
        return TRP_FAIL(err, failure, "clip '%s' has %u frames, but must have from 1 to %d", clip->name,
                        clip->key_count, TRP_MAX_SPRITE_KEYS);
    TRP_TRY(trp_sprite_check_mode(clip->mode, clip->repeat_count, failure, err));

    clip->keys = keys;
    clip->duration = 0;
    for (uint32_t i = 0; i < clip->key_count; i++) {
        const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, keys[i].frame);
        if (!frame)
            return TRP_FAIL(err, failure, "clip '%s' shows frame %u, but there are %u", clip->name, keys[i].frame,
                            asset->info.sprite_frame_count);
        if (keys[i].duration <= 0)
            return TRP_FAIL(err, failure, "key %u of clip '%s' takes no time", i, clip->name);
        if (keys[i].duration > TRP_MAX_SPRITE_CLIP_TICKS - clip->duration)
            return TRP_FAIL(err, failure, "clip '%s' is longer than a day", clip->name);
        keys[i].start = clip->duration;
        clip->duration += keys[i].duration;
        clip->texture = i == 0 || clip->texture == frame->texture ? frame->texture : TRP_NONE;
    }
    return TRP_OK;
}
