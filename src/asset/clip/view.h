#ifndef TRP_ASSET_CLIP_VIEW_H
#define TRP_ASSET_CLIP_VIEW_H

#include "asset/asset.h"

/* Makes a clip of one frame that reads these joints and morphs where they lie, so that every kernel can blend a pose.
 * The morphs fill whole groups. False when memory runs out. */
bool trp_clip_view(const trp_asset *asset, trp_transform_lanes *joints, const float *morphs, trp_arena *arena,
                   trp_clip *clip);

#endif
