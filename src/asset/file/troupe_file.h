/* The .troupe container. docs/file-format.md describes it. */
#ifndef TRP_ASSET_FILE_TROUPE_FILE_H
#define TRP_ASSET_FILE_TROUPE_FILE_H

#include "asset/asset.h"
#include "base/file.h"

TRP_PRIVATE_API bool trp_is_troupe_file(trp_bytes bytes);

/* The bytes that trp_asset_save writes. */
trp_status trp_asset_encode(const trp_asset *asset, trp_arena *arena, trp_bytes *bytes, trp_error *err);

/* Makes the header agree with the bytes after it. A file of format 1 stays one, and any other gets today's version.
 * Does nothing if there is no room for a header. */
void trp_seal_troupe_file(uint8_t *bytes, size_t size);

#endif
