/* A clip's footfalls are marked by the game or found by the bake. info.footfalls lists them all, and `footfalls` is the
 * gait that blend spaces keep step by. */
#ifndef TRP_ASSET_CLIP_FOOTFALLS_H
#define TRP_ASSET_CLIP_FOOTFALLS_H

#include "asset/asset.h"

static inline bool trp_has_marked_footfalls(const trp_clip *clip)
{
    return clip->footfall_count != 0 && !clip->footfalls_were_found;
}

/* The phases are in the order of the gait, whose feet take turns. False, with nothing changed, when memory runs out. */
bool trp_mark_footfalls(trp_clip *clip, const trp_phase *phases, uint32_t count, trp_arena *arena);

/* Keeps the list, which is in order of time. It is the gait too, if it is short and its feet take turns. */
bool trp_take_found_footfalls(trp_clip *clip, const trp_footfall *found, uint32_t count, trp_arena *arena);

#endif
