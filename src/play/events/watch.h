/* What a watched character keeps for the game. Nothing is done as time passes: the character catches up when it is
 * asked, and before any of its records changes. */
#ifndef TRP_PLAY_EVENTS_WATCH_H
#define TRP_PLAY_EVENTS_WATCH_H

#include "play/events/queue.h"
#include "play/events/root_motion.h"

typedef struct trp_watch {
    trp_ticks caught_up_to;
    trp_move motion;
    trp_event_queue queue; /* its entries follow this struct */
} trp_watch;

/* Gives the character's watch, or NULL if it has none. */
trp_watch *trp_watch_catch_up(const trp_animator *animator, uint32_t character);

/* These do nothing for a character that is not watched. */
void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match);
void trp_watch_forget(const trp_animator *animator, uint32_t character);
void trp_watch_release(const trp_animator *animator, uint32_t character);

#endif
