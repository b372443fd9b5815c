/* Snapshots of the hero, each saved at the end of play_scene. */
#include "release.h"

static const trp_characters HERO = {.count = 1};
static const trp_steering STRAIGHT = {.drive = TRP_DRIVE_ROOT_MOTION};
static const trp_steering CURVE = {.heading = 1.5F, .turn_rate = 1, .drive = TRP_DRIVE_VELOCITY, .velocity_z = 2};

enum {
    MODIFIER_COUNT = 6
};

/* One modifier of each kind, on ground that rises along X. */
static trp_animator *set_up(const trp_asset *asset, trp_animator_flags flags, trp_modifier modifiers[MODIFIER_COUNT])
{
    static const float heights[] = {0, 10, 0, 10};
    const char *const leg_names[] = {"thigh_l", "shin_l", "foot_l", "thigh_r", "shin_r", "foot_r"};
    uint32_t legs[6];
    for (size_t i = 0; i < COUNT(legs); i++)
        legs[i] = trp_asset_find_joint(asset, leg_names[i]);
    const trp_modifier_desc *descs[MODIFIER_COUNT] = {
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_AIM,
                 .aim = TRP_DESC(trp_aim_desc, .joint = trp_asset_find_joint(asset, "head"))),
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_ROTATION, .joint = trp_asset_find_joint(asset, "hair")),
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_TRANSLATION, .joint = trp_asset_find_joint(asset, "hair_mid")),
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_SCALE, .joint = trp_asset_find_joint(asset, "hair_tip")),
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH, .morph = trp_asset_find_morph(asset, "frown")),
        TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_FEET, .joint = trp_asset_find_joint(asset, "hips"),
                 .legs = legs, .leg_count = 2)};
    trp_animator *animator = make_animator(asset, flags);
    for (size_t i = 0; i < MODIFIER_COUNT; i++)
        assert_ok(trp_animator_add_modifier(animator, descs[i], &modifiers[i], ERR));
    assert_ok(trp_animator_set_ground(
        animator, TRP_DESC(trp_ground_desc, .columns = 2, .rows = 2, .spacing_m = 100, .heights = heights), ERR));
    return animator;
}

/* Half walking and half running, with its arm up, the hero starts its greeting again. Just then it is put at (10, 20)
 * and steered, and the modifiers and `point` begin to fade in over 1 s. The scene ends 1/16 s later. */
static trp_animator *play_scene(const trp_asset *asset, trp_animator_flags flags, const trp_steering *steering)
{
    static const float values[MODIFIER_COUNT][4] = {{1000, 0, 0}, {1, 0, 0, 1}, {0, 0.5F, -0.25F}, {3, 3, 3}, {0.5F}};
    trp_modifier modifiers[MODIFIER_COUNT];
    trp_animator *animator = set_up(asset, flags, modifiers);
    set(animator, "speed", 2);
    set(animator, "greet", 1);
    advance(animator, 0.75);
    assert_ok(trp_animator_place(animator, HERO, &(trp_placement){.position = {10, 0, 20}}, ERR));
    assert_ok(trp_animator_steer(animator, HERO, steering, ERR));
    for (size_t i = 0; i < MODIFIER_COUNT; i++)
        assert_ok(trp_animator_modify(animator, HERO,
                                      TRP_DESC(trp_modify_desc, .modifier = modifiers[i], .fade_s = 1,
                                               .values = i + 1 < MODIFIER_COUNT ? values[i] : NULL),
                                      1, ERR));
    assert_ok(trp_animator_play(
        animator, 0, TRP_DESC(trp_play_desc, .layer = EXTRA, .clip = trp_asset_find_clip(asset, "point"), .fade_s = 1),
        ERR));
    set(animator, "greet", 1);
    advance(animator, 0.0625);
    return animator;
}

static trp_animator *restore(const trp_asset *asset, trp_animator_flags flags, const char *path)
{
    static uint8_t saved[16384];
    trp_modifier modifiers[MODIFIER_COUNT];
    trp_animator *animator = set_up(asset, flags, modifiers);
    advance(animator, 7);
    assert_ok(trp_animator_restore(animator, 0, saved, read_file(path, saved, sizeof saved), ERR));
    return animator;
}

