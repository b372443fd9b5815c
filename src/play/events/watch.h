/* What a watched character keeps for the game. Nothing is done as time passes: the character catches up when it is
 * asked, and before any of its records changes. */
#ifndef TRP_PLAY_EVENTS_WATCH_H
#define TRP_PLAY_EVENTS_WATCH_H

#include "play/events/queue.h"
#include "play/events/root_motion.h"

enum {
    TRP_MAX_PASSAGES = 8
};

/* A stretch of a clip that has windows, played forwards. */
typedef struct trp_passage {
    uint32_t clip;
    trp_phase from, to;
} trp_passage;

typedef struct trp_watch {
    trp_ticks caught_up_to;
    trp_move motion;
    trp_passage passages[TRP_MAX_PASSAGES]; /* that the motion came from, for warping it */
    uint32_t passage_count;
    trp_event_queue queue; /* its entries follow this struct */
} trp_watch;

/* Gives the character's watch, or NULL if it has none. */
trp_watch *trp_watch_catch_up(const trp_animator *animator, uint32_t character);

/* The same, but a character with none is an error. */
trp_status trp_watch_for_motion(const trp_animator *animator, uint32_t character, trp_watch **watch, trp_error *err);

static inline void trp_watch_clear_motion(trp_watch *watch)
{
    watch->motion = (trp_move){0};
    watch->passage_count = 0;
}

/* These do nothing for a character that is not watched. */
void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match);
void trp_watch_forget(const trp_animator *animator, uint32_t character);
void trp_watch_release(const trp_animator *animator, uint32_t character);

#endif
