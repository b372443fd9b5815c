/* What layers mean, on a chain of three joints whose right answers are worked out by hand. Every kernel runs each. */
#include "pose/pose.h"
#include "pose/scene.h"
#include "support/pose_clip.h"

enum {
    HIPS,
    CHEST,
    HEAD,
    JOINTS
};

static const trp_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static trp_quat turn(trp_vec3 axis, double degrees)
{
    return trp_quat_axis_angle(axis, (float)(degrees * TRP_PI / 180));
}

/* Each joint is a metre above its parent, and the head has a morph. */
static int make_chain(void **state)
{
    static trp_joint joints[JOINTS];
    static trp_morph smile = {"smile", HEAD, 0.25F};
    for (uint32_t i = 0; i < JOINTS; i++)
        joints[i] = (trp_joint){"", i - 1, .owner = i, .rest = {Y, TRP_QUAT_IDENTITY, {1, 1, 1}}};
    trp_asset *asset = trp_asset_create(NULL);
    require(asset, "out of memory");
    asset->joints = joints;
    asset->morphs = &smile;
    asset->info = (trp_asset_info){.joint_count = JOINTS, .morph_count = 1};
    assert_ok(trp_asset_finish_joints(asset, ERR));
    *state = asset;
    return 0;
}

static int destroy_chain(void **state)
{
    trp_asset_destroy(*state);
    return 0;
}

typedef struct chain_pose {
    trp_transform joints[JOINTS];
    float smile;
} chain_pose;

static chain_pose turned(trp_quat hips, trp_quat chest)
{
    return (chain_pose){.joints = {{Y, hips, {1, 1, 1}}, {Y, chest, {1, 1, 1}}, {Y, TRP_QUAT_IDENTITY, {1, 1, 1}}}};
}

static trp_clip clip_between(trp_asset *asset, chain_pose first, chain_pose last)
{
    trp_transform joints[2 * JOINTS];
    memcpy(joints, first.joints, sizeof first.joints);
    memcpy(joints + JOINTS, last.joints, sizeof last.joints);
    const float morphs[] = {first.smile, last.smile};
    return encode_poses(asset, &(pose_keys){.duration_s = 1, .key_count = 2, .joints = joints, .morphs = morphs});
}

static trp_clip still(trp_asset *asset, chain_pose pose)
{
    return clip_between(asset, pose, pose);
}

static trp_recipe_layer layer_of(const trp_clip *clip, trp_blend blend, float weight, const float *mask)
{
    return (trp_recipe_layer){mask, weight, blend, 1, {{.clip = clip, .mix = 1}}};
}

static chain_pose follow(const trp_asset *asset, trp_kernel kernel, const trp_recipe *recipe)
{
    trp_pose *pose = new_pose(asset, kernel);
    trp_pose_follow(pose, recipe);
    chain_pose result = {.smile = trp_pose_morphs(pose)[0]};
    const trp_mat34 *model = trp_pose_model(pose);
    for (uint32_t i = 0; i < JOINTS; i++)
        result.joints[i] = trp_lanes_transform(pose->locals.joints, i);
    if (result.joints[HEAD].translation.x == 0) /* limbs keep their length */
        assert_near(trp_vec3_distance(trp_mat34_column(&model[HEAD], 3), trp_mat34_column(&model[CHEST], 3)), 1, 1e-6);
    trp_pose_destroy(pose);
    return result;
}

#define assert_rotation(actual, expected, tolerance) assert_near(trp_quat_angle(actual, expected), 0, tolerance)

TEST(an_empty_recipe_is_the_rest_pose)
{
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const chain_pose pose = follow(*state, kernel, &(trp_recipe){0});
        assert_vec3_near(pose.joints[HEAD].translation, 0, 1, 0, 0);
        assert_rotation(pose.joints[HEAD].rotation, TRP_QUAT_IDENTITY, 0);
        assert_near(pose.smile, 0.25, 0);
    }
}

