/* Sprites made in code. The builder lives in the arena of the asset that it fills, which is valid after every call. */
#include <math.h>
#include <string.h>

#include "asset/sprites.h"
#include "base/desc.h"

struct trp_sprite_builder {
    trp_asset *asset;
    uint32_t texture_capacity, frame_capacity, clip_capacity;
};

trp_status trp_sprite_builder_create(const trp_allocator *allocator, trp_sprite_builder **builder, trp_error *err)
{
    if (!builder)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "builder is NULL");
    trp_asset *asset = trp_asset_create(allocator);
    trp_sprite_builder *made = asset ? TRP_NEW(&asset->arena, trp_sprite_builder, 1) : NULL;
    if (!made) {
        trp_asset_destroy(asset);
        return TRP_FAIL_MEMORY(err);
    }
    made->asset = asset;
    *builder = made;
    return TRP_OK;
}

trp_asset *trp_sprite_builder_finish(trp_sprite_builder *builder)
{
    return builder ? builder->asset : NULL;
}

void trp_sprite_builder_destroy(trp_sprite_builder *builder)
{
    trp_asset_destroy(trp_sprite_builder_finish(builder));
}

static trp_status append(trp_asset *asset, void *items_address, uint32_t *count, uint32_t *capacity, const void *item,
                         size_t item_size, trp_error *err)
{
    void *room = trp_list_push(&asset->arena, items_address, count, capacity, item_size);
    if (!room)
        return TRP_FAIL_MEMORY(err);
    memcpy(room, item, item_size);
    return TRP_OK;
}

trp_status trp_sprite_builder_add_texture(trp_sprite_builder *builder, const trp_sprite_texture_desc *desc,
                                          trp_error *err)
{
    if (!builder)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "builder is NULL");
    trp_sprite_texture_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_texture_desc, &given, desc, err));
    TRP_TRY(trp_check_reserved(given.reserved, "trp_sprite_texture_desc", err));
    if (given.width == 0 || given.width > TRP_MAX_SPRITE_SIDE || given.height == 0 ||
        given.height > TRP_MAX_SPRITE_SIDE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the texture is %ux%u, but a side is from 1 to %d", given.width,
                        given.height, TRP_MAX_SPRITE_SIDE);

    trp_asset *asset = builder->asset;
    trp_texture texture = {.width = given.width, .height = given.height};
    TRP_TRY(trp_asset_copy_name(asset, given.name, asset->info.texture_count, &texture.name, err));
    const size_t row_bytes = (size_t)given.width * 4;
    texture.pixels = given.pixels ? trp_arena_copy(&asset->arena, given.pixels, given.height, row_bytes)
                                  : trp_arena_alloc(&asset->arena, given.height, row_bytes);
    if (!texture.pixels)
        return TRP_FAIL_MEMORY(err);
    return append(asset, &asset->textures, &asset->info.texture_count, &builder->texture_capacity, &texture,
                  sizeof texture, err);
}

trp_status trp_sprite_builder_add_frame(trp_sprite_builder *builder, const trp_sprite_frame_desc *desc, trp_error *err)
{
    if (!builder)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "builder is NULL");
    trp_sprite_frame_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_frame_desc, &given, desc, err));
    TRP_TRY(trp_check_reserved(given.reserved, "trp_sprite_frame_desc", err));
    if (!isfinite(given.duration_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "duration_s is not finite");

    trp_sprite_frame frame = {.duration = trp_ticks_from_seconds(given.duration_s != 0 ? given.duration_s : 0.1),
                              .texture = given.texture,
                              .x = given.x,
                              .y = given.y,
                              .width = given.width,
                              .height = given.height,
                              .rotated = given.rotated,
                              .full_width = given.full_width ? given.full_width : given.width,
                              .full_height = given.full_height ? given.full_height : given.height,
                              .offset_x = given.offset_x,
                              .offset_y = given.offset_y};
    frame.pivot_x = 0.5F * (float)frame.full_width + given.pivot_from_center_x;
    frame.pivot_y = 0.5F * (float)frame.full_height + given.pivot_from_center_y;

    trp_asset *asset = builder->asset;
    TRP_TRY(trp_asset_copy_name(asset, given.name, asset->info.sprite_frame_count, &frame.name, err));
    TRP_TRY(trp_sprite_frame_finish(asset, &frame, TRP_ERR_ARGUMENT, err));
    return append(asset, &asset->sprite_frames, &asset->info.sprite_frame_count, &builder->frame_capacity, &frame,
                  sizeof frame, err);
}

static trp_sprite_key key_from_desc(const trp_asset *asset, const trp_sprite_clip_desc *desc, uint32_t index)
{
    const uint64_t wanted = (uint64_t)desc->first_frame + (desc->frames ? desc->frames[index] : index);
    trp_sprite_key key = {.frame = (uint32_t)TRP_MIN(wanted, TRP_NONE)};
    if (desc->durations_s)
        key.duration = trp_ticks_from_seconds(desc->durations_s[index]);
    else if (key.frame < asset->info.sprite_frame_count)
        key.duration = asset->sprite_frames[key.frame].duration;
    return key;
}

trp_status trp_sprite_builder_add_clip(trp_sprite_builder *builder, const trp_sprite_clip_desc *desc, trp_error *err)
{
    if (!builder)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "builder is NULL");
    trp_sprite_clip_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_clip_desc, &given, desc, err));
    TRP_TRY(trp_check_reserved(given.reserved, "trp_sprite_clip_desc", err));
    trp_asset *asset = builder->asset;
    if (asset->info.sprite_clip_count >= TRP_MAX_CLIPS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an asset holds at most %d sprite clips", TRP_MAX_CLIPS);
    if (given.frame_count == 0 && (given.frames || given.durations_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "frames and durations_s need a frame_count");

    trp_sprite_clip clip = {.key_count = given.frame_count, .mode = given.mode, .repeat_count = given.repeat_count};
    if (clip.key_count == 0 && given.first_frame < asset->info.sprite_frame_count)
        clip.key_count = asset->info.sprite_frame_count - given.first_frame;
    TRP_TRY(trp_asset_copy_name(asset, given.name, asset->info.sprite_clip_count, &clip.name, err));

    /* A count past the limit gets no keys, and is refused with the clip's other faults. */
    const uint32_t key_count = clip.key_count <= TRP_MAX_SPRITE_KEYS ? clip.key_count : 0;
    trp_sprite_key *keys = TRP_NEW(&asset->arena, trp_sprite_key, key_count);
    if (!keys)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < key_count; i++)
        keys[i] = key_from_desc(asset, &given, i);
    TRP_TRY(trp_sprite_clip_finish(asset, &clip, keys, TRP_ERR_ARGUMENT, err));
    return append(asset, &asset->sprite_clips, &asset->info.sprite_clip_count, &builder->clip_capacity, &clip,
                  sizeof clip, err);
}
