/* A game written against release 0.1, on a file of format 1 that holds every kind of content.
 *
 * The file: `hips`; 1 m above it a helper and `arm`; 1 m above that a hand with a Korean name; and a camera. A textured
 * ball, and a coloured flag with five weights, dual quaternions and a morph. `wave` turns the arm a quarter about Z and
 * raises the morph in 1 s, and travels 2 m. `jump` lifts the arm by 2 m and doubles its size in one step, at 0.37 s. */
#include <stdio.h>

#include <troupe/troupe.h>

#include "support/test.h"

#define HAND "\xEC\x86\x90"
#define MILLIMETRE 1e-3

static int load(void **state)
{
    assert_ok(trp_asset_load(FOLDER "format_1.troupe", NULL, (trp_asset **)state, ERR));
    return 0;
}

static int unload(void **state)
{
    trp_asset_destroy(*state);
    return 0;
}

static trp_animator *start(const trp_asset *asset, const char *clip)
{
    trp_animator *animator = NULL;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    assert_ok(trp_animator_play(
        animator, 0, TRP_DESC(trp_play_desc, .clip = trp_asset_find_clip(asset, clip), .flags = TRP_PLAY_CUT), ERR));
    return animator;
}

static trp_vec3 hand_after(const trp_asset *asset, trp_animator *animator, double seconds)
{
    trp_pose *pose = NULL;
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(seconds), ERR));
    assert_ok(trp_pose_create(asset, NULL, &pose, ERR));
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    const trp_vec3 hand = trp_mat34_column(&trp_pose_model(pose)[trp_asset_find_joint(asset, HAND)], 3);
    trp_pose_destroy(pose);
    return hand;
}

TEST(the_rig_and_its_notes_are_whole)
{
    const trp_asset *asset = *state;
    const uint32_t arm = trp_asset_find_joint(asset, "arm");
    assert_int_equal(trp_asset_get_info(asset)->joint_count, 5);
    assert_int_equal(trp_asset_joint(asset, trp_asset_joint(asset, arm)->parent)->owner, arm);
    assert_int_equal(trp_asset_joint(asset, arm)->authored_parent, trp_asset_find_joint(asset, "hips"));
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "lens"))->kind, TRP_JOINT_CAMERA);
    assert_int_equal(trp_asset_skeleton(asset, trp_asset_find_skeleton(asset, "body"))->root_joint, 0);
    assert_near(trp_asset_morph(asset, trp_asset_find_morph(asset, "puff"))->rest_weight, 0.25, 0);
    assert_string_equal(trp_asset_get_info(asset)->source_axes, "+X +Y +Z");
    assert_string_equal(trp_asset_warning(asset, 0), "a warning that was kept");
}

TEST(the_surfaces_are_whole)
{
    const trp_asset *asset = *state;
    const trp_mesh *ball = trp_asset_mesh(asset, trp_asset_find_mesh(asset, "ball"));
    const trp_material *enamel = trp_asset_material(asset, ball->material);
    assert_int_equal(ball->index_count, 360);
    assert_string_equal(enamel->name, "enamel");
    assert_true(enamel->gloss == 0.75F && enamel->emissive[1] == 0.5F && enamel->double_sided);
    assert_true(enamel->alpha_mode == TRP_ALPHA_MASK && enamel->emissive_map.wrap_v == TRP_WRAP_MIRROR);
    assert_near(enamel->emissive_map.uv_transform[0][2], 0.5, 0);
    assert_memory_equal(trp_asset_texture(asset, enamel->normal_map.texture)->pixels, "\xFF\0\0\xFF\0\0\xFF\xFF", 8);
    assert_memory_equal(trp_asset_mesh(asset, trp_asset_find_mesh(asset, "flag"))->colors + 8, "\0\0\xFF\x80", 4);
    assert_in_range(trp_asset_level_part(asset, 1, 0, NULL)->index_count, 3, 3 * 44);
    assert_true(trp_asset_level(asset, 1)->error_m > 0);
}

TEST(clips_play_with_their_steps_events_and_motion)
{
    const trp_asset *asset = *state;
    trp_animator *animator = start(asset, "jump");
    assert_vec3_near(hand_after(asset, animator, 0.369), 0, 2, 0, MILLIMETRE);
    assert_vec3_near(hand_after(asset, animator, 0.002), 0, 5, 0, MILLIMETRE);
    trp_animator_destroy(animator);

    animator = start(asset, "wave");
    assert_vec3_near(hand_after(asset, animator, 2.0 / 3), -sqrt(0.75), 1.5, 0, MILLIMETRE);
    const trp_event *event = trp_animator_poll_event(animator, 0);
    require(event, "no event");
    assert_string_equal(event->name, "halfway");
    trp_motion motion;
    assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
    assert_vec3_near(motion.translation, 0, 0, 4.0 / 3, MILLIMETRE);
    trp_animator_destroy(animator);
}

