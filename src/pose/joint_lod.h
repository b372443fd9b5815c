/* Levels of detail for joints. */
#ifndef TRP_POSE_JOINT_LOD_H
#define TRP_POSE_JOINT_LOD_H

#include "asset/asset.h"

/* Of the joints marked in `posed`, leaves every root and the `limit` others that swing the most. No joint is
 * left without its parent. Returns false when memory runs out. */
bool trp_keep_main_joints(const trp_asset *asset, uint32_t limit, trp_arena *scratch, bool *posed);

#endif
