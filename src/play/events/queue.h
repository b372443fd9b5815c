/* What a watched character keeps for the game. Nothing is done as time passes: the character catches up when it is
 * asked, and before any of its records changes. */
#ifndef TRP_PLAY_EVENTS_QUEUE_H
#define TRP_PLAY_EVENTS_QUEUE_H

#include "play/layer.h"
#include "play/move/asset_match.h"

void trp_watch_catch_up(const trp_animator *animator, uint32_t character);

/* These do nothing for a character that is not watched. */
void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match);
void trp_watch_state(const trp_layer *layer, const char *state_name);
void trp_watch_forget(const trp_animator *animator, uint32_t character);
void trp_watch_release(const trp_animator *animator, uint32_t character);

#endif