TEST(a_masked_layer_mixes_and_a_batch_skins)
{
    const trp_asset *asset = *state;
    trp_animator *animator = start(asset, "wave");
    trp_batch *batch = NULL;
    trp_mat34 palette[3];
    float puff;
    trp_vec3 flag[3];
    assert_int_equal(trp_asset_get_info(asset)->palette_count, 3);
    assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND * 2 / 3, ERR));
    assert_ok(trp_batch_create(asset, NULL, &batch, ERR));
    assert_ok(trp_batch_evaluate(
        batch, animator, TRP_DESC(trp_range_desc, .count = 1, .matrices = palette, .morph_weights = &puff), ERR));
    assert_ok(trp_skin(
        asset, TRP_DESC(trp_skin_desc, .mesh = 1, .palette = palette, .morph_weights = &puff, .positions = flag), ERR));
    assert_vec3_near(flag[0], -0.8 * sqrt(0.75), 1.6, 0, MILLIMETRE);
    assert_vec3_near(flag[1], sqrt(0.75), 1.5, 0, MILLIMETRE);
    assert_vec3_near(flag[2], 1, 2, 2.0 / 3, MILLIMETRE);
    trp_batch_destroy(batch);

    trp_mask arm = 0;
    const char *const top = "arm";
    assert_ok(
        trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .subtrees = &top, .subtree_count = 1), &arm, ERR));
    assert_ok(trp_animator_set_layer(animator, 0, TRP_DESC(trp_layer_desc, .layer = 1, .mask = arm), ERR));
    assert_ok(trp_animator_set_paused(animator, 0, 0, true, ERR));
    assert_ok(trp_animator_play(animator, 0,
                                TRP_DESC(trp_play_desc, .layer = 1, .clip = 1, .start_s = 1, .fade_s = 0.5F), ERR));
    assert_vec3_near(hand_after(asset, animator, 0.25), -0.75, 2 + 1.5 * sqrt(0.75), 0, 2 * MILLIMETRE);
    trp_animator_destroy(animator);
}

TEST(sprites_play)
{
    const trp_asset *asset = *state;
    const uint32_t open = trp_asset_find_sprite_frame(asset, "open"), shut = trp_asset_find_sprite_frame(asset, "shut");
    uint8_t pixels[12];
    assert_ok(trp_sprite_frame_pixels(asset, shut, pixels, sizeof pixels, ERR));
    assert_memory_equal(pixels, "\0\0\0\0\4\5\6\xFF\12\13\14\xFF", sizeof pixels);
    assert_near(trp_asset_sprite_frame(asset, shut)->pivot_x, 2.5, 0);
    assert_int_equal(trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "hit", shut))->pivot_y, 3);

    trp_sprite_player player = {0};
    assert_ok(trp_sprite_play(
        asset, &player, TRP_DESC(trp_sprite_play_desc, .clip = trp_asset_find_sprite_clip(asset, "blink")), 0, ERR));
    trp_sprite_advance(asset, &player, 1, trp_ticks_from_seconds(0.39));
    assert_int_equal(player.frame, shut);
    trp_sprite_advance(asset, &player, 1, trp_ticks_from_seconds(0.5));
    assert_int_equal(player.frame, open);
    assert_true(player.events & TRP_SPRITE_EVENT_END);
}

/* It was saved 0.1 s into the fade of a_masked_layer_mixes_and_a_batch_skins. */
TEST(a_snapshot_plays_on)
{
    const trp_asset *asset = *state;
    uint8_t saved[1024];
    FILE *file = fopen(FOLDER "snapshot_1.bin", "rb");
    require(file, "the snapshot is missing");
    const size_t size = fread(saved, 1, sizeof saved, file);
    fclose(file);

    trp_animator *animator = start(asset, "jump");
    trp_mask arm = 0;
    const char *const top = "arm";
    assert_ok(
        trp_animator_add_mask(animator, TRP_DESC(trp_mask_desc, .subtrees = &top, .subtree_count = 1), &arm, ERR));
    assert_ok(trp_animator_restore(animator, 0, saved, size, ERR));
    assert_vec3_near(hand_after(asset, animator, 0.15), -0.75, 2 + 1.5 * sqrt(0.75), 0, 2 * MILLIMETRE);
    trp_animator_destroy(animator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rig_and_its_notes_are_whole),
        cmocka_unit_test(the_surfaces_are_whole),
        cmocka_unit_test(clips_play_with_their_steps_events_and_motion),
        cmocka_unit_test(a_masked_layer_mixes_and_a_batch_skins),
        cmocka_unit_test(sprites_play),
        cmocka_unit_test(a_snapshot_plays_on),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
