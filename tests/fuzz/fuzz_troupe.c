/* Whatever the loader accepts must be safe to play, pose and skin. */
#include <stdlib.h>
#include <string.h>

#include <troupe/troupe.h>

#include "asset/file/troupe_file.h"
#include "fuzz_asset.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void cut_sprite_frames(const trp_asset *asset)
{
    uint8_t pixels[64 * 64 * 4];
    for (uint32_t i = 0; trp_asset_sprite_frame(asset, i); i++)
        trp_sprite_frame_pixels(asset, i, pixels, sizeof pixels, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With the checksum left wrong, no mutation would get past the header. */
    uint8_t *sealed = size != 0 ? malloc(size) : NULL;
    if (!sealed)
        return 0;
    trp_seal_troupe_file(memcpy(sealed, data, size), size);
    trp_asset *asset = NULL;
    if (trp_asset_load_memory(sealed, size, NULL, &asset, NULL) == TRP_OK) {
        fuzz_asset(asset);
        cut_sprite_frames(asset);
    }
    trp_asset_destroy(asset);
    free(sealed);
    return 0;
}
