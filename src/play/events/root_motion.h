/* How far a character's clips carry it in an interval during which no record changes. */
#ifndef TRP_PLAY_EVENTS_ROOT_MOTION_H
#define TRP_PLAY_EVENTS_ROOT_MOTION_H

#include "asset/clip/motion.h"
#include "play/animator.h"
#include "play/movement/view.h"

#define TRP_MOTION_PIECE (TRP_TICKS_PER_SECOND / 120)

enum {
    /* Nine minutes. The rest of a longer interval is one piece, which is exact unless it blends clips that turn. */
    TRP_MAX_MOTION_PIECES = 65536
};

/* A layer steers the character as far as it overrides the skeleton's root. */
static inline float trp_hold_on_root(const trp_animator *animator, const trp_layer_record *record)
{
    if ((record->flags & TRP_LAYER_BLEND_BITS) == TRP_BLEND_ADDITIVE)
        return 0;
    return trp_mask_weights(animator, record->mask)[trp_motion_root(animator->asset)];
}

/* In one piece, with the weights at its middle, or as a sum of pieces. Neither time is before any of the character's
 * anchors. */
trp_move trp_piece_move(const trp_animator *animator, uint32_t character, trp_ticks from, trp_ticks to);
trp_move trp_root_motion(const trp_animator *animator, uint32_t character, trp_ticks from, trp_ticks to);

#endif
