#include <troupe/sprite.h>

#include "info.h"
#include "json_output.h"
#include "options/sprite_options.h"
#include "output/report.h"

static double seconds(trp_ticks ticks)
{
    return (double)ticks / (double)TRP_TICKS_PER_SECOND;
}

static void print_frames(const trp_asset *asset, uint32_t count)
{
    uint32_t width = 0, height = 0, trimmed = 0, rotated = 0;
    bool same_size = true;
    for (uint32_t i = 0; i < count; i++) {
        const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, i);
        same_size = same_size && (i == 0 || (frame->full_width == width && frame->full_height == height));
        width = frame->full_width > width ? frame->full_width : width;
        height = frame->full_height > height ? frame->full_height : height;
        trimmed += frame->width != frame->full_width || frame->height != frame->full_height;
        rotated += frame->rotated;
    }
    printf("\nFrames: %u of %s%u x %u; %u trimmed, %u rotated\n", count, same_size ? "" : "up to ", width, height,
           trimmed, rotated);
}

void print_sprites_text(const trp_asset *asset)
{
    const trp_asset_info *info = trp_asset_get_info(asset);
    print_frames(asset, info->sprite_frame_count);
    printf("\nClips: %u\n", info->sprite_clip_count);
    for (uint32_t i = 0; i < info->sprite_clip_count; i++) {
        const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, i);
        fputs("  ", stdout);
        print_text(stdout, clip->name);
        printf(": %.3f s, frames %u (first %u, last %u), %s", seconds(clip->duration), clip->key_count,
               clip->keys[0].frame, clip->keys[clip->key_count - 1].frame, mode_names[clip->mode]);
        printf(clip->repeat_count ? ", passes %u\n" : "\n", clip->repeat_count);
        for (uint32_t k = 0; k < clip->event_count; k++) {
            printf("    event on its frame %u: ", clip->events[k].key);
            print_text(stdout, clip->events[k].name);
            putchar('\n');
        }
    }
    if (info->sprite_slice_count != 0)
        printf("\nSlices: %u\n", info->sprite_slice_count);
    for (uint32_t i = 0; i < info->sprite_slice_count; i++) {
        const trp_sprite_slice *slice = trp_asset_sprite_slice(asset, i);
        fputs("  ", stdout);
        print_text(stdout, slice->name);
        printf(": %u x %u at %d, %d from frame %u", slice->width, slice->height, slice->x, slice->y,
               slice->first_frame);
        printf(slice->has_pivot ? ", pivot %d, %d\n" : "\n", slice->pivot_x, slice->pivot_y);
    }
}

json_t *describe_sprite_clip(const trp_asset *asset, uint32_t index)
{
    const trp_sprite_clip *clip = trp_asset_sprite_clip(asset, index);
    json_t *frames = json_array();
    for (uint32_t i = 0; frames && i < clip->key_count; i++)
        frames = with_item(frames, json_integer(clip->keys[i].frame));
    json_t *events = clip->event_count != 0 ? json_array() : NULL;
    for (uint32_t i = 0; events && i < clip->event_count; i++)
        events = with_item(
            events, json_pack("{ss sI}", "name", clip->events[i].name, "frame", (json_int_t)clip->events[i].key));
    return json_pack("{ss sf ss sI so so*}", "name", clip->name, "duration", seconds(clip->duration), "mode",
                     mode_names[clip->mode], "repeat", (json_int_t)clip->repeat_count, "frames", frames, "events",
                     events);
}

json_t *describe_sprite_frame(const trp_asset *asset, uint32_t index)
{
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, index);
    /* clang-format off */
    return json_pack("{sI sf ss sI sI s[ff] sI s[IIII] sb s[ii]}",
        "frame", (json_int_t)index,
        "duration_ms", seconds(frame->duration * 1000),
        "name", frame->name,
        "width", (json_int_t)frame->full_width,
        "height", (json_int_t)frame->full_height,
        "pivot", frame->pivot_x, frame->pivot_y,
        "texture", (json_int_t)frame->texture,
        "rectangle", (json_int_t)frame->x, (json_int_t)frame->y, (json_int_t)frame->width, (json_int_t)frame->height,
        "rotated", (int)frame->rotated,
        "offset", frame->offset_x, frame->offset_y);
    /* clang-format on */
}

json_t *describe_sprite_slice(const trp_asset *asset, uint32_t index)
{
    const trp_sprite_slice *slice = trp_asset_sprite_slice(asset, index);
    /* clang-format off */
    return json_pack("{ss sI s[iiII] s[iiII] so}",
        "name", slice->name,
        "first_frame", (json_int_t)slice->first_frame,
        "rectangle", slice->x, slice->y, (json_int_t)slice->width, (json_int_t)slice->height,
        "center", slice->center_x, slice->center_y, (json_int_t)slice->center_width, (json_int_t)slice->center_height,
        "pivot", slice->has_pivot ? json_pack("[ii]", slice->pivot_x, slice->pivot_y) : json_null());
    /* clang-format on */
}
