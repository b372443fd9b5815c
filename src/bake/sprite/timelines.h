/* An animator plays clips, so sprites that it is to play get clips without tracks: timelines. There is one for each
 * sprite clip, in the same order, and then one for each action that has facings, such as run for run_left. */
#ifndef TRP_BAKE_SPRITE_TIMELINES_H
#define TRP_BAKE_SPRITE_TIMELINES_H

#include "asset/asset.h"
#include "import/reader.h"

/* Replaces the asset's clips. */
trp_status trp_add_timelines(trp_reader *reader, trp_asset *asset);

#endif
