#ifndef TRP_BAKE_TEXTURE_BLOCKS_H
#define TRP_BAKE_TEXTURE_BLOCKS_H

#include <troupe/asset.h>

#include "base/memory.h"

/* Fills in a texture's blocks from its pixels, format and mip_count. Errors: TRP_ERR_MEMORY. */
trp_status trp_compress_blocks(trp_texture *texture, trp_arena *arena, trp_error *err);

#endif
