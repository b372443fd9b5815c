/* Poses of composed assets, and of what they were composed from. */
#ifndef TESTS_ASSET_POSING_H
#define TESTS_ASSET_POSING_H

#include <troupe/troupe.h>

#include "support/test.h"
#include "support/wardrobe.h"

/* Part of the way through a fade from clip `first` to the next, under the one after that. The caller destroys it. */
static inline trp_pose *pose_in_a_fade(const trp_asset *asset, uint32_t first, trp_kernel kernel)
{
    trp_animator *animator = NULL;
    trp_pose *pose = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = first, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = first + 1, .fade_s = 1), ERR));
    assert_ok(
        trp_animator_set_layer(animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .blend = TRP_BLEND_ADDITIVE), ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = first + 2, .layer = 1), ERR));
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(0.37), ERR));
    assert_ok(trp_pose_create(asset, TRP_DESC(trp_pose_desc, .kernel = kernel), &pose, ERR));
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    trp_animator_destroy(animator);
    return pose;
}

static inline trp_asset *with_library(const trp_asset *body, const trp_asset *library)
{
    trp_asset *composed = NULL;
    assert_ok(
        trp_asset_compose(body, TRP_DESC(trp_compose_desc, .library_count = 1, .libraries = &library), &composed, ERR));
    return composed;
}

static inline void skin_mesh(const trp_asset *asset, trp_pose *pose, uint32_t mesh, bool morphs, trp_vec3 *positions)
{
    static const float none[64] = {0};
    assert_ok(trp_skin(asset,
                       TRP_DESC(trp_skin_desc, .mesh = mesh, .palette = trp_pose_palette(pose),
                                .morph_weights = morphs ? trp_pose_morphs(pose) : none, .positions = positions),
                       ERR));
}

/* A mesh of `asset` is `scale` times the first of `expected`, when both are posed from those clips on. */
static inline void assert_same_skin(const trp_asset *asset, uint32_t first, uint32_t mesh, const trp_asset *expected,
                                    float scale)
{
    trp_vec3 wanted[WARDROBE_VERTICES], skinned[WARDROBE_VERTICES];
    trp_pose *original = pose_in_a_fade(expected, 0, TRP_KERNEL_REFERENCE);
    skin_mesh(expected, original, 0, scale == 1, wanted);
    for (trp_kernel kernel = TRP_KERNEL_FASTEST; kernel <= TRP_KERNEL_SSE2; kernel++) {
        if (!trp_kernel_name(kernel))
            continue;
        trp_pose *pose = pose_in_a_fade(asset, first, kernel);
        skin_mesh(asset, pose, mesh, scale == 1, skinned);
        for (uint32_t i = 0; i < WARDROBE_VERTICES; i++)
            assert_near(trp_vec3_distance(skinned[i], trp_vec3_scale(wanted[i], scale)), 0, 3e-4);
        trp_pose_destroy(pose);
    }
    trp_pose_destroy(original);
}

#endif
