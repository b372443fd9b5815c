/* How far a character's clips carry it in an interval during which no record changes. */
#ifndef TRP_PLAY_EVENTS_ROOT_MOTION_H
#define TRP_PLAY_EVENTS_ROOT_MOTION_H

#include "play/animator.h"

/* A move along the ground, and then a turn about +Y. */
typedef struct trp_move {
    double x, z, yaw;
} trp_move;

/* One move, and then another from where that ends. */
trp_move trp_move_then(trp_move first, trp_move second);

/* Neither time is before any of the character's anchors. */
trp_move trp_root_motion(const trp_animator *animator, uint32_t character, trp_ticks from, trp_ticks to);

#endif
