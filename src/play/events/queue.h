/* One watched character's events. */
#ifndef TRP_PLAY_EVENTS_QUEUE_H
#define TRP_PLAY_EVENTS_QUEUE_H

#include "play/layer/layer.h"
#include "play/move/asset_match.h"

typedef struct trp_queued_run {
    trp_event_run run;
    trp_ticks anchor; /* that the run counts from */
    const char *name; /* not NULL: this is no run, but one event that has these: */
    trp_event_kind kind;
    float value;
    uint32_t layer, state;
} trp_queued_run;

typedef struct trp_event_queue {
    trp_queued_run *entries; /* oldest first */
    uint32_t count, capacity;
    trp_event_filter filter;
    bool lost_events;
    trp_event polled;
} trp_event_queue;

/* Adds what a layer has fired after `from`, and an event of an open layer that no run has: its name, kind, clip and
 * value. */
void trp_event_queue_add_run(trp_event_queue *queue, const trp_animator *animator, uint32_t layer_index,
                             trp_ticks from);
void trp_event_queue_add_now(trp_event_queue *queue, const trp_layer *layer, const trp_event *event);

/* Renumbers the clips for another asset, and drops the runs that do not hold there. */
void trp_event_queue_move(trp_event_queue *queue, const trp_asset_match *match);

/* NULL if it is empty. */
const trp_event *trp_event_queue_take(trp_event_queue *queue, const trp_animator *animator, uint32_t character);

#endif
