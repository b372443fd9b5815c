/* A clip's tracks in a file, in each coding. The clip has its key_count, and `rig` is what they are laid out for. */
#ifndef TRP_ASSET_FILE_CLIP_KEYS_H
#define TRP_ASSET_FILE_CLIP_KEYS_H

#include "asset/asset.h"
#include "asset/file/archive.h"

enum {
    TRP_CODING_BYTES = 0, /* release 0.1's */
    TRP_CODING_BITS = 1
};

void trp_archive_bit_keys(trp_archive *archive, const trp_asset *rig, trp_clip *clip);

/* Reads the keys and encodes them again, as finely as a float can tell. */
void trp_load_byte_keys(trp_archive *archive, const trp_asset *rig, trp_clip *clip);

#endif
