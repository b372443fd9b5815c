#include "fuzz_asset.h"

#include <stdlib.h>

#include <troupe/troupe.h>

#include "asset/file/troupe_file.h"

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

static void save_and_load(const trp_asset *asset)
{
    trp_arena arena = trp_arena_make(NULL);
    trp_asset *loaded = NULL;
    trp_bytes file;
    if (trp_asset_encode(asset, &arena, &file, NULL) == TRP_OK &&
        trp_asset_load_memory(file.data, file.size, NULL, &loaded, NULL) != TRP_OK)
        abort();
    trp_arena_free(&arena);
    trp_asset_destroy(loaded);
}

/* It serves as body, library and part at once. */
static void compose_with_itself(const trp_asset *asset)
{
    const trp_joint *last = trp_asset_joint(asset, trp_asset_get_info(asset)->joint_count - 1);
    const trp_part parts[] = {{asset, NULL}, {asset, last ? last->name : NULL}};
    for (uint32_t part_count = 0; part_count <= 2; part_count += 2) {
        trp_asset *composed = NULL;
        if (trp_asset_compose(asset,
                              TRP_DESC(trp_compose_desc, .libraries = &asset, .parts = parts, .part_count = part_count,
                                       .library_count = trp_asset_clip(asset, 0) != NULL),
                              &composed, NULL) != TRP_OK)
            continue;
        play_clips(composed);
        save_and_load(composed);
        trp_asset_destroy(composed);
    }
}

void fuzz_asset(const trp_asset *asset)
{
    play_clips(asset);
    save_and_load(asset);
    compose_with_itself(asset);
}
