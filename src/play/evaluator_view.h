/* How evaluators read an animator: the GPU's takes the records as they are, and the CPU's one character's recipe. */
#ifndef TRP_PLAY_EVALUATOR_VIEW_H
#define TRP_PLAY_EVALUATOR_VIEW_H

#include <troupe/animator.h>

#include "asset/recipe.h"
#include "play/record_layout.h"

/* Valid until the animator next changes. */
typedef struct trp_records {
    const trp_asset *asset;
    trp_ticks now;
    uint32_t character_count; /* removed ones included */
    uint32_t layer_count;
    uint32_t slot_count;  /* per layer */
    uint32_t layer_bytes; /* a layer's record with its slots */
    const uint8_t *bytes; /* [character][layer] */
    uint32_t mask_count;  /* masks are only ever added; mask 0 is all ones */
    uint32_t mask_stride; /* in floats */
    const float *masks;
    uint32_t additive_layers; /* a bit for each layer that a change tracker has ever been shown as additive */
    const trp_scheduler *scheduler;
} trp_records;

TRP_PRIVATE_API trp_records trp_animator_records(const trp_animator *animator);

/* One character's recipe now, or at the moment when it was deactivated. A removed character's is empty. */
TRP_PRIVATE_API void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe);

/* Whether the number is a character's that has not been removed. */
TRP_PRIVATE_API bool trp_animator_has(const trp_animator *animator, uint32_t character);

#endif
