/* Modifiers do what the calls on a pose do, on every kernel and in batches, and are kept like the rest of playback. */
#include <troupe/troupe.h>

#include "pose/scene.h"
#include "support/random_modifiers.h"

enum {
    JOINTS = 14,
    MORPHS = 3,
    CHARACTERS = 19,
    SNAPSHOT_BYTES = 8192
};

static const trp_vec3 ORIGIN = {0, 0, 0};

static scene plain_scene(uint64_t seed, uint32_t count)
{
    return random_scene(
        seed,
        &(random_asset_desc){.joint_count = JOINTS - 2, .undrawn_count = 2, .morph_count = MORPHS, .scaled = seed % 2},
        count);
}

static void advance(const scene *s, double seconds)
{
    assert_ok(trp_animator_advance(s->animator, trp_ticks_from_seconds(seconds), ERR));
}

/* Leaves fades and eases under way. */
static void stir(rng *r, const scene *s)
{
    for (uint32_t round = 0; round < 3; round++) {
        set_random_modifiers(r, s->animator, ORIGIN);
        for (uint32_t character = 0; character < s->count; character += 2)
            random_inertial_cut(r, &(random_playback){s->asset, s->animator, .layer_count = 3}, character);
        advance(s, random_between(r, 0.01F, 0.1F));
    }
}

static trp_modifier add(const scene *s, const trp_modifier_desc *desc)
{
    trp_modifier modifier = 0;
    assert_ok(trp_animator_add_modifier(s->animator, desc, &modifier, ERR));
    return modifier;
}

static void set(const scene *s, trp_modifier modifier, const void *value, float weight, float fade_s)
{
    assert_ok(trp_animator_modify(s->animator, (trp_characters){.count = 1},
                                  TRP_DESC(trp_modify_desc, .modifier = modifier, .values = value, .fade_s = fade_s),
                                  weight, ERR));
}

TEST(modifiers_equal_the_calls_on_a_pose)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        const scene s = plain_scene(seed, 1);
        rng r = {seed};
        trp_pose *expected = new_pose(s.asset, TRP_KERNEL_REFERENCE), *actual = new_pose(s.asset, TRP_KERNEL_REFERENCE);
        assert_ok(trp_pose_evaluate(expected, s.animator, 0, ERR));

        const uint32_t head = JOINTS - 3, turret = random_below(&r, JOINTS);
        const trp_transform local = {random_vec3(&r, -1, 1), random_rotation(&r), random_vec3(&r, 0.5F, 2)};
        const trp_vec3 target = random_vec3(&r, 5, 9);
        const trp_aim_link links[] = {{s.asset->joints[head].parent, 1}, {head, 2}};
        const trp_aim_desc aim = {sizeof aim,    head, links, &target, .link_count = links[0].joint != TRP_NONE ? 2 : 0,
                                  .max_angle = 1};
        const float smile = 0.7F;
        set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_ROTATION, .joint = turret)), &local.rotation,
            1, 0);
        set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_TRANSLATION, .joint = turret)),
            &local.translation, 1, 0);
        set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_SCALE, .joint = turret)), &local.scale, 1, 0);
        set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_AIM, .aim = &aim)), &target, 0.6F, 0);
        set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH, .morph = 1)), &smile, 1, 0);

        assert_ok(trp_pose_set_local(expected, turret, &local, ERR));
        assert_ok(trp_pose_aim(expected, &aim, 0.6F, ERR));
        assert_ok(trp_pose_set_morph(expected, 1, smile, ERR));
        assert_ok(trp_pose_evaluate(actual, s.animator, 0, ERR));
        assert_matrices_near(trp_pose_model(actual), trp_pose_model(expected), JOINTS, 2e-5F);
        assert_memory_equal(trp_pose_morphs(actual), trp_pose_morphs(expected), MORPHS * sizeof(float));
        trp_pose_destroy(actual);
        trp_pose_destroy(expected);
        destroy_scene(&s);
    }
}

