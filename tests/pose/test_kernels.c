/* Each vector kernel against the reference, on random rigs, fades, masks and layers. */
#include "pose/pose.h"
#include "pose/scene.h"
#include "support/pose_clip.h"

enum {
    SEEDS = 40,
    CHARACTERS = 13
};

/* Two rotations half a turn apart have no short way between them, so there the least rounding picks another path.
 * Turns of up to 0.7 radians keep a few layers clear of that; test_blending.c takes one mix all the way. */
static scene varied_scene(uint32_t seed)
{
    const random_asset_desc desc = {.joint_count = seed < 17 ? seed + 1 : 0,
                                    .undrawn_count = seed % 3 * 5,
                                    .morph_count = seed % 4 * 5,
                                    .largest_turn = 0.7F,
                                    .scaled = seed % 2,
                                    .uneven_keys = true,
                                    .steps = true};
    return random_scene(seed, &desc, CHARACTERS);
}

static void assert_same_pose(trp_pose *pose, trp_pose *expected)
{
    const trp_asset_info *info = &pose->asset->info;
    for (uint32_t joint = 0; joint < info->joint_count; joint++) {
        const trp_transform a = trp_lanes_transform(pose->locals.joints, joint);
        const trp_transform b = trp_lanes_transform(expected->locals.joints, joint);
        assert_near(trp_quat_dot(a.rotation, a.rotation), 1, 1e-5);
        assert_near(trp_quat_angle(a.rotation, b.rotation), 0, 1e-4);
        assert_near(trp_vec3_distance(a.translation, b.translation), 0, 1e-6);
        assert_near(trp_vec3_distance(a.scale, b.scale), 0, 1e-5);
    }
    for (uint32_t morph = 0; morph < info->morph_count; morph++)
        assert_near(trp_pose_morphs(pose)[morph], trp_pose_morphs(expected)[morph], 1e-5);
    assert_matrices_near(trp_pose_model(pose), trp_pose_model(expected), info->joint_count, 2e-4F);
    assert_matrices_near(trp_pose_palette(pose), trp_pose_palette(expected), info->palette_count, 2e-4F);
}

TEST(poses_agree_with_the_reference)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const scene s = varied_scene(seed);
        trp_pose *expected = new_pose(s.asset, TRP_KERNEL_REFERENCE);
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_SSE2)
        {
            trp_pose *pose = new_pose(s.asset, kernel);
            for (uint32_t character = 0; character < s.count; character++) {
                assert_ok(trp_pose_evaluate(expected, s.animator, character, ERR));
                assert_ok(trp_pose_evaluate(pose, s.animator, character, ERR));
                assert_same_pose(pose, expected);
            }
            trp_pose_destroy(pose);
        }
        trp_pose_destroy(expected);
        destroy_scene(&s);
    }
}

/* The hierarchy by its definition, with no plan. */
static void assert_matrices_follow_locals(trp_pose *pose)
{
    const trp_asset *asset = pose->asset;
    const trp_mat34 *model = trp_pose_model(pose);
    for (uint32_t joint = 0; joint < asset->info.joint_count; joint++) {
        const trp_transform transform = trp_lanes_transform(pose->locals.joints, joint);
        const trp_mat34 local = trp_mat34_from_transform(&transform);
        const uint32_t parent = asset->joints[joint].parent;
        const trp_mat34 expected = parent == TRP_NONE ? local : trp_mat34_mul(&model[parent], &local);
        assert_matrices_near(&model[joint], &expected, 1, 1e-5F);
    }
    for (uint32_t i = 0; i < asset->info.palette_count; i++) {
        const trp_mat34 expected = trp_mat34_mul(&model[asset->bindings[i].joint], &asset->bindings[i].inverse_bind);
        assert_matrices_near(&trp_pose_palette(pose)[i], &expected, 1, 1e-5F);
    }
}

TEST(matrices_follow_the_local_transforms_even_after_a_write)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const scene s = varied_scene(seed);
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            trp_pose *pose = new_pose(s.asset, kernel);
            assert_ok(trp_pose_evaluate(pose, s.animator, 0, ERR));
            assert_matrices_follow_locals(pose);
            const trp_transform written = {{1, 2, 3}, {0.5F, 0.5F, 0.5F, 0.5F}, {2, 0, -1}};
            trp_lanes_set_transform(pose->locals.joints, seed % s.asset->info.joint_count, &written);
            trp_pose_changed(pose);
            assert_matrices_follow_locals(pose);
            trp_pose_destroy(pose);
        }
        destroy_scene(&s);
    }
}

