/* Which clips and joints of one asset are which of another's, by name. */
#ifndef TRP_PLAY_MOVE_ASSET_MATCH_H
#define TRP_PLAY_MOVE_ASSET_MATCH_H

#include "asset/asset.h"

/* Each array is indexed by the number in `from`, and holds the number in `to`, or TRP_NONE. */
typedef struct trp_asset_match {
    const trp_asset *from, *to;
    const uint32_t *clips;
    const uint32_t *joints;
} trp_asset_match;

/* Errors: TRP_ERR_MEMORY. */
trp_status trp_match_assets(const trp_asset *from, const trp_asset *to, trp_arena *arena, trp_asset_match *match,
                            trp_error *err);

/* Gives each joint of `to` its weight in a mask of `from`. A new joint takes its parent's. */
void trp_match_mask(const trp_asset_match *match, const float *old_weights, float *weights);

#endif
