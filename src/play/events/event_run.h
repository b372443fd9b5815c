/* All the events that one slot passes in an interval. They are worked out one at a time as they are polled, so a run
 * takes the same room however long the interval is. */
#ifndef TRP_PLAY_EVENTS_EVENT_RUN_H
#define TRP_PLAY_EVENTS_EVENT_RUN_H

#include <troupe/events.h>

#include "play/slot.h"

typedef struct trp_event_run {
    trp_slot_record slot;
    trp_ticks next, last; /* counted from the slot's anchor: the next event, and the interval's end */
    int64_t marks_behind;
} trp_event_run;

/* Covers the time after `from` and up to `to`, and the slot's starting place too if it is unmoved. Returns false if
 * there is no event in that. */
bool trp_event_run_start(trp_event_run *run, const trp_slot_record *slot, const trp_clip *clip, trp_ticks from,
                         trp_ticks to, bool unmoved);

/* Gives the next event's kind and name. Returns whether another follows. */
bool trp_event_run_take(trp_event_run *run, const trp_clip *clip, trp_event *event);

#endif
