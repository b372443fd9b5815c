/* Source scene to asset: runs the stages of baker.h in order. */
#ifndef TRP_BAKE_BAKE_H
#define TRP_BAKE_BAKE_H

#include "asset/asset.h"
#include "import/reader.h"

/* Fills an empty asset from a prepared source. */
trp_status trp_bake(trp_reader *reader, trp_asset *asset);

#endif