TEST(batches_agree_with_the_reference)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const scene s = varied_scene(seed);
        const size_t joints = s.asset->info.joint_count, bindings = s.asset->info.palette_count;
        trp_pose *expected = new_pose(s.asset, TRP_KERNEL_REFERENCE);
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            trp_mat34 *palettes = batch_matrices(&s, TRP_DESC(trp_batch_desc, .kernel = kernel));
            trp_mat34 *models =
                batch_matrices(&s, TRP_DESC(trp_batch_desc, .kernel = kernel, .matrices = TRP_MATRICES_MODEL));
            for (uint32_t character = 0; character < s.count; character++) {
                assert_ok(trp_pose_evaluate(expected, s.animator, character, ERR));
                assert_matrices_near(&palettes[character * bindings], trp_pose_palette(expected), bindings, 2e-4F);
                assert_matrices_near(&models[character * joints], trp_pose_model(expected), joints, 2e-4F);
            }
            free(palettes);
            free(models);
        }
        trp_pose_destroy(expected);
        destroy_scene(&s);
    }
}

/* A joint that spins needs four fields, and the others swing so that each component gets its turn at being held. */
TEST(keys_far_apart_are_mixed_as_the_reference_does)
{
    enum {
        JOINTS = 9,
        KEYS = 11
    };
    const scene s = random_scene(1, &(random_asset_desc){.joint_count = JOINTS}, 1);
    trp_transform keys[KEYS][JOINTS];
    for (uint32_t i = 0; i < KEYS * JOINTS; i++) {
        const uint32_t key = i / JOINTS, joint = i % JOINTS;
        const float radians = joint == 5 ? 2.44F * (float)key : 0.3F * (float)joint * ((float)(key % 2) - 0.5F);
        const trp_quat middle = {(float)(joint % 4 == 0), (float)(joint % 4 == 1), (float)(joint % 4 == 2),
                                 (float)(joint % 4 == 3)};
        keys[key][joint] = (trp_transform){{(float)key, 0, 0}, .scale = {1, 1, 1}};
        keys[key][joint].rotation = trp_quat_mul(middle, trp_quat_axis_angle((trp_vec3){0.6F, 0, 0.8F}, radians));
    }
    const trp_clip clip = encode_poses(s.asset, &(pose_keys){"spin", 1, KEYS, .joints = keys[0]});
    assert_true(clip.keys.blocks[0].fourth_plane != 0 && clip.keys.segment_count == 3);
    FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
    {
        trp_pose *pose = new_pose(s.asset, kernel);
        for (uint32_t step = 0; step <= 128; step++) {
            const trp_phase phase = step * (TRP_PHASE_END / 128);
            const trp_key_span span = trp_clip_seek(&clip, phase);
            trp_pose_follow(
                pose,
                &(trp_recipe){.layer_count = 1,
                              .layers = {{.weight = 1, .sample_count = 1, .samples = {{&clip, .phase = phase}}}}});
            for (uint32_t joint = 0; joint < JOINTS; joint++) {
                const trp_transform got = trp_lanes_transform(pose->locals.joints, joint);
                const trp_transform wanted =
                    trp_transform_mix(&keys[span.key][joint], &keys[span.key + 1][joint], span.fraction);
                assert_near(trp_quat_angle(got.rotation, wanted.rotation), 0, 1e-5);
                assert_near(got.translation.x, wanted.translation.x, 3e-6);
            }
        }
        trp_pose_destroy(pose);
    }
    destroy_scene(&s);
}

TEST(the_processor_has_the_kernels_that_it_must)
{
    assert_string_equal(trp_kernel_name(TRP_KERNEL_REFERENCE), "reference");
    assert_int_equal(trp_kernel_name(TRP_KERNEL_SSE2) != NULL, TRP_HAS_SSE2);
    assert_int_equal(trp_kernel_name(TRP_KERNEL_NEON) != NULL, TRP_HAS_NEON);
    assert_int_equal(trp_kernel_name(TRP_KERNEL_SIMD128) != NULL, TRP_HAS_SIMD128);
    assert_int_equal(strcmp(trp_kernel_name(TRP_KERNEL_FASTEST), "reference") != 0, TRP_HAS_VECTORS);
    assert_null(trp_kernel_name(99));

    const scene s = random_scene(1, NULL, 1);
    trp_pose *pose = NULL;
    const trp_kernel foreign = TRP_HAS_NEON ? TRP_KERNEL_AVX2 : TRP_KERNEL_NEON;
    assert_fails(trp_pose_create(s.asset, TRP_DESC(trp_pose_desc, .kernel = foreign), &pose, ERR), TRP_ERR_UNSUPPORTED,
                 "cannot run kernel");
    destroy_scene(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_agree_with_the_reference),
        cmocka_unit_test(matrices_follow_the_local_transforms_even_after_a_write),
        cmocka_unit_test(batches_agree_with_the_reference),
        cmocka_unit_test(keys_far_apart_are_mixed_as_the_reference_does),
        cmocka_unit_test(the_processor_has_the_kernels_that_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
