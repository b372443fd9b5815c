#include "bake/project/sprite_clips.h"

#include <string.h>

#include "asset/sprites.h"
#include "bake/project/machine.h"
#include "bake/project/sprite_shapes.h"
#include "import/sprite/sprites.h"

static bool picks_frames(const trp_field *item)
{
    return trp_member(item, "first_frame").value || trp_member(item, "frame_count").value ||
           trp_member(item, "frames").value;
}

/* The imported clip that an item changes or picks from; TRP_NONE if it picks from the whole sheet. */
static uint32_t find_take(const trp_field *item, const trp_asset *asset)
{
    const trp_field name = trp_member(item, trp_member(item, "from").value || picks_frames(item) ? "from" : "name");
    return trp_field_find(&name, trp_field_text(&name),
                          TRP_NAMES("clip", asset->sprite_clips, asset->info.sprite_clip_count));
}

/* A take's key, or a sheet's frame. */
static trp_sprite_key key_of(const trp_asset *asset, const trp_sprite_clip *take, uint32_t index)
{
    if (take)
        return take->keys[index];
    const trp_ticks duration = asset->sprite_frames[index].duration;
    return (trp_sprite_key){.frame = index, .duration = duration ? duration : trp_frame_duration(0)};
}

typedef TRP_LIST(trp_sprite_event) event_list;

/* Keeps them in order of key. */
static void add_event(const trp_field *field, trp_asset *asset, event_list *events, const char *name, uint32_t key)
{
    trp_reader *reader = field->project->reader;
    if (!trp_project_ok(field))
        return;
    if (events->count == TRP_MAX_SPRITE_KEYS) {
        trp_reject(field, TRP_ERR_LIMIT, "a clip has at most %d events", TRP_MAX_SPRITE_KEYS);
        return;
    }
    trp_field_try(field, trp_reserve_decompressed(reader, 4 * sizeof(trp_sprite_event) + strlen(name)));
    trp_sprite_event *place = TRP_PUSH(&asset->arena, events);
    if (!place) {
        trp_field_try(field, TRP_FAIL_MEMORY(reader->err));
        return;
    }
    for (; place != events->items && place[-1].key > key; place--)
        *place = place[-1];
    *place = (trp_sprite_event){.name = name, .key = key};
}

/* The whole sheet has no events of its own, so a frame takes those that the first clip to show it has there. */
static void inherit_events(const trp_field *item, trp_asset *asset, const trp_sprite_clip *take, uint32_t index,
                           event_list *events, uint32_t key)
{
    const trp_sprite_clip *end = take ? take + 1 : asset->sprite_clips + asset->info.sprite_clip_count;
    const uint32_t before = events->count;
    for (const trp_sprite_clip *clip = take ? take : asset->sprite_clips; clip != end && events->count == before;
         clip++) {
        trp_field_try(item,
                      trp_reserve_decompressed(item->project->reader, clip->event_count + 1)); /* bounds the time */
        for (uint32_t i = 0; i < clip->event_count; i++) {
            if ((take ? clip->events[i].key : clip->keys[clip->events[i].key].frame) == index)
                add_event(item, asset, events, clip->events[i].name, key);
        }
    }
}

static trp_sprite_key *pick_keys(const trp_field *item, trp_asset *asset, const trp_sprite_clip *take,
                                 trp_sprite_clip *clip, event_list *events)
{
    const trp_field listed = trp_member(item, "frames"), fps = trp_member(item, "fps");
    const uint32_t available = take ? take->key_count : asset->info.sprite_frame_count;
    const uint32_t first = trp_field_count(TRP_MEMBER(item, "first_frame"), 0, available - 1);
    const uint32_t count = trp_field_count(TRP_MEMBER(item, "frame_count"), 1, available - first);
    if (listed.value && (count != 0 || trp_field_length(&listed) == 0))
        trp_reject(&listed, TRP_ERR_CORRUPT, "it must list at least one frame, and goes in place of frame_count");
    clip->key_count = listed.value ? trp_field_length(&listed) : count ? count : available - first;
    const trp_ticks duration = trp_frame_duration((float)trp_field_number(&fps, 0.001, 10000, 0));

    trp_field_try(item, trp_reserve_decompressed(item->project->reader, clip->key_count * sizeof(trp_sprite_key)));
    trp_sprite_key *keys = TRP_FIELD_NEW(item, &asset->arena, trp_sprite_key, clip->key_count);
    for (uint32_t i = 0; keys && i < clip->key_count && trp_project_ok(item); i++) {
        const uint32_t index =
            first + (listed.value ? trp_field_count(TRP_ITEM(&listed, i), 0, available - first - 1) : i);
        keys[i] = key_of(asset, take, index);
        keys[i].duration = fps.value ? duration : keys[i].duration;
        inherit_events(item, asset, take, index, events, i);
    }
    return keys;
}