TEST(a_fade_turns_evenly_and_the_short_way_whatever_the_signs)
{
    for (int degrees = 1; degrees < 360; degrees += 10) {
        const trp_quat start = turn(X, 50), end = trp_quat_mul(start, turn(Z, degrees));
        const trp_clip from = still(*state, turned(start, start));
        const trp_clip to = still(*state, turned(end, trp_quat_scale(end, -1)));
        for (int step = 0; step <= 16; step++) {
            const float t = (float)step / 16;
            const trp_recipe recipe = {1,
                                       {{NULL, 1, TRP_BLEND_OVERRIDE, 2, {{.clip = &from}, {.clip = &to, .mix = t}}}}};
            const trp_quat expected = trp_quat_mul(start, turn(Z, (degrees < 180 ? degrees : degrees - 360.0) * t));
            FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
            {
                const chain_pose pose = follow(*state, kernel, &recipe);
                assert_rotation(pose.joints[HIPS].rotation, expected, 4e-5);
                assert_rotation(pose.joints[CHEST].rotation, expected, 4e-5);
            }
        }
    }
}

TEST(keys_turn_evenly_and_the_short_way_whatever_their_signs)
{
    for (int degrees = 0; degrees <= 90; degrees += 10) {
        const trp_quat end = turn(Z, degrees);
        const trp_clip clip =
            clip_between(*state, turned(TRP_QUAT_IDENTITY, TRP_QUAT_IDENTITY), turned(end, trp_quat_scale(end, -1)));
        trp_recipe recipe = {1, {layer_of(&clip, TRP_BLEND_OVERRIDE, 1, NULL)}};
        for (uint32_t step = 0; step <= 16; step++) {
            recipe.layers[0].samples[0].phase = step * (TRP_PHASE_END / 16);
            FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
            {
                const chain_pose pose = follow(*state, kernel, &recipe);
                assert_rotation(pose.joints[HIPS].rotation, turn(Z, degrees / 16.0 * step), 1e-5);
                assert_rotation(pose.joints[CHEST].rotation, turn(Z, degrees / 16.0 * step), 1e-5);
            }
        }
    }
}

TEST(a_mask_weighs_each_joint_and_its_morphs)
{
    chain_pose smiling = turned(turn(Z, 80), turn(Z, 80));
    smiling.smile = 1.25F;
    const trp_clip below = still(*state, turned(turn(X, 30), TRP_QUAT_IDENTITY)), above = still(*state, smiling);
    const float mask[2 * TRP_GROUP_LANES] = {0, 0.5F, 1, [TRP_GROUP_LANES] = 1}; /* joints, then morphs */
    const trp_recipe recipe = {
        2, {layer_of(&below, TRP_BLEND_OVERRIDE, 1, NULL), layer_of(&above, TRP_BLEND_OVERRIDE, 0.5F, mask)}};
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const chain_pose pose = follow(*state, kernel, &recipe);
        assert_rotation(pose.joints[HIPS].rotation, turn(X, 30), 1e-6);
        assert_rotation(pose.joints[CHEST].rotation, turn(Z, 20), 1e-5);
        assert_near(pose.smile, 0.625, 1e-6);
    }
}

