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

static void play_sprites(const trp_asset *asset)
{
    trp_animator *animator = NULL;
    trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, NULL);
    for (uint32_t step = 0, frame; step < 8; step++) {
        trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = step), NULL);
        trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 13, NULL);
        trp_animator_get_sprite(animator, 0, 0, (float)step, &frame, NULL, NULL);
    }
    trp_animator_destroy(animator);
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
        play_sprites(asset);
    }
    trp_asset_destroy(asset);
    free(sealed);
    return 0;
}