/* An event at a time goes to the key that shows then. */
static void read_event(const trp_field *event, trp_asset *asset, const trp_sprite_clip *clip, event_list *events)
{
    trp_field_object(event, "*name|frame|time");
    const trp_field frame = trp_member(event, "frame"), time = trp_member(event, "time");
    if (!frame.value == !time.value)
        trp_reject(event, TRP_ERR_CORRUPT, "it needs a frame or a time, and not both");
    const double length_s = (double)clip->duration / (double)TRP_TICKS_PER_SECOND;
    const trp_ticks at = trp_ticks_from_seconds(trp_field_number(&time, 0, length_s, 0));
    uint32_t key = trp_field_count(&frame, 0, clip->key_count - 1);
    while (time.value && key + 1 < clip->key_count && clip->keys[key + 1].start <= at + TRP_TICKS_PER_MILLISECOND / 2)
        key++;
    add_event(event, asset, events, trp_field_keep(TRP_MEMBER(event, "name"), &asset->arena), key);
}

static void make_clip(const trp_field *item, trp_asset *asset, const trp_sprite_clip *take, trp_sprite_clip *clip)
{
    const trp_field mode = trp_member(item, "mode"), passes = trp_member(item, "passes");
    const trp_field listed = trp_member(item, "events");
    clip->mode = trp_field_choice(&mode, TRP_MODE_CHOICES, take ? take->mode : TRP_PLAY_LOOP);
    clip->repeat_count = trp_field_count(&passes, 0, TRP_MAX_SPRITE_REPEATS);
    if (take && !mode.value && !passes.value)
        clip->repeat_count = take->repeat_count;
    event_list events = {0};
    trp_sprite_key *keys = pick_keys(item, asset, take, clip, &events);
    if (trp_project_ok(item))
        trp_field_try(item, trp_sprite_clip_finish(asset, clip, keys, TRP_ERR_CORRUPT, item->project->reader->err));
    if (!trp_project_ok(item))
        return;
    for (uint32_t i = 0; i < trp_field_length(&listed); i++)
        read_event(TRP_ITEM(&listed, i), asset, clip, &events);
    clip->events = events.items;
    clip->event_count = events.count;
    trp_set_project_pivot(TRP_MEMBER(item, "pivot"), asset, clip);
}

/* The project's clips come first, and then the imported ones that it made no use of. */
void trp_apply_project_sprites(const trp_field *root, trp_asset *asset)
{
    const trp_field items = trp_member(root, "clips"), options = trp_member(root, "options");
    if (json_is_array(trp_member(&options, "pivot").value) && !root->project->reader->desc->pivot)
        trp_set_project_pivot(TRP_MEMBER(&options, "pivot"), asset, NULL);
    const uint32_t imported = asset->info.sprite_clip_count, listed = trp_field_length(&items);
    if (listed > TRP_MAX_CLIPS - imported)
        trp_reject(&items, TRP_ERR_LIMIT, "an asset holds at most %d sprite clips", TRP_MAX_CLIPS);
    trp_sprite_clip *clips = TRP_FIELD_NEW(root, &asset->arena, trp_sprite_clip, (size_t)listed + imported);
    bool *is_used = TRP_FIELD_NEW(root, root->project->reader->arena, bool, imported);
    if (!clips || !is_used)
        return;

    for (uint32_t i = 0; i < listed && trp_project_ok(root); i++) {
        const trp_field item = trp_item(&items, i);
        trp_field_object(&item, "*name|from|first_frame|frame_count|frames|fps|mode|passes|events|pivot|slices");
        const uint32_t take = find_take(&item, asset);
        clips[i].name = trp_read_new_name(&item, asset, TRP_NAMES("clip", clips, i));
        make_clip(&item, asset, trp_asset_sprite_clip(asset, take), &clips[i]);
        if (take != TRP_NONE)
            is_used[take] = true;
        else if (imported == 1 && strcmp(asset->sprite_clips->name, TRP_DEFAULT_SPRITE_CLIP) == 0)
            is_used[0] = true;
    }
    if (!trp_project_ok(root))
        return;
    trp_add_project_slices(&items, asset, clips);
    uint32_t count = listed;
    for (uint32_t i = 0; i < imported; i++) {
        if (!is_used[i] && TRP_FIND_NAMED(clips, listed, asset->sprite_clips[i].name) == TRP_NONE)
            clips[count++] = asset->sprite_clips[i];
    }
    asset->sprite_clips = clips;
    asset->info.sprite_clip_count = count;
}
