/* The queue of all characters' events. Each layer has a timer for its next event, and each block of characters a part
 * of the queue that only its own task writes. Nothing is done as time passes: events are queued and put in order when
 * the game asks, which can be while the GPU draws, and a character's before any of its records changes. */
#ifndef TRP_PLAY_EVENTS_SHARED_QUEUE_H
#define TRP_PLAY_EVENTS_SHARED_QUEUE_H

#include "play/layer/layer.h"

typedef struct trp_queued_event {
    const char *name;
    trp_ticks tick;
    uint32_t character, state;
    float value;
    uint16_t clip;
    uint8_t kind, layer;
} trp_queued_event;

/* It fills a cache line, since threads write neighbouring ones. */
typedef struct trp_event_block {
    _Alignas(TRP_CACHE_LINE) uint32_t count;
    uint32_t sorted; /* of those, from the first on, the ones that event_order lists */
    bool lost;
} trp_event_block;

typedef struct trp_event_key {
    uint32_t key, index;
} trp_event_key;

static inline void trp_listener_free(trp_listener *listener)
{
    trp_arena_free(&listener->arena);
    trp_arena_free(&listener->cues.arena);
}

static inline bool trp_is_listening(const trp_animator *animator)
{
    return animator->storage.events != NULL;
}

/* The rest need the animator to be listening. This sets a layer's timer for its first event after now. */
void trp_queue_schedule(const trp_animator *animator, uint32_t layer_index);

/* Sets it for a cue. `state` is the layer's. */
static TRP_FORCE_INLINE void trp_await_cue(const trp_animator *animator, uint32_t layer_index, trp_approach next,
                                           uint32_t state)
{
    animator->storage.cue_cursors[layer_index] = (trp_cue_cursor){next.rate << TRP_CURSOR_LOW_BITS | (state + 1U),
                                                                  next.overshoot << TRP_CURSOR_LOW_BITS | next.cue};
    trp_timers_set(&animator->storage.event_timers, layer_index, next.arrival);
}

/* These queue what has fired up to now: in a layer whose timer is due, in one character, and in all. */
void trp_queue_fire(const trp_animator *animator, uint32_t character, uint32_t layer);

static inline void trp_queue_catch_up(const trp_animator *animator, uint32_t character)
{
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        if (trp_timer_due(&animator->storage.event_timers, character * animator->layer_count + layer) <= animator->now)
            trp_queue_fire(animator, character, layer);
    }
}

void trp_queue_catch_up_all(trp_animator *animator);

/* As trp_event_queue_add_now. */
void trp_queue_now(const trp_layer *layer, const trp_event *event);

/* Empties the queue, and says whether the game is told that events were lost. */
void trp_queue_drop(trp_animator *animator, bool tell);

#endif
