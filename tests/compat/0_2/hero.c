/* The hero of projects/hero.troupe.json, but for its graph.
 *
 * A humanoid in a T-pose: hips 1 m up, shoulders at (+-0.25, 1.5), arms 0.5 m long, and from the head two bones of
 * hair, 0.25 m each, that point backwards. It wears a textured ball, a flag from hand to hand with three morphs, and a
 * hat. Each clip lasts 1 s. `wave` turns the left arm a quarter about Z and raises `smile`. `walk`, `slide` and `run`
 * go 1, 2 and 3 m along Z, and `turn` goes 1 m and turns a quarter. `point` holds the right arm forwards. `march` lifts
 * the left foot from 0.1 to 0.4 s, and the right from 0.6 to 0.9 s. */
#include "release.h"

TEST(the_rig_has_its_parts_and_props)
{
    const trp_asset *asset = *state;
    assert_string_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "shin_l"))->part, "LeftLowerLeg");
    assert_null(trp_asset_joint(asset, trp_asset_find_joint(asset, "hair"))->part);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "lens"))->kind, TRP_JOINT_CAMERA);
    assert_int_equal(trp_asset_joint(asset, trp_asset_find_joint(asset, "sword"))->authored_parent,
                     trp_asset_find_joint(asset, "hand_r"));
    assert_vec3_near(place_in_clip(asset, "hat", "slide", 0.5), 0, 1.625, 1, MILLIMETRE);
    assert_near(trp_asset_get_info(asset)->max_error_m, 0.1 * MILLIMETRE, 1e-9);
}

TEST(the_surfaces_are_whole)
{
    const trp_asset *asset = *state;
    const trp_material *skin = material_of(asset, "ball"), *flag = material_of(asset, "flag");
    assert_true(skin->gloss == 0.75F && skin->normal_scale == 0.5F);
    assert_memory_equal(trp_asset_texture(asset, skin->base_color_map.texture)->pixels + 12, "\xFF\0\0\xFF\0\0\xFF\xFF",
                        8);
    assert_true((flag->flags & TRP_MATERIAL_UNLIT) && (flag->flags & TRP_MATERIAL_COLORED_EMISSION));
    assert_true(flag->alpha_mode == TRP_ALPHA_BLEND && flag->double_sided);
    assert_string_equal(material_of(asset, "hat")->name, "felt");

    trp_pose *pose = make_pose(asset);
    trp_vec3 corners[3];
    assert_ok(trp_pose_sample(pose, trp_asset_find_clip(asset, "wave"), 1, ERR));
    assert_ok(
        trp_skin(asset,
                 TRP_DESC(trp_skin_desc, .mesh = trp_asset_find_mesh(asset, "flag"), .palette = trp_pose_palette(pose),
                          .morph_weights = trp_pose_morphs(pose), .positions = corners),
                 ERR));
    assert_vec3_near(corners[0], 0.25, 2, 0, MILLIMETRE);
    assert_vec3_near(corners[1], -0.75, 1.5, 0, MILLIMETRE);
    assert_vec3_near(corners[2], 0, 0, 0.125, MILLIMETRE);
    trp_pose_destroy(pose);
}

TEST(clips_have_their_modes_marks_and_mirrors)
{
    const trp_asset *asset = *state;
    const trp_clip_info *wave = clip_named(asset, "wave"), *mirror = clip_named(asset, "wave_r");
    assert_int_equal(trp_asset_get_info(asset)->clip_count, 8);
    assert_true(wave->mode == TRP_PLAY_CLAMP && mirror->mode == TRP_PLAY_PING_PONG);
    assert_int_equal(clip_named(asset, "walk")->mode, TRP_PLAY_LOOP);
    assert_near(wave->duration_s, 1, 1e-6);
    assert_vec3_near(place_in_clip(asset, "hand_l", "wave", 1.0 / 3), 0.25 + sqrt(0.75) / 2, 1.75, 0, MILLIMETRE);
    assert_vec3_near(place_in_clip(asset, "hand_r", "wave_r", 1.0 / 3), -0.25 - sqrt(0.75) / 2, 1.75, 0, MILLIMETRE);
    assert_vec3_near(place_in_clip(asset, "foot_l", "march", 0.25), 0.125, 0.55, 0, MILLIMETRE);

    float time_s = 0;
    assert_string_equal(trp_asset_event(asset, trp_asset_find_clip(asset, "wave"), 0, &time_s), "hello");
    assert_near(time_s, 0.25, 1e-6);
    assert_true(wave->window_count == 1 && mirror->window_count == 1 && wave->curve_count == 2);
    assert_true(wave->windows->start_s == 0.5F && wave->windows->end_s == 0.75F && wave->windows->value == 15);
    assert_string_equal(wave->windows->name, "hit_l");
    assert_string_equal(mirror->windows->name, "hit_r");

    const trp_clip_info *run = clip_named(asset, "run"), *march = clip_named(asset, "march");
    assert_true(run->footfall_count == 2 && march->footfall_count == 2);
    assert_near(run->footfalls[1].time_s, 0.625, 1e-6);
    assert_near(march->footfalls[0].time_s, 0.4, 0.075);
    assert_near(march->footfalls[1].time_s, 0.9, 0.075);
    assert_true(march->footfalls[0].leg == 1 && march->footfalls[1].leg == 0); /* the project lists the right first */
}

