/* Marking clips with events and footfalls. */
#include <troupe/events.h>

#include <string.h>

#include "asset/clip/layout.h"
#include "asset/clip/map.h"
#include "base/error.h"
#include "base/utf8.h"

static trp_status check_clip(const trp_asset *asset, uint32_t clip, trp_error *err)
{
    if (!asset)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset is NULL");
    if (clip >= asset->info.clip_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no clip %u: the asset has %u", clip, asset->info.clip_count);
    return TRP_OK;
}

/* A time that is a rounding away from the clip's end means the end. */
static trp_status phase_in(const trp_clip *clip, float time_s, trp_phase *phase, trp_error *err)
{
    const double duration_s = clip->info.duration_s, rounding_s = duration_s * 1e-6;
    if (!(time_s >= 0 && time_s <= duration_s + rounding_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%g s is outside clip '%s', which lasts %g s", time_s, clip->info.name,
                        duration_s);
    *phase = trp_phase_at(time_s < duration_s - rounding_s ? time_s : duration_s, duration_s);
    return TRP_OK;
}

trp_status trp_asset_add_event(trp_asset *asset, uint32_t clip, const char *name, float time_s, trp_error *err)
{
    TRP_TRY(check_clip(asset, clip, err));
    if (!name || !*name || !trp_utf8_is_valid(name, strlen(name)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "an event needs a name, in UTF-8");
    trp_clip *marked = &asset->clips[clip];
    trp_clip_event event;
    TRP_TRY(phase_in(marked, time_s, &event.phase, err));

    /* The arena keeps what it gave out, so the table doubles rather than moving for every event. */
    const uint32_t count = marked->event_count;
    const bool has_room = count < marked->event_capacity;
    const uint32_t capacity = has_room ? marked->event_capacity : count * 2 + 1;
    trp_clip_event *events =
        has_room ? (trp_clip_event *)marked->events : TRP_NEW(&asset->arena, trp_clip_event, capacity);
    event.name = trp_arena_string(&asset->arena, name, strlen(name));
    if (!events || !event.name)
        return TRP_FAIL_MEMORY(err);
    if (!has_room && count)
        memcpy(events, marked->events, count * sizeof *events);

    uint32_t place = count;
    for (; place > 0 && events[place - 1].phase > event.phase; place--)
        events[place] = events[place - 1];
    events[place] = event;
    marked->events = events;
    marked->event_count = count + 1;
    marked->event_capacity = capacity;
    marked->info.memory_bytes = trp_clip_memory_bytes(trp_clip_rig(asset, marked), marked);
    return TRP_OK;
}

trp_status trp_asset_set_footfalls(trp_asset *asset, uint32_t clip, const float *times_s, uint32_t count,
                                   trp_error *err)
{
    TRP_TRY(check_clip(asset, clip, err));
    if (!times_s || count == 0 || count > TRP_MAX_FOOTFALLS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a clip takes from 1 to %d footfalls", TRP_MAX_FOOTFALLS);
    trp_clip *marked = &asset->clips[clip];
    trp_phase footfalls[TRP_MAX_FOOTFALLS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        TRP_TRY(phase_in(marked, times_s[i], &footfalls[i], err));
        footfalls[i] %= TRP_PHASE_END;
    }
    uint32_t wraps = 0;
    for (uint32_t i = 0; i < count; i++)
        wraps += footfalls[(i + 1) % count] <= footfalls[i];
    if (wraps > 1)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the footfalls of clip '%s' repeat or are out of order",
                        marked->info.name);
    memcpy(marked->footfalls, footfalls, sizeof footfalls);
    marked->footfall_count = count;
    return TRP_OK;
}

const char *trp_asset_event(const trp_asset *asset, uint32_t clip, uint32_t index, float *time_s)
{
    if (check_clip(asset, clip, NULL) != TRP_OK || index >= asset->clips[clip].event_count)
        return NULL;
    const trp_clip *marked = &asset->clips[clip];
    if (time_s)
        *time_s = (float)(marked->info.duration_s * marked->events[index].phase / TRP_PHASE_END);
    return marked->events[index].name;
}
