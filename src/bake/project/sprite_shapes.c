#include "bake/project/sprite_shapes.h"

#include <string.h>

#include "asset/sprites.h"

enum {
    MOST_SLICE_KEYS = 8192 /* each is looked for among all the others */
};

void trp_set_project_pivot(const trp_field *point, trp_asset *asset, const trp_sprite_clip *clip)
{
    if (!point->value)
        return;
    if (trp_field_length(point) != 2)
        trp_reject(point, TRP_ERR_CORRUPT, "it must be a list of x and y");
    const float x = (float)trp_field_number(TRP_ITEM(point, 0), -TRP_MAX_SPRITE_SIDE, TRP_MAX_SPRITE_SIDE, 0);
    const float y = (float)trp_field_number(TRP_ITEM(point, 1), -TRP_MAX_SPRITE_SIDE, TRP_MAX_SPRITE_SIDE, 0);
    for (uint32_t i = 0; i < (clip ? clip->key_count : asset->info.sprite_frame_count); i++) {
        trp_sprite_frame *frame = &asset->sprite_frames[clip ? clip->keys[i].frame : i];
        frame->pivot_x = x;
        frame->pivot_y = y;
    }
}

typedef TRP_LIST(trp_sprite_slice) slice_list;

/* The first key for a name and a frame is the one that counts. */
static void add_key(const trp_field *field, trp_asset *asset, slice_list *keys, trp_sprite_slice key)
{
    if (!trp_project_ok(field))
        return;
    for (uint32_t i = 0; i < keys->count; i++) {
        if (keys->items[i].first_frame == key.first_frame && strcmp(keys->items[i].name, key.name) == 0)
            return;
    }
    trp_sprite_slice *added = keys->count < MOST_SLICE_KEYS ? TRP_PUSH(&asset->arena, keys) : NULL;
    if (added)
        *added = key;
    else if (keys->count == MOST_SLICE_KEYS)
        trp_reject(field, TRP_ERR_LIMIT, "the slices have more than %d keys in all", MOST_SLICE_KEYS);
    else
        trp_field_try(field, TRP_FAIL_MEMORY(field->project->reader->err));
}

static void read_slice(const trp_field *field, trp_asset *asset, const trp_sprite_clip *clip, slice_list *keys)
{
    trp_field_object(field, "*name|*rectangle|first_frame|frame_count");
    const trp_field rectangle = trp_member(field, "rectangle");
    if (trp_field_length(&rectangle) != 4)
        trp_reject(&rectangle, TRP_ERR_CORRUPT, "it must be a list of x, y, width and height");
    trp_sprite_slice key = {.name = trp_field_keep(TRP_MEMBER(field, "name"), &asset->arena)};
    key.x = (int32_t)trp_field_number(TRP_ITEM(&rectangle, 0), -TRP_MAX_SPRITE_SIDE, TRP_MAX_SPRITE_SIDE, 0);
    key.y = (int32_t)trp_field_number(TRP_ITEM(&rectangle, 1), -TRP_MAX_SPRITE_SIDE, TRP_MAX_SPRITE_SIDE, 0);
    key.width = trp_field_count(TRP_ITEM(&rectangle, 2), 0, TRP_MAX_SPRITE_SIDE);
    key.height = trp_field_count(TRP_ITEM(&rectangle, 3), 0, TRP_MAX_SPRITE_SIDE);
    const uint32_t first = trp_field_count(TRP_MEMBER(field, "first_frame"), 0, clip->key_count - 1);
    const uint32_t count = trp_field_count(TRP_MEMBER(field, "frame_count"), 1, clip->key_count - first);
    for (uint32_t i = first; i < (count ? first + count : clip->key_count); i++) {
        key.first_frame = clip->keys[i].frame;
        add_key(field, asset, keys, key);
    }
}

void trp_add_project_slices(const trp_field *clips, trp_asset *asset, const trp_sprite_clip *finished)
{
    slice_list keys = {0};
    for (uint32_t i = 0; i < trp_field_length(clips); i++) {
        const trp_field clip = trp_item(clips, i), slices = trp_member(&clip, "slices");
        for (uint32_t k = 0; k < trp_field_length(&slices); k++)
            read_slice(TRP_ITEM(&slices, k), asset, &finished[i], &keys);
    }
    const uint32_t own_count = keys.count;
    if (own_count == 0)
        return;
    for (uint32_t i = 0; i < asset->info.sprite_slice_count; i++)
        add_key(clips, asset, &keys, asset->sprite_slices[i]);

    /* A key holds until the next, so the frame after each goes back to what the sources give it. */
    for (uint32_t i = 0; i < own_count && trp_project_ok(clips); i++) {
        const trp_sprite_slice hidden = {.name = keys.items[i].name};
        const uint32_t next = keys.items[i].first_frame + 1;
        const uint32_t held = trp_asset_find_sprite_slice(asset, hidden.name, next);
        trp_sprite_slice after = held != TRP_NONE ? asset->sprite_slices[held] : hidden;
        after.first_frame = next;
        if (next < asset->info.sprite_frame_count)
            add_key(clips, asset, &keys, after);
    }
    asset->sprite_slices = keys.items;
    asset->info.sprite_slice_count = keys.count;
}