TEST(every_kernels_batch_agrees_with_the_reference)
{
    for (uint64_t seed = 1; seed <= 16; seed++) {
        const scene s = plain_scene(seed, CHARACTERS);
        rng r = {seed};
        add_random_modifiers(&r, s.asset, s.animator);
        if (seed > 10)
            add_random_feet(&r, s.asset, s.animator);
        stir(&r, &s);
        trp_pose *pose = new_pose(s.asset, TRP_KERNEL_REFERENCE);
        const uint32_t each = s.asset->info.palette_count;
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            trp_mat34 *palettes = batch_matrices(&s, TRP_DESC(trp_batch_desc, .kernel = kernel));
            for (uint32_t character = 0; character < CHARACTERS; character++) {
                assert_ok(trp_pose_evaluate(pose, s.animator, character, ERR));
                assert_matrices_near(palettes + (size_t)character * each, trp_pose_palette(pose), each,
                                     kernel == TRP_KERNEL_REFERENCE ? 1e-5F : 3e-3F);
            }
            free(palettes);
        }
        trp_pose_destroy(pose);
        destroy_scene(&s);
    }
}

static float morph_of(const scene *s, uint32_t character)
{
    trp_pose *pose = new_pose(s->asset, TRP_KERNEL_FASTEST);
    assert_ok(trp_pose_evaluate(pose, s->animator, character, ERR));
    const float weight = trp_pose_morphs(pose)[0];
    trp_pose_destroy(pose);
    return weight;
}

TEST(values_and_weights_fade_evenly_wait_while_inactive_and_go_with_the_character)
{
    scene s = {.asset = random_asset(&(rng){1}, &(random_asset_desc){.morph_count = 1})};
    assert_ok(trp_animator_create(s.asset, TRP_DESC(trp_animator_desc, .character_count = 1), &s.animator, ERR));
    const float rest = morph_of(&s, 0), two = 2, four = 4;
    const trp_modifier smile = add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH));
    set(&s, smile, &two, 1, 1);
    for (uint32_t frame = 0; frame < 10; frame++) {
        assert_near(morph_of(&s, 0), trp_lerp(rest, 2, (float)frame / 10), 1e-5);
        set(&s, smile, &two, 1, 1); /* saying it again puts nothing off */
        advance(&s, 0.1);
    }
    set(&s, smile, &four, 1, 1);
    advance(&s, 0.25);
    assert_ok(trp_animator_set_active(s.animator, 0, false, ERR));
    advance(&s, 9);
    assert_near(morph_of(&s, 0), 2.5, 1e-5);
    assert_ok(trp_animator_set_active(s.animator, 0, true, ERR));
    advance(&s, 0.25);
    assert_near(morph_of(&s, 0), 3, 1e-5);

    uint32_t added = 0;
    for (uint32_t i = 0; i < 100; i++)
        assert_ok(trp_animator_add(s.animator, &added, ERR));
    assert_near(morph_of(&s, 0), 3, 1e-5);
    assert_near(morph_of(&s, added), rest, 0);
    assert_ok(trp_animator_remove(s.animator, 0, ERR));
    set(&s, smile, &two, 1, 0);
    assert_ok(trp_animator_add(s.animator, &added, ERR));
    assert_near(morph_of(&s, added), rest, 0);
    destroy_scene(&s);
}

TEST(an_aim_that_gives_up_never_snaps_round)
{
    trp_asset *asset = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = 1});
    trp_pose *pose = new_pose(asset, TRP_KERNEL_FASTEST);
    trp_quat last = TRP_QUAT_IDENTITY;
    for (uint32_t step = 0; step < 200; step++) {
        const float angle = (float)step * (float)TRP_PI / 100;
        const trp_vec3 target = {9 * sinf(angle), 0, 9 * cosf(angle)};
        trp_transform local = TRP_TRANSFORM_IDENTITY;
        assert_ok(trp_pose_set_local(pose, 0, &local, ERR));
        assert_ok(
            trp_pose_aim(pose, TRP_DESC(trp_aim_desc, .target = &target, .max_angle = 1, .give_up_angle = 2), 1, ERR));
        assert_ok(trp_pose_get_local(pose, 0, &local, ERR));
        assert_true(trp_quat_angle(last, local.rotation) < 0.04F);
        if (step == 50)
            assert_near(trp_quat_angle(TRP_QUAT_IDENTITY, local.rotation), 1, 1e-4);
        last = local.rotation;
    }
    trp_pose_destroy(pose);
    trp_asset_destroy(asset);
}

