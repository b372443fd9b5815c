/* How many bytes each track of a clip gets. */
#ifndef TRP_BAKE_CLIP_QUANTIZE_H
#define TRP_BAKE_CLIP_QUANTIZE_H

#include "asset/clip/encode.h"
#include "bake/clip/skin_error.h"

/* Gives the tracks, one per track, the narrowest widths whose worst errors at the skin, summed along any chain of
 * joints, stay within the budget. Tracks that never leave the rest pose by anything that matters are emptied.
 * False when memory runs out. */
bool trp_choose_widths(const trp_skin_meter *meter, const float *leverage, uint32_t key_count, float budget_m,
                       trp_track_keys *tracks, trp_arena *arena);

#endif
