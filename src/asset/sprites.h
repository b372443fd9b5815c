/* The rules for sprite frames and clips, which the builder, the bake and the loader all go through. */
#ifndef TRP_ASSET_SPRITES_H
#define TRP_ASSET_SPRITES_H

#include <troupe/sprite.h>

#include "asset/asset.h"

enum {
    TRP_MAX_SPRITE_KEYS = 0xFFFF,
    TRP_MAX_SPRITE_REPEATS = 0xFFFF,
    TRP_MAX_SPRITE_SIDE = 0x10000
};

/* A day. With the most repeats, a whole playback still fits in 62 bits. */
#define TRP_MAX_SPRITE_CLIP_TICKS (86400 * TRP_TICKS_PER_SECOND)

/* Each checks its subject against what the asset holds so far, and works out the fields that follow from the others:
 * a frame's UVs, or a clip's duration, texture and keys' starts. What is wrong is reported as `failure`. */
TRP_PRIVATE_API trp_status trp_sprite_frame_finish(const trp_asset *asset, trp_sprite_frame *frame, trp_status failure,
                                                   trp_error *err);
TRP_PRIVATE_API trp_status trp_sprite_clip_finish(const trp_asset *asset, trp_sprite_clip *clip, trp_sprite_key *keys,
                                                  trp_status failure, trp_error *err);

trp_status trp_sprite_check_mode(trp_play_mode mode, uint32_t repeat_count, trp_status failure, trp_error *err);

#endif
