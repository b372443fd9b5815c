/* One layer of a snapshot. Its record's anchor holds the time since the anchor, so that it fits any clock. */
#ifndef TRP_PLAY_SNAPSHOT_SAVED_LAYER_H
#define TRP_PLAY_SNAPSHOT_SAVED_LAYER_H

#include "play/animator.h"

/* A snapshot holds these bytes up to the last of the animator's slots. */
typedef struct trp_saved_layer {
    trp_layer_control control;
    trp_layer_record record;
    trp_slot_record slots[TRP_MAX_SLOTS];
} trp_saved_layer;

/* The longest time that a snapshot may hold, which leaves room for the clock to run on. */
#define TRP_LONGEST_SAVED_TIME (INT64_C(1) << 61)

static inline bool trp_is_saved_time(trp_ticks ticks)
{
    return ticks >= 0 && ticks <= TRP_LONGEST_SAVED_TIME;
}

/* Weights and rates can pass 1 by a rounding. */
static inline bool trp_is_saved_share(float value)
{
    return value >= 0 && value <= 1.001F;
}

/* Whatever does not count is zeroed, so that equal playback gives equal bytes. */
trp_saved_layer trp_save_layer(const trp_animator *animator, uint32_t layer_index);

/* Whether playback could have come to this, and whether the animator has all that it names. */
bool trp_saved_layer_is_sound(const trp_animator *animator, const trp_saved_layer *layer);
bool trp_saved_layer_fits(const trp_animator *animator, const trp_saved_layer *layer);

/* The same for a record and its slots alone, as an inertial cut keeps them. */
bool trp_saved_slots_are_sound(const trp_animator *animator, const trp_saved_layer *layer);

#endif
