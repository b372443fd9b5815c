#include "bake/sprite/timelines.h"

#include <stdlib.h>
#include <string.h>

#include "asset/clip/encode.h"
#include "asset/clip/layout.h"
#include "asset/sprite_facing.h"
#include "asset/sprites.h"
#include "sprite/span.h"

/* A sprite clip as a member of an action. One whose name has no direction is an action by itself. */
typedef struct member {
    const char *name;
    size_t stem_length;
    trp_facing facing;
} member;

static int compare_stems(const member *a, const member *b)
{
    const int order = memcmp(a->name, b->name, TRP_MIN(a->stem_length, b->stem_length));
    return order ? order : (a->stem_length > b->stem_length) - (a->stem_length < b->stem_length);
}

static int by_stem_and_clip(const void *left, const void *right)
{
    const member *a = left, *b = right;
    const int order = compare_stems(a, b);
    return order ? order : (a->facing.clip > b->facing.clip) - (a->facing.clip < b->facing.clip);
}

static const trp_sprite_event *first_event_from(const trp_sprite_clip *clip, uint32_t key)
{
    uint32_t first = 0;
    for (uint32_t end = clip->event_count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (clip->events[middle].key < key)
            first = middle + 1;
        else
            end = middle;
    }
    return clip->events + first;
}

/* A key that shows several times in the span has its events each time. */
static trp_status unroll_events(trp_reader *reader, trp_asset *asset, uint32_t shown, trp_clip *timeline)
{
    const trp_sprite_clip *clip = &asset->sprite_clips[shown];
    const trp_ticks span = trp_sprite_span(clip);
    TRP_LIST(trp_clip_event) events = {0};
    for (trp_ticks start = 0, until = 0; clip->event_count != 0 && start < span; start = until) {
        const uint32_t key = trp_sprite_key_in_span(asset, shown, start, &until);
        TRP_TRY(trp_reserve_decompressed(reader, sizeof(trp_clip)));
        const trp_sprite_event *event = first_event_from(clip, key);
        for (; event != clip->events + clip->event_count && event->key == key; event++) {
            TRP_TRY(trp_reserve_decompressed(reader, 4 * sizeof *event + strlen(event->name)));
            trp_clip_event *added = TRP_PUSH(&asset->arena, &events);
            if (!added)
                return TRP_FAIL_MEMORY(reader->err);
            *added = (trp_clip_event){.name = event->name, .phase = trp_phase_at((double)start, (double)span)};
        }
    }
    timeline->events = events.items;
    timeline->event_count = events.count;
    return TRP_OK;
}

static trp_status add_timeline(trp_reader *reader, trp_asset *asset, const char *name, uint32_t shown)
{
    if (asset->info.clip_count == TRP_MAX_CLIPS)
        return TRP_FAIL(reader->err, TRP_ERR_LIMIT, "an animator plays at most %d clips and actions", TRP_MAX_CLIPS);
    const trp_sprite_clip *clip = &asset->sprite_clips[shown];
    const trp_ticks span = trp_sprite_span(clip);
    TRP_TRY(TRP_CHECK_LIMIT(reader, max_clip_seconds, (uint64_t)(span / TRP_TICKS_PER_SECOND), "seconds in a clip"));
    const bool ends = clip->mode == TRP_PLAY_CLAMP || clip->repeat_count != 0;
    trp_clip *timeline = &asset->clips[asset->info.clip_count];
    trp_facing *only = TRP_NEW(&asset->arena, trp_facing, 1);
    if (!name || !only)
        return TRP_FAIL_MEMORY(reader->err);
    const trp_clip_keys no_tracks = {
        .name = name, .duration_s = (double)span / (double)TRP_TICKS_PER_SECOND, .key_count = 2};
    TRP_TRY(trp_clip_encode(asset, &no_tracks, &asset->arena, timeline, reader->err));
    timeline->info.mode = ends ? TRP_PLAY_CLAMP : TRP_PLAY_LOOP;
    *only = (trp_facing){shown, TRP_NONE};
    asset->timelines[asset->info.clip_count++] = (trp_timeline){1, only};
    TRP_TRY(unroll_events(reader, asset, shown, timeline));
    timeline->info.memory_bytes = trp_clip_memory_bytes(asset, timeline);
    return TRP_OK;
}

/* The first facing gives the action its length and events, unless a clip has the action's very name. */
static trp_status add_action(trp_reader *reader, trp_asset *asset, const member *members, uint32_t count)
{
    trp_facing *facings = TRP_NEW(&asset->arena, trp_facing, count);
    if (!facings)
        return TRP_FAIL_MEMORY(reader->err);
    uint32_t timeline = TRP_NONE;
    for (uint32_t i = count; i-- > 0;) {
        facings[i] = members[i].facing;
        timeline = facings[i].degrees == TRP_NONE ? facings[i].clip : timeline;
    }
    if (timeline == TRP_NONE) {
        timeline = asset->info.clip_count;
        TRP_TRY(add_timeline(reader, asset, trp_arena_string(&asset->arena, members->name, members->stem_length),
                             facings->clip));
    }
    asset->timelines[timeline] = (trp_timeline){count, facings};
    return TRP_OK;
}

trp_status trp_add_timelines(trp_reader *reader, trp_asset *asset)
{
    const uint32_t count = asset->info.sprite_clip_count;
    member *members = TRP_NEW(reader->arena, member, count);
    asset->info.clip_count = 0;
    asset->clips = TRP_NEW(&asset->arena, trp_clip, 2 * (size_t)count);
    asset->timelines = TRP_NEW(&asset->arena, trp_timeline, 2 * (size_t)count);
    if (!members || !asset->clips || !asset->timelines)
        return TRP_FAIL_MEMORY(reader->err);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = asset->sprite_clips[i].name;
        TRP_TRY(add_timeline(reader, asset, name, i));
        size_t stem_length;
        const uint32_t degrees = trp_facing_in_name(name, &stem_length);
        members[i] = (member){name, degrees == TRP_NONE ? strlen(name) : stem_length, {i, degrees}};
    }
    qsort(members, count, sizeof *members, by_stem_and_clip);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_stems(&members[first], &members[end]) == 0)
            end++;
        TRP_TRY(add_action(reader, asset, members + first, end - first));
    }
    return TRP_OK;
}
