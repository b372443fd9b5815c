/* Outside lockstep a snapshot has no room for a character's cuts, but names the newest. While the character has that
 * cut, rolling it back replays the ease. */
#ifndef TRP_PLAY_SNAPSHOT_CUT_MARK_H
#define TRP_PLAY_SNAPSHOT_CUT_MARK_H

#include "play/animator.h"

typedef struct trp_cut_mark {
    uint32_t size; /* of the cut; 0 if none is easing */
    uint32_t checksum;
    trp_ticks age;
} trp_cut_mark;

typedef struct trp_hidden_cuts {
    uint32_t size;     /* of the character's cuts up to the marked one's end; 0 if it lacks that */
    trp_ticks then_at; /* when the mark was made, on their clock */
} trp_hidden_cuts;

trp_cut_mark trp_mark_newest_cut(const trp_animator *animator, uint32_t character);

/* Called before a restore. Leaves the character with no cuts, but keeps their bytes if the marked one is among them. */
trp_hidden_cuts trp_hide_cuts(trp_animator *animator, uint32_t character, trp_cut_mark mark);

/* Called after it. Takes the eases back to the mark, unless the snapshot has brought its own. */
void trp_resume_cuts(trp_animator *animator, uint32_t character, trp_hidden_cuts hidden);

#endif