static void assert_same_pose(const trp_asset *asset, const trp_animator *restored, const trp_animator *played)
{
    trp_pose *pose = make_pose(asset), *expected = make_pose(asset);
    assert_ok(trp_pose_evaluate(pose, restored, 0, ERR));
    assert_ok(trp_pose_evaluate(expected, played, 0, ERR));
    for (uint32_t joint = 0; joint < trp_asset_get_info(asset)->joint_count; joint++) {
        for (int i = 0; i < 12; i++)
            assert_near(trp_pose_model(pose)[joint].m[i / 4][i % 4], trp_pose_model(expected)[joint].m[i / 4][i % 4],
                        0.01);
    }
    trp_pose_destroy(expected);
    trp_pose_destroy(pose);
}

/* Goes on to the middle of the fades, where the ease is over, and destroys both. */
static void check_the_rest(const trp_asset *asset, trp_animator *restored, trp_animator *played, double x, double z)
{
    advance(restored, 0.4375);
    advance(played, 0.4375);
    assert_same_pose(asset, restored, played);

    trp_pose *pose = make_pose(asset);
    assert_ok(trp_pose_evaluate(pose, restored, 0, ERR));
    assert_near(local_of(asset, pose, "arm_l").rotation.z, sin(45 * DEGREE / 2), 0.01);
    assert_near(local_of(asset, pose, "arm_r").rotation.y, sin(45 * DEGREE / 2), 0.01);
    assert_vec3_near(local_of(asset, pose, "hair_mid").translation, 0, 0.25, -0.25, MILLIMETRE);
    assert_vec3_near(local_of(asset, pose, "hair_tip").scale, 2, 2, 2, 0.01);
    assert_near(trp_pose_morphs(pose)[trp_asset_find_morph(asset, "frown")], 0.25, 0.01);
    trp_pose_destroy(pose);

    float speed;
    trp_placement placement;
    assert_ok(trp_animator_get_parameters(restored, HERO, trp_animator_find_parameter(restored, "speed"), &speed, ERR));
    assert_near(speed, 2, 0);
    assert_ok(trp_animator_get_placements(restored, HERO, &placement, ERR));
    assert_vec3_near(placement.position, x, x / 10, z, 5 * MILLIMETRE);
    advance(restored, 0.6);
    assert_int_equal(status_of(restored, GREETING).state, 0);
    trp_animator_destroy(played);
    trp_animator_destroy(restored);
}

TEST(a_plain_snapshot_plays_on)
{
    const trp_asset *asset = *state;
    check_the_rest(asset, restore(asset, 0, FOLDER "snapshot_plain.bin"), play_scene(asset, 0, &STRAIGHT), 10, 21);
}

TEST(a_lockstep_snapshot_plays_on_with_its_ease)
{
    const trp_asset *asset = *state;
    trp_animator *restored = restore(asset, TRP_ANIMATOR_LOCKSTEP, FOLDER "snapshot_lockstep.bin");
    trp_animator *played = play_scene(asset, TRP_ANIMATOR_LOCKSTEP, &CURVE);
    assert_int_equal(status_of(restored, GREETING).transition, 0);
    trp_pose *pose = make_pose(asset);
    assert_ok(trp_pose_evaluate(pose, restored, 0, ERR));
    assert_true(local_of(asset, pose, "arm_l").rotation.z > sin(30 * DEGREE / 2)); /* the clip is at 6 degrees */
    trp_pose_destroy(pose);
    assert_same_pose(asset, restored, played);
    check_the_rest(asset, restored, played, 10 + 2 * (1 - cos(0.5)), 20 + 2 * sin(0.5));
}

/* It was saved into the least room that would do, and so lacks the clips' names. */
TEST(a_short_snapshot_plays_on)
{
    const trp_asset *asset = *state;
    check_the_rest(asset, restore(asset, 0, FOLDER "snapshot_short.bin"), play_scene(asset, 0, &STRAIGHT), 10, 21);
}

int test_snapshots(opener *open)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_snapshot_plays_on),
        cmocka_unit_test(a_lockstep_snapshot_plays_on_with_its_ease),
        cmocka_unit_test(a_short_snapshot_plays_on),
    };
    return cmocka_run_group_tests(tests, open, unload);
}
