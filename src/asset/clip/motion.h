/* A clip's root motion. */
#ifndef TRP_ASSET_CLIP_MOTION_H
#define TRP_ASSET_CLIP_MOTION_H

#include "asset/clip/clip.h"

/* A move along the ground, and then a turn about +Y. */
typedef struct trp_move {
    double x, z, yaw;
} trp_move;

/* One move, and then another from where that ends. */
trp_move trp_move_then(trp_move first, trp_move second);
trp_move trp_move_undone(trp_move move);

static inline trp_move trp_move_mix(trp_move a, trp_move b, double share)
{
    return (trp_move){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share, a.yaw + (b.yaw - a.yaw) * share};
}

/* From the clip's start to a phase. */
trp_move trp_clip_move(const trp_clip *clip, trp_phase phase);

/* From one phase to another, having looped this many times on the way. */
trp_move trp_clip_move_between(const trp_clip *clip, trp_phase from, trp_phase to, int64_t loops);

#endif
