/* The queue of all characters' events. Each layer has a timer for its next event, and each block of characters a part
 * of the queue that only its own task writes. Nothing is done as time passes: events are queued and put in order when
 * the game asks, which can be while the GPU draws, and a character's before any of its records changes. */
#ifndef TRP_PLAY_EVENTS_SHARED_QUEUE_H
#define TRP_PLAY_EVENTS_SHARED_QUEUE_H

#include "play/layer/layer.h"

enum {
    TRP_LEAST_EVENT_ROOM = 1024
};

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

/* How many events a block's part holds. It changes with the capacity only while there is one block. */
static inline uint32_t trp_block_event_room(const trp_storage_shape *shape)
{
    const float room = shape->event_room * (float)TRP_MIN(shape->capacity, TRP_BLOCK_CHARACTERS);
    return shape->event_room > 0 ? TRP_MAX((uint32_t)room, TRP_LEAST_EVENT_ROOM) : 0;
}

static inline bool trp_is_listening(const trp_animator *animator)
{
    return animator->storage.events != NULL;
}

/* The rest need the animator to be listening. This sets a layer's timer for its first event after now. */
void trp_queue_schedule(const trp_animator *animator, uint32_t layer_index);

/* These queue what has fired up to now. */
void trp_queue_catch_up(const trp_animator *animator, uint32_t character);
void trp_queue_catch_up_all(trp_animator *animator);

/* As trp_event_queue_add_now. */
void trp_queue_now(const trp_layer *layer, const trp_event *event);

/* Empties the queue, and says whether the game is told that events were lost. */
void trp_queue_drop(trp_animator *animator, bool tell);

#endif
