/* Poses as values: sampled, blended, read and written whole, saved, and played on a layer. */
#include <troupe/troupe.h>

#include "support/random_asset.h"
#include "support/test.h"

enum {
    JOINTS = 21,
    MORPHS = 11
};

typedef struct bench {
    trp_asset *asset;
    trp_animator *animator;
    trp_pose *a, *b, *c;
} bench;

static bench bench_open(uint64_t seed, trp_kernel kernel, bool scaled)
{
    bench made = {
        .asset = random_asset(
            &(rng){seed},
            &(random_asset_desc){.joint_count = JOINTS, .morph_count = MORPHS, .largest_turn = 1, .scaled = scaled})};
    assert_ok(trp_animator_create(made.asset, TRP_DESC(trp_animator_desc, .character_count = 1), &made.animator, ERR));
    trp_pose **const poses[] = {&made.a, &made.b, &made.c};
    for (uint32_t i = 0; i < 3; i++)
        assert_ok(trp_pose_create(made.asset, TRP_DESC(trp_pose_desc, .kernel = kernel), poses[i], ERR));
    return made;
}

static void bench_close(const bench *t)
{
    trp_animator_destroy(t->animator);
    trp_pose_destroy(t->a);
    trp_pose_destroy(t->b);
    trp_pose_destroy(t->c);
    trp_asset_destroy(t->asset);
}

static void assert_alike(trp_pose *a, trp_pose *b, double tolerance)
{
    for (uint32_t i = 0; i < JOINTS * 12; i++)
        assert_near(trp_pose_model(a)[i / 12].m[i % 3][i % 4], trp_pose_model(b)[i / 12].m[i % 3][i % 4], tolerance);
    for (uint32_t i = 0; i < MORPHS; i++)
        assert_near(trp_pose_morphs(a)[i], trp_pose_morphs(b)[i], tolerance);
}

#define PLAY(...) assert_ok(trp_animator_play(t.animator, 0, TRP_DESC(trp_play_desc, __VA_ARGS__), ERR))

TEST(sampling_and_blending_give_what_layers_do)
{
    for (uint32_t i = 0; i < 12; i++) {
        const bench t = bench_open(i, i % 2 ? TRP_KERNEL_REFERENCE : TRP_KERNEL_FASTEST, true);
        const trp_blend blend = i % 3;
        const trp_mask mask = add_random_masks(&(rng){i}, t.asset, t.animator) - 1;
        PLAY(.clip = 0, .start_s = 0.1F, .flags = TRP_PLAY_CUT);
        PLAY(.layer = 1, .clip = 1, .start_s = 0.15F, .flags = TRP_PLAY_CUT);
        assert_ok(trp_animator_set_layer(t.animator, 0,
                                         TRP_DESC(trp_layer_desc, .layer = 1, .mask = mask, .blend = blend), ERR));
        assert_ok(trp_animator_set_weight(t.animator, 0, 1, 0.6F, 0, ERR));

        assert_ok(trp_pose_sample(t.a, 0, 0.1F, ERR));
        assert_ok(trp_pose_sample(t.b, 1, 0.15F, ERR));
        assert_ok(trp_pose_sample(t.c, 1, 0, ERR));
        assert_ok(trp_pose_blend(t.a,
                                 TRP_DESC(trp_blend_desc, .blend = blend, .source = t.b, .reference = t.c,
                                          .animator = t.animator, .mask = mask),
                                 0.6F, ERR));
        assert_ok(trp_pose_evaluate(t.b, t.animator, 0, ERR));
        assert_alike(t.a, t.b, 1e-3);
        assert_ok(trp_pose_blend(t.a, TRP_DESC(trp_blend_desc, .source = t.a), 0.5F, ERR));
        assert_alike(t.a, t.b, 1e-3);
        assert_fails(trp_pose_blend(t.a, TRP_DESC(trp_blend_desc, .source = t.b, .mask = mask), 1, ERR),
                     TRP_ERR_ARGUMENT, "needs the animator");
        bench_close(&t);
    }
}

