#ifndef TRP_CROWD_SET_ASSET_H
#define TRP_CROWD_SET_ASSET_H

#include "crowd/crowd_state.h"

/* The crowd's part of trp_animator_set_asset, which calls it before the animator has changed. `tracker` is the crowd.
 * If it fails, nothing has changed. */
trp_status trp_crowd_follow_asset(void *tracker, const trp_asset *asset, trp_error *err);

#endif
