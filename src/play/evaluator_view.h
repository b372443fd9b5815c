/* How evaluators read an animator: the CPU's one character at a time, and the GPU's by tracking what changed. */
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
} trp_records;

TRP_PRIVATE_API trp_records trp_animator_records(const trp_animator *animator);

/* One character's recipe now, or at the moment when it was deactivated. A removed character's is empty. */
TRP_PRIVATE_API void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe);

/* A character's latest TRP_PLAY_INERTIAL cut. An evaluator that sees the serial change eases the jump away. */
typedef struct trp_inertial_cut {
    uint32_t serial; /* 0 until the first */
    float duration_s;
    trp_ticks elapsed; /* since the cut, on the character's own clock */
} trp_inertial_cut;

static inline bool trp_cut_is_easing(trp_inertial_cut cut)
{
    return cut.elapsed < trp_ticks_from_seconds(cut.duration_s);
}

TRP_PRIVATE_API trp_inertial_cut trp_animator_inertial_cut(const trp_animator *animator, uint32_t character);

/* False while no character has ever had one, which spares a crowd the look at each. */
TRP_PRIVATE_API bool trp_animator_has_inertial_cuts(const trp_animator *animator);

/* A character's records as they stood, which can be played on after the character's own have changed. */
typedef struct trp_character_copy {
    trp_ticks now;           /* when it was made, or when the character was deactivated */
    trp_ticks latest_anchor; /* it says nothing of the time before this */
    uint32_t layer_count, mask_count;
    struct {
        trp_layer_record record;
        trp_slot_record slots[TRP_MAX_SLOTS];
    } layers[TRP_MAX_LAYERS];
} trp_character_copy;

TRP_PRIVATE_API void trp_animator_copy(const trp_animator *animator, uint32_t character, trp_character_copy *copy);

/* Whether an animator of the copy's asset has all the masks that the copy may name. trp_copy_recipe needs that. */
TRP_PRIVATE_API bool trp_copy_suits(const trp_animator *animator, const trp_character_copy *copy);
TRP_PRIVATE_API void trp_copy_recipe(const trp_animator *animator, const trp_character_copy *copy, trp_ticks tick,
                                     trp_recipe *recipe);

/* Whether the number is a character's that has not been removed. */
TRP_PRIVATE_API bool trp_animator_has(const trp_animator *animator, uint32_t character);

/* While it has a change tracker, an animator lists the layers that change, and refuses what only the CPU can evaluate.
 * Attaching lists every layer, and fails if there is a change tracker already or a character uses inertial transitions.
 */
TRP_PRIVATE_API trp_status trp_animator_attach_tracker(trp_animator *animator, trp_error *err);
TRP_PRIVATE_API void trp_animator_detach_tracker(trp_animator *animator);

/* Until it is detached, tells a change tracker whenever a removed character's number is given out again. */
TRP_PRIVATE_API void trp_animator_report_reuse(trp_animator *animator,
                                               void (*on_reuse)(void *tracker, uint32_t character), void *tracker);

/* Each changed layer once, as character * layer_count + layer, since the list was last cleared. */
TRP_PRIVATE_API const uint32_t *trp_animator_changes(const trp_animator *animator, uint32_t *count);
TRP_PRIVATE_API void trp_animator_clear_changes(trp_animator *animator);

#endif
