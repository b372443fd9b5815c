/* Whatever the loader accepts must be safe to play, pose and skin. */
#include <stdlib.h>
#include <string.h>

#include <troupe/troupe.h>

#include "asset/file/troupe_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void skin_every_mesh(const trp_asset *asset, trp_pose *pose)
{
    for (uint32_t i = 0; trp_asset_mesh(asset, i); i++) {
        trp_vec3 *positions = calloc(trp_asset_mesh(asset, i)->vertex_count, sizeof *positions);
        trp_skin(asset,
                 TRP_DESC(trp_skin_desc, .mesh = i, .palette = trp_pose_palette(pose),
                          .morph_weights = trp_pose_morphs(pose), .positions = positions),
                 NULL);
        free(positions);
    }
}

static void play_clips(const trp_asset *asset)
{
    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    if (trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, NULL) == TRP_OK &&
        trp_pose_create(asset, NULL, &pose, NULL) == TRP_OK) {
        for (uint32_t step = 0; step < 8; step++) {
            trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = step / 2, .layer = step % 2), NULL);
            trp_animator_advance(animator, TRP_TICKS_PER_SECOND / 13, NULL);
            trp_pose_evaluate(pose, animator, 0, NULL);
            skin_every_mesh(asset, pose);
        }
    }
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
}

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
        play_clips(asset);
        cut_sprite_frames(asset);
    }
    trp_asset_destroy(asset);
    free(sealed);
    return 0;
}