TEST(a_mask_of_one_morph_leaves_the_others_and_the_joints_alone)
{
    for (uint32_t i = 0; i < 2; i++) {
        const bench t = bench_open(3, i ? TRP_KERNEL_REFERENCE : TRP_KERNEL_FASTEST, false);
        trp_mask blink;
        assert_ok(trp_animator_add_mask(
            t.animator, TRP_DESC(trp_mask_desc, .morphs = (const char *[]){"m9"}, .morph_count = 1), &blink, ERR));
        assert_ok(trp_animator_set_layer(t.animator, 0, TRP_DESC(trp_layer_desc, .mask = blink), ERR));
        uint32_t clip;
        assert_ok(trp_pose_sample(t.b, 0, 0.1, ERR));
        assert_ok(trp_pose_set_morph(t.b, 9, 7, ERR));
        assert_ok(trp_animator_add_pose(t.animator, t.b, &clip, ERR));
        PLAY(.clip = clip, .flags = TRP_PLAY_CUT);
        assert_ok(trp_pose_evaluate(t.a, t.animator, 0, ERR));
        assert_ok(trp_pose_set_morph(t.c, 9, 7, ERR));
        assert_alike(t.a, t.c, 1e-5);
        bench_close(&t);
    }
}

TEST(transforms_go_out_to_the_world_and_back_with_their_velocities)
{
    const bench t = bench_open(4, TRP_KERNEL_FASTEST, false);
    trp_mat34 placement = trp_matrix_from_placement((trp_placement){{1, 2, 3}, 0.5F, 0});
    uint32_t backwards[JOINTS];
    for (uint32_t i = 0; i < JOINTS; i++)
        backwards[i] = JOINTS - 1 - i;
    trp_transforms_desc world = {sizeof world, TRP_IN_MODEL, backwards, &placement, .joint_count = JOINTS};
    trp_transform transforms[JOINTS];
    assert_ok(trp_pose_sample(t.a, 1, 0.1, ERR));
    for (uint32_t i = 0; i < MORPHS; i++)
        assert_ok(trp_pose_set_morph(t.a, i, trp_pose_morphs(t.b)[i], ERR));
    assert_ok(trp_pose_get_transforms(t.a, NULL, transforms, ERR));
    assert_ok(trp_pose_set_transforms(t.c, NULL, transforms, ERR));
    assert_alike(t.a, t.c, 1e-5);
    assert_ok(trp_pose_get_transforms(t.a, &world, transforms, ERR));
    assert_ok(trp_pose_set_transforms(t.b, &world, transforms, ERR));
    assert_alike(t.a, t.b, 1e-4);

    trp_velocity velocities[JOINTS];
    const trp_vec3 before = transforms[5].translation;
    placement = trp_matrix_from_placement((trp_placement){{1, 2.5F, 3}, 0.7F, 0});
    world.velocities = velocities;
    world.step_s = 0.1F;
    assert_ok(trp_pose_get_transforms(t.a, &world, transforms, ERR));
    assert_vec3_near(velocities[5].angular, 0, 2, 0, 1e-3);
    assert_vec3_near(velocities[5].linear, (transforms[5].translation.x - before.x) * 10, 5,
                     (transforms[5].translation.z - before.z) * 10, 1e-3);
    transforms[2].scale.x = NAN;
    assert_fails(trp_pose_set_transforms(t.b, &world, transforms, ERR), TRP_ERR_ARGUMENT, "transforms[2]");

    float columns[16];
    trp_matrix_to_columns(placement, columns);
    assert_true(columns[13] == 2.5F && columns[15] == 1 && columns[3] == 0 && columns[8] == placement.m[0][2]);
    const trp_mat34 again = trp_matrix_from_transform(trp_matrix_to_transform(trp_matrix_from_columns(columns)));
    for (uint32_t i = 0; i < 12; i++)
        assert_near(again.m[i % 3][i % 4], placement.m[i % 3][i % 4], 1e-6);
    bench_close(&t);
}

