/* A layer's record from before the changes that nobody has seen yet, so that an inertial cut eases those too.
 *
 * A change is unseen until the character is next posed, drawn or saved: a look. It is kept only until the clock moves,
 * unless it is a jump in the frame that began with the last look. So a snapshot holds none of this, and only a
 * character that is changed costs any time. Each character has a row, except in a crowd that has never used a cut:
 * there a block's characters share one, which serves the last to be changed. In lockstep nothing is kept, since each
 * machine looks at other times. */
#ifndef TRP_PLAY_MODIFY_UNDO_H
#define TRP_PLAY_MODIFY_UNDO_H

#include <troupe/animator.h>

#include "base/platform.h"
#include "play/record_layout.h"

typedef struct trp_undo_row {
    trp_ticks started_at; /* when the character was added or last restored */

    /* Evaluators share the animator, and write these alone. */
    trp_atomic frame_end[2]; /* the low and high words of the tick by which the next look is expected */
    trp_atomic is_seen;

    /* What follows is void once it is seen, or the round is over. */
    uint32_t round;
    trp_ticks tick; /* of the first change */
    uint16_t owner; /* among those that share the row */
    uint8_t layers; /* a bit for each that is kept */
    bool has_past;  /* a new character has shown nothing to go back to */
    bool has_jumped, has_cut;
} trp_undo_row;

typedef struct trp_undo {
    trp_undo_row *rows;
    uint8_t *records;    /* [row][layer], in the same allocation */
    trp_ticks frame_end; /* as a row's, from the last time that every character was seen */
    uint32_t row_count;
    uint32_t shift; /* from a character to its row */
    uint32_t round; /* goes up when every character has been seen */
    bool is_needed; /* the animator has cuts, or machines that make them */
} trp_undo;

/* Makes rows for this many characters, and one for each from now on if they `will_cut`. */
trp_status trp_undo_reserve(trp_animator *animator, uint32_t capacity, bool will_cut, trp_error *err);

/* Called before a layer's record changes. */
void trp_undo_keep(trp_animator *animator, uint32_t character, uint32_t layer);

/* Called after that, if the game has asked for a jump. The first after an unseen cut gets a cut of its own. */
void trp_undo_note_jump(trp_animator *animator, uint32_t character);

/* Called when a cut has taken in all that was kept. */
void trp_undo_note_cut(trp_animator *animator, uint32_t character);

/* Called when a character is added or restored. */
void trp_undo_start(trp_animator *animator, uint32_t character, bool has_past);

/* Any number of threads may call the first at once. */
void trp_undo_note_look(const trp_animator *animator, uint32_t first, uint32_t count);
void trp_undo_note_look_at_all(trp_animator *animator);

/* The layer's record without its unseen changes. */
const trp_layer_record *trp_undone_record(const trp_animator *animator, uint32_t character, uint32_t layer);

#endif
