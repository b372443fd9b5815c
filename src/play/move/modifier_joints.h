/* Takes an animator's modifiers and inertial cuts along to another asset. */
#ifndef TRP_PLAY_MOVE_MODIFIER_JOINTS_H
#define TRP_PLAY_MOVE_MODIFIER_JOINTS_H

#include "play/animator.h"
#include "play/move/asset_match.h"

/* Each modifier's rule on the new joints, in the scratch arena.
 * Errors: TRP_ERR_NOT_FOUND for a joint or morph that is gone; _ARGUMENT if a chain is one no more; _MEMORY. */
trp_status trp_match_modifiers(const trp_animator *animator, const trp_asset_match *match, trp_arena *scratch,
                               trp_modifier_rule **rules, trp_error *err);
void trp_move_modifiers(trp_animator *animator, const trp_modifier_rule *rules);

/* A character whose cuts name a clip that is gone, or has lost its footfalls, stops easing. */
void trp_move_cuts(trp_animator *animator, uint32_t character, const trp_asset_match *match);

#endif