TEST(a_transition_can_start_from_what_was_shown_with_its_overrides)
{
    for (uint32_t i = 0; i < 2; i++) {
        const bench t = bench_open(5, TRP_KERNEL_FASTEST, false);
        uint32_t held;
        for (uint32_t more = 0; more < 4; more++)
            assert_ok(trp_animator_add_pose(t.animator, t.b, &held, ERR));
        assert_ok(trp_pose_sample(t.a, 0, 0.1, ERR));
        assert_ok(trp_pose_set_local(t.a, 1, &(trp_transform){{0, 1, 0}, {0.6F, 0, 0, 0.8F}, {1, 2, 1}}, ERR));
        assert_ok(trp_pose_blend(t.b, TRP_DESC(trp_blend_desc, .source = t.a), 1, ERR));
        PLAY(.clip = held, .flags = TRP_PLAY_CUT);
        PLAY(.clip = 2, .flags = TRP_PLAY_PAUSED | (i ? TRP_PLAY_INERTIAL : 0));
        uint8_t saved[8192];
        assert_ok(trp_animator_save(t.animator, 0, saved, sizeof saved, ERR));
        assert_ok(trp_animator_advance(t.animator, TRP_TICKS_PER_SECOND, ERR));
        assert_ok(trp_pose_evaluate(t.a, t.animator, 0, ERR));
        assert_ok(trp_pose_sample(t.c, 2, 0, ERR));
        assert_alike(t.a, t.c, 1e-4);
        assert_ok(trp_animator_restore(t.animator, 0, saved, sizeof saved, ERR));
        assert_ok(trp_pose_evaluate(t.a, t.animator, 0, ERR));
        assert_alike(t.a, t.b, 1e-3);

        trp_feed *feed;
        assert_fails(trp_pose_evaluate(t.b, t.animator, 0, ERR), TRP_ERR_ARGUMENT, "this very pose");
        assert_fails(trp_feed_create(t.animator, 1, &feed, ERR), TRP_ERR_UNSUPPORTED, i ? "inertial" : "CPU only");
        assert_fails(trp_animator_set_asset(t.animator, t.asset, ERR), TRP_ERR_UNSUPPORTED, "poses");
        bench_close(&t);
    }
}

TEST(an_animator_with_a_feed_refuses_to_play_a_pose)
{
    const bench t = bench_open(5, TRP_KERNEL_FASTEST, false);
    trp_feed *feed = NULL;
    assert_ok(trp_feed_create(t.animator, 1, &feed, ERR));
    assert_fails(trp_animator_add_pose(t.animator, t.b, &(uint32_t){0}, ERR), TRP_ERR_UNSUPPORTED, "CPU only");
    trp_feed_destroy(feed);
    bench_close(&t);
}

TEST(a_saved_pose_comes_back_and_a_damaged_one_is_refused)
{
    const bench t = bench_open(6, TRP_KERNEL_FASTEST, true);
    uint8_t bytes[8192];
    assert_ok(trp_pose_sample(t.a, 1, 0.1, ERR));
    const size_t size = trp_pose_save(t.a, bytes, sizeof bytes);
    assert_int_equal(size, trp_pose_save(t.b, NULL, 0));
    assert_ok(trp_pose_restore(t.b, bytes, size, ERR));
    assert_alike(t.a, t.b, 0);
    assert_ok(trp_pose_restore(t.c, bytes, sizeof bytes, ERR));
    assert_alike(t.a, t.c, 0);
    assert_fails(trp_pose_restore(t.c, bytes, 3, ERR), TRP_ERR_TRUNCATED, "early");
    bytes[100] ^= 1;
    assert_fails(trp_pose_restore(t.c, bytes, size, ERR), TRP_ERR_CORRUPT, "damaged");
    bench_close(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_and_blending_give_what_layers_do),
        cmocka_unit_test(a_mask_of_one_morph_leaves_the_others_and_the_joints_alone),
        cmocka_unit_test(transforms_go_out_to_the_world_and_back_with_their_velocities),
        cmocka_unit_test(a_transition_can_start_from_what_was_shown_with_its_overrides),
        cmocka_unit_test(an_animator_with_a_feed_refuses_to_play_a_pose),
        cmocka_unit_test(a_saved_pose_comes_back_and_a_damaged_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
