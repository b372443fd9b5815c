/* What an evaluator needs to ease away a cut: when it was, and the character's records from before it. */
#ifndef TRP_PLAY_INERTIAL_CUT_H
#define TRP_PLAY_INERTIAL_CUT_H

#include "play/evaluator_view.h"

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

#endif
