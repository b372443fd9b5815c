/* All the events that one slot passes in an interval. They are worked out one at a time as they are polled, so a run
 * takes the same room however long the interval is. */
#ifndef TRP_PLAY_EVENTS_EVENT_RUN_H
#define TRP_PLAY_EVENTS_EVENT_RUN_H

#include <troupe/events.h>

#include "play/slot.h"

/* Which events are wanted. */
typedef struct trp_event_filter {
    uint32_t kinds;
    uint32_t name_count; /* 0: any name */
    const char *const *names;
} trp_event_filter;

/* Checks a descriptor's kinds, and fills in the default. */
trp_status trp_read_kinds(uint32_t given, uint32_t *kinds, trp_error *err);

bool trp_filter_passes(const trp_event_filter *filter, trp_event_kind kind, const char *name);

static inline trp_event trp_lost_event(uint32_t character)
{
    return (trp_event){.name = "", .kind = TRP_EVENT_LOST, .clip = TRP_NONE, .state = TRP_NONE, .character = character};
}

typedef struct trp_event_run {
    trp_slot_record slot;
    trp_ticks next, last; /* counted from the slot's anchor: the next event or TRP_NEVER, and the interval's end */
    int32_t cycle;        /* of the next event; it wraps as positions do */
    uint32_t mark;
} trp_event_run;

/* Covers the time after `from` and up to `to`, and the slot's starting place too if it is unmoved. Returns false if
 * there is no event in that, and `next` still says when there is one. */
bool trp_event_run_start(trp_event_run *run, const trp_slot_record *slot, const trp_clip *clip, trp_ticks from,
                         trp_ticks to, bool unmoved, const trp_event_filter *filter);

/* Gives the next event's kind, name and value. Returns whether another follows. */
bool trp_event_run_take(trp_event_run *run, const trp_clip *clip, const trp_event_filter *filter, trp_event *event);

/* A bit for each of the clip's windows that the slot is inside. */
uint64_t trp_slot_open_windows(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed, bool unmoved);

#endif
