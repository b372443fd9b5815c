/* The projects of version 1 still bake to the same content. Together they use every key of 0.2's schema. */
#include <troupe/import.h>

#include "release.h"

static trp_asset *bake(const char *path)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(path, NULL, &asset, ERR));
    return asset;
}

static int bake_hero(void **state)
{
    *state = bake(FOLDER "projects/hero.troupe.json");
    return 0;
}

static int bake_sprites(void **state)
{
    *state = bake(FOLDER "projects/sprites.troupe.json");
    return 0;
}

TEST(a_library_is_trimmed_and_keeps_its_yaw)
{
    trp_asset *asset = bake(FOLDER "projects/clips.troupe.json");
    assert_int_equal(trp_asset_get_info(asset)->mesh_count, 0);
    assert_int_equal(trp_asset_find_joint(asset, "lens"), TRP_NONE);
    assert_near(clip_named(asset, "Take 1")->duration_s, 1, 1e-6);
    trp_motion motion;
    assert_ok(trp_asset_motion(asset, trp_asset_find_clip(asset, "turn"), 0, 1, &motion, ERR));
    assert_vec3_near(motion.translation, 0, 0, 1, MILLIMETRE);
    assert_near(motion.yaw, 0, 1e-6);
    assert_vec3_near(place_in_clip(asset, "hand_l", "turn", 1), 0, 1.5, -0.75, MILLIMETRE);
    trp_asset_destroy(asset);
}

TEST(a_take_is_retargeted_and_cut)
{
    trp_asset *asset = bake(FOLDER "projects/mocap.troupe.json");
    assert_int_equal(trp_asset_get_info(asset)->clip_count, 2);
    assert_null(trp_asset_level(asset, 1));
    check_mocap(asset);
    trp_asset_destroy(asset);
}

/* In its file the hat is 0.25 wide, and as tall along Y. */
TEST(a_prop_is_scaled_and_turned)
{
    trp_asset *asset = bake(FOLDER "projects/hat.troupe.json");
    assert_vec3_near(trp_asset_get_info(asset)->rest_min, -0.25, 0, -0.5, MILLIMETRE);
    assert_vec3_near(trp_asset_get_info(asset)->rest_max, 0.25, 0, 0, MILLIMETRE);
    assert_int_equal(trp_asset_texture(asset, 0)->format, TRP_TEXTURE_NAME_ONLY);
    trp_asset_destroy(asset);
}

/* Two frames of one pixel, with delays of 10 and 300 ms. With its border, each fills a page. */
TEST(a_gif_has_a_browsers_delays)
{
    trp_asset *asset = bake(FOLDER "projects/blink.troupe.json");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.1 + 0.3));
    assert_near(trp_asset_sprite_frame(asset, 1)->pivot_y, 0.5, 0);
    for (uint32_t i = 0; i < trp_asset_get_info(asset)->texture_count; i++)
        assert_true(trp_asset_texture(asset, i)->width <= 4 && trp_asset_texture(asset, i)->height <= 4);
    trp_asset_destroy(asset);
}

int test_projects(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_library_is_trimmed_and_keeps_its_yaw),
        cmocka_unit_test(a_take_is_retargeted_and_cut),
        cmocka_unit_test(a_prop_is_scaled_and_turned),
        cmocka_unit_test(a_gif_has_a_browsers_delays),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    failures += test_hero(bake_hero);
    failures += test_hero_graph(bake_hero);
    failures += test_snapshots(bake_hero);
    return failures + test_sprites(bake_sprites);
}
