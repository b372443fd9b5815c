/* A baked asset seen as a source again. Names are borrowed from the asset. */
#ifndef TRP_BAKE_EDIT_ASSET_SOURCE_H
#define TRP_BAKE_EDIT_ASSET_SOURCE_H

#include "asset/asset.h"
#include "import/reader.h"

/* Each joint becomes the node of the same index. */
trp_status trp_source_rig_from_asset(trp_reader *reader, const trp_asset *asset);

/* What stays at rest gets no track. */
trp_status trp_source_clips_from_asset(trp_reader *reader, const trp_asset *asset);

#endif