/* A pelvis, and two legs 0.4 m apart whose knees are a little bent and whose ankles are 0.1 m up. */
static trp_asset *make_biped(void)
{
    trp_asset *asset = random_asset(&(rng){1}, &(random_asset_desc){.joint_count = 7});
    const trp_vec3 places[] = {{0, 1, 0},    {-0.2F, 0, 0},     {0, -0.45F, 0.1F}, {0, -0.45F, -0.1F},
                               {0.2F, 0, 0}, {0, -0.45F, 0.1F}, {0, -0.45F, -0.1F}};
    for (uint32_t i = 0; i < 7; i++) {
        asset->joints[i].parent = i == 4 ? 0 : i - 1;
        asset->joints[i].rest = (trp_transform){places[i], TRP_QUAT_IDENTITY, {1, 1, 1}};
    }
    assert_ok(trp_asset_finish_joints(asset, ERR));
    return asset;
}

TEST(feet_stand_on_a_slope_as_they_did_on_the_floor)
{
    scene s = {.asset = make_biped()};
    const float heights[] = {-5, 5, -5, 5}; /* 1 in 2, rising along X */
    const uint32_t legs[] = {1, 2, 3, 4, 5, 6};
    const trp_placement placement = {{3, 0, 1}, 0, 2};
    assert_ok(trp_animator_create(s.asset, TRP_DESC(trp_animator_desc, .character_count = 1), &s.animator, ERR));
    assert_ok(trp_animator_set_ground(
        s.animator,
        TRP_DESC(trp_ground_desc, .columns = 2, .rows = 2, .spacing_m = 20, .x = -10, .z = -10, .heights = heights),
        ERR));
    assert_ok(trp_animator_place(s.animator, (trp_characters){.count = 1}, &placement, ERR));
    set(&s, add(&s, TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_FEET, .legs = legs, .leg_count = 2)), NULL, 1, 0);

    trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
    assert_ok(trp_pose_evaluate(pose, s.animator, 0, ERR));
    const trp_mat34 *joints = trp_pose_model(pose);
    assert_vec3_near(trp_mat34_column(&joints[0], 3), 0, 0.9, 0, 1e-5);
    assert_vec3_near(trp_mat34_column(&joints[3], 3), -0.2, 0, 0, 1e-4);
    assert_vec3_near(trp_mat34_column(&joints[6], 3), 0.2, 0.2, 0, 1e-4);
    assert_true(joints[5].m[2][3] > 0.2F); /* the upper leg's knee bends further forward */
    assert_vec3_near(trp_mat34_column(&joints[6], 1), -sqrt(0.2), sqrt(0.8), 0, 1e-4);
    assert_vec3_near(trp_mat34_column(&joints[3], 2), 0, 0, 1, 1e-3);

    trp_modifier refused = 0;
    assert_fails(trp_animator_add_modifier(
                     s.animator,
                     TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_FEET, .legs = &legs[1], .leg_count = 1), &refused,
                     ERR),
                 TRP_ERR_ARGUMENT, "not below");
    trp_pose_destroy(pose);
    destroy_scene(&s);
}

static void assert_same_poses(const scene *a, const scene *b)
{
    const trp_batch_desc *desc = TRP_DESC(trp_batch_desc, .matrices = TRP_MATRICES_MODEL);
    trp_mat34 *first = batch_matrices(a, desc), *second = batch_matrices(b, desc);
    assert_memory_equal(first, second, (size_t)a->count * JOINTS * sizeof *first);
    free(first);
    free(second);
}

TEST(snapshots_carry_modifiers_and_eases_to_another_clock_bit_for_bit)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        const scene from = plain_scene(seed, 4), to = plain_scene(seed, 4);
        add_random_modifiers(&(rng){seed}, from.asset, from.animator);
        add_random_modifiers(&(rng){seed}, to.asset, to.animator);
        stir(&(rng){seed}, &from);
        stir(&(rng){seed + 99}, &to);
        random_inertial_cut(&(rng){seed}, &(random_playback){from.asset, from.animator, .layer_count = 3}, 0);
        assert_ok(trp_animator_set_active(from.animator, 2, false, ERR));
        for (uint32_t character = 0; character < from.count; character++) {
            uint8_t bytes[SNAPSHOT_BYTES];
            assert_ok(trp_animator_save(from.animator, character, bytes, sizeof bytes, ERR));
            assert_ok(
                trp_animator_restore(to.animator, character, bytes, trp_animator_snapshot_size(from.animator), ERR));
        }
        assert_same_poses(&from, &to);
        assert_ok(trp_animator_set_active(from.animator, 2, true, ERR));
        assert_ok(trp_animator_set_active(to.animator, 2, true, ERR));
        stir(&(rng){seed + 1}, &from);
        stir(&(rng){seed + 1}, &to);
        assert_same_poses(&from, &to);
        destroy_scene(&from);
        destroy_scene(&to);
    }
}

