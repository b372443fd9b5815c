#include "play/events/cues.h"

#include "base/error.h"

/* Plays one cycle at one position a tick, so that the tick of each event is its position. */
static bool list_cues(trp_cues *cues, const trp_asset *asset, uint32_t number, uint32_t way,
                      const trp_event_filter *filter)
{
    const trp_clip *clip = &asset->clips[number];
    const trp_slot_record slot = {.rate = TRP_CYCLE,
                                  .mode = way == TRP_CUES_CLAMPED ? TRP_PLAY_CLAMP : TRP_PLAY_LOOP,
                                  .flags = way == TRP_CUES_BY_FOOTFALLS ? TRP_SLOT_BY_FOOTFALLS : 0};
    if (slot.flags && clip->footfall_count == 0)
        return true;
    const uint32_t first = cues->all.count;
    trp_event_run run;
    for (bool more = trp_event_run_start(&run, &slot, clip, 0, TRP_CYCLE, false, filter); more;) {
        trp_cue *cue = TRP_PUSH(&cues->arena, &cues->all);
        if (!cue)
            return false;
        const uint64_t before = ((uint64_t)run.next << 32) - 1;
        trp_event event;
        more = trp_event_run_take(&run, clip, filter, &event);
        const uint32_t next = more ? cues->all.count : way == TRP_CUES_CLAMPED ? 0 : first;
        *cue = (trp_cue){before, event.name, event.value, next, (uint16_t)number, (uint8_t)event.kind};
    }
    cues->lists[number * TRP_CUE_LISTS + way] = (trp_cue_list){first, cues->all.count - first};
    return true;
}

trp_status trp_cues_make(trp_cues *cues, const trp_allocator *allocator, const trp_asset *asset,
                         const trp_event_filter *filter, trp_error *err)
{
    *cues = (trp_cues){.arena = trp_arena_make(allocator)};
    cues->lists = TRP_NEW(&cues->arena, trp_cue_list, (size_t)asset->info.clip_count * TRP_CUE_LISTS);
    if (!cues->lists || !TRP_PUSH(&cues->arena, &cues->all))
        return TRP_FAIL_MEMORY(err);
    for (; cues->clip_count < asset->info.clip_count; cues->clip_count++) {
        for (uint32_t way = 0; way < TRP_CUE_LISTS; way++) {
            if (!list_cues(cues, asset, cues->clip_count, way, filter))
                return TRP_FAIL_MEMORY(err);
        }
        if (cues->all.count > TRP_CURSOR_LOW_MASK)
            break; /* a cursor could not name these, so the remaining clips go by runs */
    }
    return TRP_OK;
}
