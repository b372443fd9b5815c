/* The .troupe container. docs/file-format.md describes it. */
#ifndef TRP_ASSET_FILE_TROUPE_FILE_H
#define TRP_ASSET_FILE_TROUPE_FILE_H

#include "asset/asset.h"
#include "base/file.h"

TRP_PRIVATE_API bool trp_is_troupe_file(trp_bytes bytes);
TRP_PRIVATE_API bool trp_opens_as_troupe_file(trp_file *file); /* which is at its start, and stays there */

/* Loads a file that is at its start. */
TRP_PRIVATE_API trp_status trp_asset_decode(trp_file *file, const trp_allocator *allocator, trp_asset **asset,
                                            trp_error *err);

/* The bytes that trp_asset_save writes. */
trp_status trp_asset_encode(const trp_asset *asset, trp_arena *arena, trp_bytes *bytes, trp_error *err);

/* Makes the header agree with the bytes after it. A file of format 1 stays one, and any other gets today's version.
 * Does nothing if there is no room for a header. */
void trp_seal_troupe_file(uint8_t *bytes, size_t size);

#endif
