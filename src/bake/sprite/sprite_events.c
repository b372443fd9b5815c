#include "bake/sprite/sprite_events.h"

#include <string.h>

/* The events of each frame, as lists in the source's order. A link is an event's index plus 1, or 0 at the end. */
typedef struct frame_events {
    uint32_t *first, *next;
} frame_events;

static trp_status give_to_clip(trp_baker *baker, frame_events lists, trp_sprite_clip *clip)
{
    trp_reader *reader = baker->reader;
    trp_arena *arena = &baker->asset->arena;
    TRP_LIST(trp_sprite_event) events = {0};
    for (uint32_t key = 0; key < clip->key_count; key++) {
        for (uint32_t link = lists.first[clip->keys[key].frame]; link != 0; link = lists.next[link - 1]) {
            const char *name = reader->source->sprite_events.items[link - 1].name;
            TRP_TRY(trp_reserve_decompressed(reader, 4 * sizeof(trp_sprite_event) + strlen(name)));
            name = trp_arena_string(arena, name, strlen(name));
            trp_sprite_event *added = name ? TRP_PUSH(arena, &events) : NULL;
            if (!added)
                return TRP_FAIL_MEMORY(reader->err);
            *added = (trp_sprite_event){.name = name, .key = key};
        }
    }
    clip->events = events.items;
    clip->event_count = events.count;
    return TRP_OK;
}

trp_status trp_bake_sprite_events(trp_baker *baker)
{
    trp_reader *reader = baker->reader;
    const trp_source *source = reader->source;
    const frame_events lists = {TRP_NEW(reader->arena, uint32_t, source->sprite_frames.count),
                                TRP_NEW(reader->arena, uint32_t, source->sprite_events.count)};
    if (!lists.first || !lists.next)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t link = source->sprite_events.count; link != 0; link--) {
        const trp_source_sprite_event *event = &source->sprite_events.items[link - 1];
        if (event->frame >= source->sprite_frames.count) {
            TRP_TRY(trp_warn(reader, "left out the event '%s': the sheet does not have its frame", event->name));
            continue;
        }
        lists.next[link - 1] = lists.first[event->frame];
        lists.first[event->frame] = link;
    }
    for (uint32_t i = 0; i < baker->asset->info.sprite_clip_count; i++)
        TRP_TRY(give_to_clip(baker, lists, &baker->asset->sprite_clips[i]));
    return TRP_OK;
}