TEST(modifiers_and_eases_go_along_to_an_asset_with_its_clips_in_another_order)
{
    const scene stays = plain_scene(3, 4), other = plain_scene(3, 4);
    scene moves = plain_scene(3, 4);
    const trp_clip first = other.asset->clips[0];
    other.asset->clips[0] = other.asset->clips[3];
    other.asset->clips[3] = first;
    const scene *const both[] = {&stays, &moves};
    for (size_t i = 0; i < TRP_COUNT_OF(both); i++) {
        add_random_modifiers(&(rng){3}, both[i]->asset, both[i]->animator);
        stir(&(rng){3}, both[i]);
    }
    for (uint32_t i = 0; i < MORPHS; i++)
        other.asset->morphs[i].name = "other";
    assert_fails(trp_animator_set_asset(moves.animator, other.asset, ERR), TRP_ERR_NOT_FOUND,
                 "modifier 5: the new asset has no morph");
    for (uint32_t i = 0; i < MORPHS; i++)
        other.asset->morphs[i].name = stays.asset->morphs[i].name;
    assert_ok(trp_animator_set_asset(moves.animator, other.asset, ERR));
    trp_asset_destroy(moves.asset);
    moves.asset = other.asset;
    assert_same_poses(&stays, &moves);
    trp_animator_destroy(moves.animator);
    destroy_scene(&other);
    destroy_scene(&stays);
}

TEST(wrong_calls_are_refused)
{
    const scene s = plain_scene(1, 2);
    trp_modifier modifier = 0;
    trp_feed *feed = NULL;
    const trp_modifier_desc *smile = TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_MORPH);
    assert_fails(trp_animator_add_modifier(s.animator, NULL, &modifier, ERR), TRP_ERR_ARGUMENT, "no kind");
    assert_fails(trp_animator_add_modifier(s.animator,
                                           TRP_DESC(trp_modifier_desc, .kind = TRP_MODIFIER_SCALE, .joint = JOINTS),
                                           &modifier, ERR),
                 TRP_ERR_ARGUMENT, "no joint 14");
    assert_ok(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR));
    assert_fails(trp_animator_add_modifier(s.animator, smile, &modifier, ERR), TRP_ERR_UNSUPPORTED, "feed");
    trp_feed_destroy(feed);
    modifier = add(&s, smile);
    assert_fails(trp_feed_create(s.animator, TRP_BUFFER_LAYOUT, &feed, ERR), TRP_ERR_UNSUPPORTED, "modifiers");

    const float before = morph_of(&s, 0), values[] = {5, NAN, 5};
    trp_modify_desc order = {sizeof order, modifier, .values = values};
    trp_characters both = {.count = 2};
    assert_fails(trp_animator_modify(s.animator, both, &order, 1, ERR), TRP_ERR_ARGUMENT, "value 1 is not finite");
    assert_near(morph_of(&s, 0), before, 0);
    order.stride = 2 * sizeof(float);
    assert_fails(trp_animator_modify(s.animator, both, &order, 2, ERR), TRP_ERR_ARGUMENT, "weight");
    assert_ok(trp_animator_modify(s.animator, both, &order, 1, ERR));
    assert_near(morph_of(&s, 1), 5, 0);
    both.first = 1;
    assert_fails(trp_animator_modify(s.animator, both, &order, 1, ERR), TRP_ERR_ARGUMENT, "not 2 characters");

    const scene without = plain_scene(1, 2);
    uint8_t bytes[SNAPSHOT_BYTES];
    assert_ok(trp_animator_save(s.animator, 0, bytes, sizeof bytes, ERR));
    assert_fails(trp_animator_restore(without.animator, 0, bytes, sizeof bytes, ERR), TRP_ERR_ARGUMENT, "modifier 1");
    destroy_scene(&without);
    destroy_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(modifiers_equal_the_calls_on_a_pose),
        cmocka_unit_test(every_kernels_batch_agrees_with_the_reference),
        cmocka_unit_test(values_and_weights_fade_evenly_wait_while_inactive_and_go_with_the_character),
        cmocka_unit_test(an_aim_that_gives_up_never_snaps_round),
        cmocka_unit_test(feet_stand_on_a_slope_as_they_did_on_the_floor),
        cmocka_unit_test(snapshots_carry_modifiers_and_eases_to_another_clock_bit_for_bit),
        cmocka_unit_test(modifiers_and_eases_go_along_to_an_asset_with_its_clips_in_another_order),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
