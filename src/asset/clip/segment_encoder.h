/* The encoder's second step: rounds the moving tracks to fields, a segment at a time, and packs them. */
#ifndef TRP_ASSET_CLIP_SEGMENT_ENCODER_H
#define TRP_ASSET_CLIP_SEGMENT_ENCODER_H

#include "asset/clip/track_plan.h"

/* Gives laid-out keys their segments. `plans` is [group * 8 + lane]. False when memory runs out. */
bool trp_encode_segments(const trp_asset *asset, const trp_clip_keys *source, const trp_track_plan *plans,
                         trp_clip *clip, trp_arena *arena, trp_arena *scratch);

#endif
