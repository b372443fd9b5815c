/* A layer's record from before the changes that nobody has seen yet, so that an inertial cut eases those too.
 *
 * A change is unseen until the clock moves or the character is posed, drawn or saved. Nothing older is needed, so a
 * snapshot holds none of this, and only a character that is changed costs any time. Each character has a row, except in
 * a horde that has never used a cut: there a block's characters share one, which serves the last to be changed. */
#ifndef TRP_PLAY_MODIFY_UNDO_H
#define TRP_PLAY_MODIFY_UNDO_H

#include <troupe/animator.h>

#include "base/platform.h"
#include "play/record_layout.h"

typedef struct trp_undo_row {
    trp_ticks tick;       /* the fields from `round` on hold only at this tick */
    trp_ticks started_at; /* when the character was added or last restored */
    uint32_t round;
    trp_atomic looks; /* since the first change; evaluators share the animator, so they only count */
    uint16_t owner;   /* among those that share the row */
    uint8_t layers;   /* a bit for each that is kept */
    bool has_past;    /* a new character has shown nothing to go back to */
    uint32_t padding;
} trp_undo_row;

typedef struct trp_undo {
    trp_undo_row *rows;
    uint8_t *records; /* [row][layer], in the same allocation */
    uint32_t row_count;
    uint32_t shift; /* from a character to its row */
    uint32_t round; /* goes up when every character has been seen */
    bool is_needed; /* the animator has cuts, or machines that make them */
} trp_undo;

/* Makes rows for this many characters, and one for each from now on if they `will_cut`. */
trp_status trp_undo_reserve(trp_animator *animator, uint32_t capacity, bool will_cut, trp_error *err);

/* Called before a layer's record changes. */
void trp_undo_keep(trp_animator *animator, uint32_t character, uint32_t layer);

/* Called when a character is added or restored. */
void trp_undo_start(trp_animator *animator, uint32_t character, bool has_past);

/* Any number of threads may call this at once. */
void trp_undo_note_look(const trp_animator *animator, uint32_t character);

/* The layer's record without its unseen changes. */
const trp_layer_record *trp_undone_record(const trp_animator *animator, uint32_t character, uint32_t layer);

#endif