TEST(an_additive_layer_is_base_times_inverse_reference_times_pose)
{
    chain_pose base = turned(turn(X, 90), TRP_QUAT_IDENTITY), from = turned(turn(Y, 90), TRP_QUAT_IDENTITY);
    chain_pose to = turned(trp_quat_mul(turn(Y, 90), turn(Z, 60)), TRP_QUAT_IDENTITY);
    base.joints[HEAD].scale = (trp_vec3){2, 2, 2};
    from.joints[HEAD].scale = (trp_vec3){1, 2, 0};
    to.joints[HEAD] = (trp_transform){{4, 1, 0}, TRP_QUAT_IDENTITY, {3, 1, 5}};
    base.smile = 0.5F, from.smile = 0.2F, to.smile = 0.6F;
    const trp_clip below = still(*state, base), reference = still(*state, from), added = still(*state, to);
    trp_recipe recipe = {
        2, {layer_of(&below, TRP_BLEND_OVERRIDE, 1, NULL), layer_of(&added, TRP_BLEND_ADDITIVE, 0.5F, NULL)}};
    recipe.layers[1].samples[0].reference = &reference;
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const chain_pose pose = follow(*state, kernel, &recipe);
        assert_rotation(pose.joints[HIPS].rotation, trp_quat_mul(turn(X, 90), turn(Z, 30)), 1e-5);
        assert_vec3_near(pose.joints[HEAD].translation, 2, 1, 0, 1e-6);
        assert_vec3_near(pose.joints[HEAD].scale, 4, 1.5, 2, 1e-6);
        assert_near(pose.smile, 0.7, 1e-6);
    }
}

TEST(a_mesh_space_layer_keeps_its_facing_however_the_hips_swing)
{
    const trp_clip run = still(*state, turned(turn(Y, 40), turn(X, 10))),
                   aim = still(*state, turned(turn(Z, 20), turn(X, 70)));
    const float mask[2 * TRP_GROUP_LANES] = {0, 1, 1};
    const trp_recipe recipe = {
        2, {layer_of(&run, TRP_BLEND_OVERRIDE, 1, NULL), layer_of(&aim, TRP_BLEND_MESH_SPACE, 1, mask)}};
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        const chain_pose pose = follow(*state, kernel, &recipe);
        assert_rotation(pose.joints[HIPS].rotation, turn(Y, 40), 1e-6);
        assert_rotation(trp_quat_mul(pose.joints[HIPS].rotation, pose.joints[CHEST].rotation),
                        trp_quat_mul(turn(Z, 20), turn(X, 70)), 1e-5);
        assert_rotation(pose.joints[HEAD].rotation, TRP_QUAT_IDENTITY, 1e-5);
    }
}

/* The vector kernels let rotations shrink as they are mixed, and must not let them vanish. */
TEST(the_fullest_recipe_still_gives_a_rotation)
{
    const trp_clip clips[] = {still(*state, turned(turn(X, 170), turn(Y, 170))),
                              still(*state, turned(turn(Y, 170), turn(Z, 170))),
                              still(*state, turned(turn(Z, 170), turn(X, 170)))};
    trp_recipe recipe = {.layer_count = TRP_MAX_LAYERS};
    for (uint32_t i = 0; i < TRP_MAX_LAYERS; i++) {
        recipe.layers[i] = (trp_recipe_layer){.weight = 0.5F, .sample_count = TRP_MAX_SLOTS};
        for (uint32_t s = 0; s < TRP_MAX_SLOTS; s++)
            recipe.layers[i].samples[s] = (trp_recipe_sample){.clip = &clips[(i + s) % 3], .mix = 0.5F};
    }
    const chain_pose expected = follow(*state, TRP_KERNEL_REFERENCE, &recipe);
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_SSE2)
    assert_rotation(follow(*state, kernel, &recipe).joints[HIPS].rotation, expected.joints[HIPS].rotation, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_recipe_is_the_rest_pose),
        cmocka_unit_test(a_fade_turns_evenly_and_the_short_way_whatever_the_signs),
        cmocka_unit_test(keys_turn_evenly_and_the_short_way_whatever_their_signs),
        cmocka_unit_test(a_mask_weighs_each_joint_and_its_morphs),
        cmocka_unit_test(an_additive_layer_is_base_times_inverse_reference_times_pose),
        cmocka_unit_test(a_mesh_space_layer_keeps_its_facing_however_the_hips_swing),
        cmocka_unit_test(the_fullest_recipe_still_gives_a_rotation),
    };
    return cmocka_run_group_tests(tests, make_chain, destroy_chain);
}
