/* Changing one layer. Opening it moves its anchor to the present without changing its pose, and closing it sets its
 * timers, plans the character's course and tells the change tracker. Everything between the two works at an elapsed
 * time of zero. */
#ifndef TRP_PLAY_LAYER_LAYER_H
#define TRP_PLAY_LAYER_LAYER_H

#include <string.h>

#include "play/animator.h"

#define TRP_DEFAULT_FADE_S 0.1F

typedef struct trp_open_windows {
    uint64_t bits; /* one for each of the clip's */
    uint32_t clip;
} trp_open_windows;

typedef struct trp_layer {
    trp_animator *animator;
    trp_layer_record *record;
    trp_slot_record *slots;
    trp_layer_control *control;
    uint32_t character;
    uint32_t index; /* character * layer_count + layer */
    bool was_timed;
    bool tells_windows;       /* its clips may have some, and the game keeps its events */
    trp_open_windows windows; /* as it was opened, if so */
} trp_layer;

trp_layer trp_layer_open(trp_animator *animator, uint32_t character, uint32_t layer);
void trp_layer_close(const trp_layer *layer);

/* Queues an event that no clip's marks fire, wherever the game keeps them. Its name, kind, clip and value count. */
void trp_layer_tell(const trp_layer *layer, const trp_event *event);

static inline void trp_layer_clear(const trp_layer *layer, uint32_t control_flags)
{
    layer->record->control &= (uint16_t)~control_flags;
}

/* The first slot that has the flag `first`, or else the current one that is heading for the most weight, or NULL. */
static TRP_FORCE_INLINE const trp_slot_record *trp_foremost_slot(const trp_layer_record *record, uint32_t first)
{
    /* The bits of weights are in the weights' order. Ranking by those takes no branch, which nothing could predict. */
    const trp_slot_record *foremost = NULL;
    uint32_t highest = 0;
    for (const trp_slot_record *slot = trp_slots_of(record), *end = slot + record->slot_count; slot != end; slot++) {
        uint32_t bits;
        memcpy(&bits, &slot->weight_to, sizeof bits);
        const uint32_t rank =
            (bits << 1 | 1) * (slot->flags / TRP_SLOT_CURRENT & 1) | (slot->flags & first ? UINT32_MAX : 0);
        foremost = rank > highest ? slot : foremost;
        highest = TRP_MAX(rank, highest);
    }
    return foremost;
}

static inline const trp_slot_record *trp_leading_slot(const trp_layer_record *record)
{
    return trp_foremost_slot(record, 0);
}

/* The one slot that fires events: that, or one that stands in for it. */
static inline const trp_slot_record *trp_firing_slot(const trp_layer_record *record)
{
    return trp_foremost_slot(record, TRP_SLOT_STANDS_IN);
}

void trp_layer_clear_slots(const trp_layer *layer, uint32_t slot_flags);

/* TRP_NONE if it has no state machine. */
static inline uint32_t trp_layer_state(const trp_animator *animator, uint32_t layer_index)
{
    const bool has_machine = trp_record_at(animator, layer_index)->control & TRP_CONTROL_MACHINE;
    return has_machine ? animator->storage.controls[layer_index].state : TRP_NONE;
}

/* Starts the run of a layer's events after the tick `from` and up to now, as trp_event_run_start does. */
bool trp_layer_events(const trp_animator *animator, const trp_layer_record *record, trp_ticks from,
                      const trp_event_filter *filter, trp_event_run *run);

/* Drops the slots that show nothing and neither are current nor stand in. */
void trp_layer_drop_spent(const trp_layer *layer);

/* Adds a current slot with no weight yet. There must be room. */
trp_slot_record *trp_layer_add_slot(const trp_layer *layer, uint32_t clip, trp_play_mode mode);

/* Fades the weakest slot out quickly, in at most longest_s, while the others take up its weight. */
void trp_layer_make_room(const trp_layer *layer, float longest_s);

/* Fades every slot out over fade_s; 0 is at once. */
void trp_layer_fade_out(const trp_layer *layer, float fade_s);

/* Where an additive layer's reference is read for a clip. */
trp_phase trp_layer_reference_phase(const trp_layer *layer, uint32_t clip);

#endif