TEST(each_clip_has_its_own_root_motion)
{
    const trp_asset *asset = *state;
    const struct {
        const char *clip;
        double taken_m, yaw, kept_m;
    } cases[] = {{"walk", 1, 0, 0}, {"run", 3, 0, 0}, {"turn", 1, 90 * DEGREE, 0}, {"slide", 0, 0, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        trp_motion motion;
        assert_ok(trp_asset_motion(asset, trp_asset_find_clip(asset, cases[i].clip), 0, 0.5, &motion, ERR));
        assert_vec3_near(motion.translation, 0, 0, cases[i].taken_m / 2, MILLIMETRE);
        assert_near(motion.yaw, cases[i].yaw / 2, 0.1 * DEGREE);
        assert_vec3_near(place_in_clip(asset, "hand_l", cases[i].clip, 0.5), 0.75, 1.5, cases[i].kept_m / 2,
                         MILLIMETRE);
    }
}

TEST(only_a_planted_foot_is_held)
{
    const trp_asset *asset = *state;
    trp_animator *animator = stand_on_one_foot(asset);
    trp_pose *pose = make_pose(asset);
    for (int i = 0; i <= 20; i++) {
        const trp_mat34 placement = trp_matrix_from_placement((trp_placement){.position = {0.001F * (float)i, 0, 0}});
        assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
        assert_ok(trp_pose_plant_feet(
            pose, TRP_DESC(trp_feet_desc, .animator = animator, .placement = &placement, .step = i ? FRAME : 0), 1,
            ERR));
    }
    assert_near(place_of(asset, pose, "toe_r").x, -0.125 - 0.02, 5 * MILLIMETRE);
    assert_near(place_of(asset, pose, "toe_l").x, 0.125, 5 * MILLIMETRE);
    trp_pose_destroy(pose);
    trp_animator_destroy(animator);
}

/* How far to the side the hair's tip settles. `hand`, if it is not NULL, is held at `place`. */
static float settled_hair(const trp_asset *asset, float heading, float speed_x, const char *hand, trp_vec3 place)
{
    trp_pose *pose = make_pose(asset);
    for (int i = 0; i < 180; i++) {
        const trp_mat34 placement =
            trp_matrix_from_placement((trp_placement){.position = {speed_x * (float)i / 60, 0, 0}, .heading = heading});
        assert_ok(trp_pose_sample(pose, trp_asset_find_clip(asset, "walk"), 0, ERR));
        if (hand)
            assert_ok(trp_pose_set_model(pose, trp_asset_find_joint(asset, hand),
                                         &(trp_transform){place, {0, 0, 0, 1}, {1, 1, 1}}, ERR));
        assert_ok(
            trp_pose_swing(pose, TRP_DESC(trp_swing_desc, .placement = &placement, .step = i ? FRAME : 0), 1, ERR));
    }
    const float side = place_of(asset, pose, "hair_tip").x;
    trp_pose_destroy(pose);
    return side;
}

/* Gravity is along +X, and as strong as the stiffness, so the hair goes half way to it, or as far as its limit. */
TEST(the_hair_swings_and_meets_its_own_collider)
{
    const trp_asset *asset = *state;
    const trp_vec3 none = {0}, behind = {0.25F, 1.625F, -0.375F}, ahead = {0.25F, 1.625F, 0.5F};
    assert_near(settled_hair(asset, 0, 0, NULL, none), 0.5 * sin(0.5), 0.02);
    assert_near(settled_hair(asset, (float)(0.6 - 90 * DEGREE), 0, NULL, none), 0.5 * sin(0.3), 0.02);
    assert_near(settled_hair(asset, 0, 0.5F, NULL, none), 0, 0.08); /* at this speed, drag cancels gravity */
    assert_near(settled_hair(asset, 0, 0, "hand_l", ahead), 2 * (0.25 - 0.15 - 0.05), 0.02);
    assert_near(settled_hair(asset, 0, 0, "hand_r", behind), 0.5 * sin(0.5), 0.02);
}

int test_hero(opener *open)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rig_has_its_parts_and_props),
        cmocka_unit_test(the_surfaces_are_whole),
        cmocka_unit_test(clips_have_their_modes_marks_and_mirrors),
        cmocka_unit_test(each_clip_has_its_own_root_motion),
        cmocka_unit_test(only_a_planted_foot_is_held),
        cmocka_unit_test(the_hair_swings_and_meets_its_own_collider),
    };
    return cmocka_run_group_tests(tests, open, unload);
}
