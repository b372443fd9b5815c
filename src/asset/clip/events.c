/* Marking clips with events and footfalls. */
#include <troupe/events.h>

#include <string.h>

#include "asset/clip/footfalls.h"
#include "asset/clip/layout.h"
#include "asset/clip/map.h"
#include "asset/clip/marks.h"
#include "base/error.h"
#include "base/utf8.h"

static trp_status phase_in(const trp_clip *clip, float time_s, trp_phase *phase, trp_error *err)
{
    const double duration_s = clip->info.duration_s, rounding_s = duration_s * 1e-6;
    if (!(time_s >= 0 && time_s <= duration_s + rounding_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%g s is outside clip '%s', which lasts %g s", time_s, clip->info.name,
                        duration_s);
    *phase = trp_mark_phase(clip, time_s);
    return TRP_OK;
}

/* The arena keeps what it gave out, so a table doubles rather than moving for every event. */
static bool make_room(trp_arena *arena, const trp_clip_event **table, uint32_t count, uint32_t *capacity)
{
    if (count < *capacity)
        return true;
    const trp_clip_event *longer = TRP_LONGER(arena, trp_clip_event, *table, count, count + 1);
    if (longer) {
        *table = longer;
        *capacity = count * 2 + 1;
    }
    return longer != NULL;
}

trp_status trp_asset_add_event(trp_asset *asset, uint32_t clip, const char *name, float time_s, trp_error *err)
{
    TRP_TRY(trp_check_clip(asset, clip, err));
    if (!name || !*name || !trp_utf8_is_valid(name, strlen(name)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "an event needs a name, in UTF-8");
    trp_clip *marked = &asset->clips[clip];
    trp_clip_event event = {0};
    TRP_TRY(phase_in(marked, time_s, &event.phase, err));

    event.name = trp_arena_string(&asset->arena, name, strlen(name));
    if (!event.name || !make_room(&asset->arena, &marked->events, marked->event_count, &marked->event_capacity) ||
        (marked->marks && !make_room(&asset->arena, &marked->marks, marked->mark_count, &marked->mark_capacity)))
        return TRP_FAIL_MEMORY(err);
    trp_insert_mark((trp_clip_event *)marked->events, &marked->event_count, event);
    if (marked->marks)
        trp_insert_mark((trp_clip_event *)marked->marks, &marked->mark_count, event);
    marked->info.memory_bytes = trp_clip_memory_bytes(trp_clip_rig(asset, marked), marked);
    return TRP_OK;
}

trp_status trp_asset_set_footfalls(trp_asset *asset, uint32_t clip, const float *times_s, uint32_t count,
                                   trp_error *err)
{
    TRP_TRY(trp_check_clip(asset, clip, err));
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
    return trp_mark_footfalls(marked, footfalls, count, &asset->arena) ? TRP_OK : TRP_FAIL_MEMORY(err);
}

const char *trp_asset_event(const trp_asset *asset, uint32_t clip, uint32_t index, float *time_s)
{
    if (trp_check_clip(asset, clip, NULL) != TRP_OK || index >= asset->clips[clip].event_count)
        return NULL;
    const trp_clip *marked = &asset->clips[clip];
    if (time_s)
        *time_s = (float)(marked->info.duration_s * marked->events[index].phase / TRP_PHASE_END);
    return marked->events[index].name;
}
