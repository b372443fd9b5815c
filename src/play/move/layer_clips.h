/* The clips that a layer names, for when an asset's clips have been renumbered or have changed. */
#ifndef TRP_PLAY_MOVE_LAYER_CLIPS_H
#define TRP_PLAY_MOVE_LAYER_CLIPS_H

#include "play/animator.h"

enum {
    TRP_CLIPS_BESIDE_SLOTS = 2, /* an additive layer's reference, and the clip that waits for a slot */
    TRP_MAX_LAYER_CLIPS = TRP_MAX_SLOTS + TRP_CLIPS_BESIDE_SLOTS
};

/* Where a layer holds each clip's number. Its slots come first. */
typedef struct trp_layer_clips {
    uint16_t *numbers[TRP_MAX_LAYER_CLIPS];
    uint32_t count;
} trp_layer_clips;

trp_layer_clips trp_layer_clips_of(trp_layer_record *record, trp_layer_control *control);

static inline trp_layer_clips trp_layer_clips_at(const trp_animator *animator, uint32_t layer_index)
{
    return trp_layer_clips_of(trp_record_at(animator, layer_index), &animator->storage.controls[layer_index]);
}

/* Keeps a layer's speeds where its clips, in the order above, no longer have these durations, and its step where they
 * have gained or lost footfalls. A layer whose clips are as they were is not touched, and so plays on bit for bit. */
void trp_layer_refit(trp_animator *animator, uint32_t character, uint32_t layer, const float *old_durations_s);

#endif
