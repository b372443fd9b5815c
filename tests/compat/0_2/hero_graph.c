/* The masks, blend spaces, layers and machines of projects/hero.troupe.json. hero.c describes its clips. */
#include "release.h"

enum {
    MOVE,
    AIM,
    SPIN,
    HOLD
};

static trp_vec3 place_now(const trp_asset *asset, const trp_animator *animator, const char *joint)
{
    trp_pose *pose = make_pose(asset);
    assert_ok(trp_pose_evaluate(pose, animator, 0, ERR));
    const trp_vec3 place = place_of(asset, pose, joint);
    trp_pose_destroy(pose);
    return place;
}

/* A mask's weight is how much it lets through of a pose whose scales and morphs are all greater by 1. */
static float weight_in_mask(const trp_asset *asset, const trp_animator *animator, trp_mask mask, const char *name)
{
    trp_pose *pose = make_pose(asset), *source = make_pose(asset);
    const uint32_t morph = trp_asset_find_morph(asset, name);
    if (morph != TRP_NONE)
        assert_ok(trp_pose_set_morph(source, morph, 1, ERR));
    else
        assert_ok(trp_pose_set_local(source, trp_asset_find_joint(asset, name),
                                     &(trp_transform){{0, 0, 0}, {0, 0, 0, 1}, {2, 2, 2}}, ERR));
    assert_ok(
        trp_pose_blend(pose, TRP_DESC(trp_blend_desc, .source = source, .animator = animator, .mask = mask), 1, ERR));
    const float weight = morph != TRP_NONE ? trp_pose_morphs(pose)[morph] : local_of(asset, pose, name).scale.x - 1;
    trp_pose_destroy(source);
    trp_pose_destroy(pose);
    return weight;
}

TEST(masks_have_their_weights)
{
    const struct {
        trp_mask mask;
        const char *name;
        double weight;
    } cases[] = {{1, "hips", 0},   {1, "spine", 1.0 / 3}, {1, "arm_l", 2.0 / 3}, {1, "hand_l", 1},
                 {1, "hand_r", 0}, {1, "thigh_l", 0.5},   {1, "shin_l", 0},      {1, "blink", 1},
                 {1, "frown", 0},  {2, "arm_l", 1},       {2, "smile", 1},       {2, "spine", 0}};
    trp_animator *animator = make_animator(*state, 0);
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_near(weight_in_mask(*state, animator, cases[i].mask, cases[i].name), cases[i].weight, 0.005);
    trp_animator_destroy(animator);
}

TEST(layers_blend_in_their_own_ways)
{
    const trp_asset *asset = *state;
    trp_animator *animator = make_animator(asset, 0);
    assert_int_equal(trp_asset_find_layer(asset, "top"), TOP);
    hold(asset, animator, TOP, "point", 0); /* its mask leaves that arm out */
    assert_vec3_near(place_now(asset, animator, "hand_r"), -0.75, 1.5, 0, MILLIMETRE);
    hold(asset, animator, EXTRA, "point", 0);
    assert_vec3_near(place_now(asset, animator, "hand_r"), -0.25, 1.5, 0.5, MILLIMETRE);
    hold(asset, animator, LEAN, "walk", 0); /* half of the difference from 0.5 m ahead */
    assert_vec3_near(place_now(asset, animator, "hips"), 0, 1, -0.25, MILLIMETRE);
    trp_animator_destroy(animator);
}

TEST(the_gaits_blend_smoothly_and_in_step)
{
    const trp_asset *asset = *state;
    trp_animator *animator = make_animator(asset, 0);
    assert_int_equal(status_of(animator, BODY).clip, trp_asset_find_clip(asset, "walk"));
    set(animator, "speed", 3);
    advance(animator, 0.4);
    assert_true(status_of(animator, BODY).fading);
    advance(animator, 0.35);
    const trp_layer_status status = status_of(animator, BODY);
    assert_true(!status.fading && status.clip == trp_asset_find_clip(asset, "run"));
    assert_near(status.time_s, 0.125 + 0.75, 0.01); /* the cycle began on the first footfall */
    trp_animator_destroy(animator);
}

TEST(the_body_goes_through_its_states)
{
    const trp_asset *asset = *state;
    trp_animator *animator = make_animator(asset, 0);
    const float refused[][2] = {{4, 0}, {6, 0}, {5, 1}};
    for (size_t i = 0; i < COUNT(refused); i++) {
        set(animator, "stance", refused[i][0]);
        set(animator, "tired", refused[i][1]);
        advance(animator, 0.1);
        assert_int_equal(status_of(animator, BODY).state, MOVE);
    }
    set(animator, "tired", 0);
    advance(animator, 0.05);
    trp_layer_status status = status_of(animator, BODY);
    assert_true(status.state == AIM && !status.fading && status.clip == trp_asset_find_clip(asset, "wave_r"));
    advance(animator, 0.1);
    assert_near(status_of(animator, BODY).time_s, 2 * 0.15, 0.02);

    set(animator, "stance", 1);
    advance(animator, 0.1);
    set(animator, "stance", 0);
    advance(animator, 0.3);
    status = status_of(animator, BODY);
    assert_true(status.state == SPIN && status.mode == TRP_PLAY_PING_PONG && status.fading);
    assert_near(status.speed, 2 * 0.25, 1e-6);
    assert_near(status.time_s, 0.3 + 0.4 * 0.5, 0.02);

    advance(animator, 0.5);
    status = status_of(animator, BODY);
    assert_true(status.state == HOLD && status.mode == TRP_PLAY_CLAMP);
    assert_near(status.time_s, 0, 1e-6);
    trp_animator_destroy(animator);
}

TEST(a_greeting_restarts_eases_and_ends)
{
    const trp_asset *asset = *state;
    trp_animator *animator = make_animator(asset, 0);
    set(animator, "greet", 1);
    advance(animator, 2.0 / 3);
    /* In mesh space the forearm, which is not in the mask, stays level. */
    assert_vec3_near(place_now(asset, animator, "hand_l"), 0.625, 1.5 + sqrt(0.75) / 4, 0, 0.01);
    float effort, noise;
    assert_ok(trp_animator_get_curve(animator, 0, "effort", &effort, ERR));
    assert_ok(trp_animator_get_curve(animator, 0, "noise", &noise, ERR));
    assert_near(effort, 4 * 2.0 / 3, 0.05);
    assert_near(noise, 0, 0);

    set(animator, "greet", 1);
    advance(animator, 0.02);
    const trp_layer_status status = status_of(animator, GREETING);
    assert_true(status.time_s < 0.03F && !status.fading);
    assert_near(place_now(asset, animator, "hand_l").y, 1.5 + sqrt(0.75) / 4, 0.03);
    advance(animator, 0.9);
    assert_int_equal(status_of(animator, GREETING).state, 1);
    advance(animator, 0.1);
    assert_int_equal(status_of(animator, GREETING).state, 0);
    trp_animator_destroy(animator);
}

int test_hero_graph(opener *open)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_have_their_weights),
        cmocka_unit_test(layers_blend_in_their_own_ways),
        cmocka_unit_test(the_gaits_blend_smoothly_and_in_step),
        cmocka_unit_test(the_body_goes_through_its_states),
        cmocka_unit_test(a_greeting_restarts_eases_and_ends),
    };
    return cmocka_run_group_tests(tests, open, unload);
}
