#include "asset/file/troupe_file.h"
#include "asset/posing.h"
#include "support/counting_allocator.h"
#include "support/pose_clip.h"

static float distance_travelled(const trp_asset *asset)
{
    trp_animator *animator = NULL;
    trp_motion motion;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(trp_asset_clip(asset, 0)->duration_s), ERR));
    assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
    trp_animator_destroy(animator);
    return motion.translation.z;
}

TEST(a_body_of_any_size_and_exporter_plays_a_library_at_its_own_size)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        const float scale = seed % 3 == 0 ? 1 : 0.5F + 0.06F * (float)seed;
        trp_asset *library = wardrobe_library(seed), *body = wardrobe_body(seed, scale, seed % 2);
        trp_asset *composed = with_library(body, library);
        assert_same_skin(composed, 0, 0, library, scale);
        assert_near(distance_travelled(composed), 2 * scale, 1e-3);
        assert_ptr_equal(composed->clips[1].keys.segments, library->clips[1].keys.segments);
        assert_int_equal(trp_asset_get_info(composed)->warning_count, 0);
        trp_asset_destroy(composed);
        trp_asset_destroy(body);
        trp_asset_destroy(library);
    }
}

TEST(bones_keep_the_bodys_lengths_and_joints_that_the_library_lacks_stay_at_rest)
{
    trp_asset *library = wardrobe_library(5), *body = wardrobe_body(5, 1, false);
    rng r = {1};
    for (uint32_t i = 0; i < WARDROBE_JOINTS; i++)
        body->joints[i].rest.translation =
            trp_vec3_scale(body->joints[i].rest.translation, random_between(&r, 0.7F, 1.4F));
    body->joints[WARDROBE_JOINTS + 3].name = "tail";
    assert_ok(trp_asset_finish_joints(body, ERR));
    trp_asset *composed = with_library(body, library);
    assert_non_null(strstr(trp_asset_warning(composed, 0), "'j30'"));

    trp_pose *pose = pose_in_a_fade(composed, 0, TRP_KERNEL_FASTEST),
             *original = pose_in_a_fade(library, 0, TRP_KERNEL_FASTEST);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < body->info.joint_count; i++) {
        trp_transform local, in_library;
        assert_ok(trp_pose_get_local(pose, i, &local, ERR));
        assert_ok(trp_pose_get_local(original, i, &in_library, ERR));
        const trp_transform *rest = &body->joints[i].rest;
        assert_near(trp_quat_angle(local.rotation, i == WARDROBE_JOINTS + 3 ? rest->rotation : in_library.rotation), 0,
                    1e-3);
        if (trp_vec3_distance(in_library.translation, library->joints[i].rest.translation) < 1e-6F) {
            assert_near(trp_vec3_distance(local.translation, rest->translation), 0, 1e-5);
            kept++;
        }
    }
    assert_true(kept > 10);
    trp_pose_destroy(pose);
    trp_pose_destroy(original);
    trp_asset_destroy(composed);
    trp_asset_destroy(body);
    trp_asset_destroy(library);
}

TEST(a_still_control_node_does_not_take_the_motion_of_the_bone_that_it_is_named_after)
{
    trp_asset *library = wardrobe_library(5), *body = wardrobe_body(5, 1, false);
    library->info.clip_count = 3;
    const uint32_t control = WARDROBE_JOINTS + 3;
    for (uint32_t i = 0; i < 3; i++) {
        trp_transform keys[2][WARDROBE_JOINTS + 4];
        for (uint32_t k = 0; k < 2 * (WARDROBE_JOINTS + 4); k++)
            keys[k % 2][k / 2] = library->joints[k / 2].rest;
        keys[1][0].translation.x += 1;
        library->clips[i] = encode_poses(library, &(pose_keys){library->clips[i].info.name, 1, 2, .joints = keys[0]});
    }
    library->joints[control].name = body->joints[control].name = "control:j0";
    library->joints[control].parent = body->joints[control].parent = TRP_NONE;
    trp_asset *composed = with_library(body, library);
    trp_pose *pose = pose_in_a_fade(composed, 0, TRP_KERNEL_FASTEST);
    assert_true(trp_pose_model(pose)[0].m[0][3] > body->joints[0].rest.translation.x + 0.3F);
    assert_near(trp_pose_model(pose)[control].m[0][3], body->joints[control].rest.translation.x, 1e-6);
    trp_pose_destroy(pose);
    trp_asset_destroy(composed);
    trp_asset_destroy(body);
    trp_asset_destroy(library);
}

TEST(an_exporters_rounding_in_the_rest_pose_is_no_motion)
{
    trp_asset *library = wardrobe_library(5), *body = wardrobe_body(5, 1, false);
    library->joints[WARDROBE_JOINTS + 3].name = "cape";
    library->joints[WARDROBE_JOINTS + 3].rest.translation = (trp_vec3){2e-21F, 0.25F, 0};
    library->info.clip_count = 1;
    trp_transform keys[2][WARDROBE_JOINTS + 4];
    for (uint32_t k = 0; k < 2 * (WARDROBE_JOINTS + 4); k++)
        keys[k % 2][k / 2] = library->joints[k / 2].rest;
    keys[1][0].translation.x += 1;
    library->clips[0] = encode_poses(library, &(pose_keys){"slide", 1, 2, .joints = keys[0]});
    trp_asset *composed = with_library(body, library);
    assert_int_equal(composed->info.warning_count, 0);
    trp_asset_destroy(composed);
    trp_asset_destroy(body);
    trp_asset_destroy(library);
}

static void assert_refused(trp_asset *body, const char *reason)
{
    trp_asset *composed = NULL, *owned = wardrobe_library(2);
    const trp_asset *library = owned;
    const trp_compose_desc desc = {sizeof desc, .library_count = 1, .libraries = &library};
    assert_fails(trp_asset_compose(body, &desc, &composed, ERR), TRP_ERR_UNSUPPORTED, reason);
    assert_fails(trp_asset_compose(body, &desc, &composed, ERR), TRP_ERR_UNSUPPORTED, "--retarget");
    assert_null(composed);
    trp_asset_destroy(body);
    trp_asset_destroy(owned);
}

TEST(a_rig_that_does_not_fit_is_refused)
{
    trp_asset *body = wardrobe_body(2, 1, false);
    for (uint32_t i = 1; i < body->info.joint_count; i++)
        body->joints[i].name = "other";
    assert_refused(body, "libraries[0]: the body lacks");

    body = wardrobe_body(2, 1, false);
    body->joints[0].name = "pelvis";
    assert_refused(body, "hangs from 'j0'");

    body = wardrobe_body(2, 1, false);
    for (trp_joint *joint = body->joints; joint != body->joints + body->info.joint_count; joint++)
        joint->rest.translation =
            (trp_vec3){joint->rest.translation.y, joint->rest.translation.z, joint->rest.translation.x};
    assert_refused(body, "other axes");
}

TEST(a_composed_asset_takes_one_more_library_and_serves_as_one)
{
    trp_asset *library = wardrobe_library(3), *small = wardrobe_body(3, 0.5F, true),
              *large = wardrobe_body(3, 2, false);
    trp_asset *once = with_library(small, library), *twice = with_library(once, library);
    trp_asset *passed_on = with_library(large, twice);
    assert_int_equal(trp_asset_find_clip(twice, "c1.2"), 5);
    assert_non_null(strstr(trp_asset_warning(twice, 0), "already a clip named 'c0'"));
    assert_same_skin(twice, 0, 0, library, 0.5F);
    assert_same_skin(twice, 4, 0, library, 0.5F);
    assert_same_skin(passed_on, 4, 0, library, 2);
    assert_near(distance_travelled(passed_on), 4, 1e-3);

    assert_ok(trp_asset_add_event(once, 0, "step", 0, ERR));
    assert_null(trp_asset_event(library, 0, 0, NULL));
    trp_asset *const all[] = {passed_on, twice, once, large, small, library};
    for (size_t i = 0; i < TRP_COUNT_OF(all); i++)
        trp_asset_destroy(all[i]);
}

TEST(kernels_agree_under_masks_and_every_blend)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        const outfit pieces = wardrobe_outfit(seed);
        const trp_asset *asset = pieces.composed;
        rng r = {seed};
        trp_animator *animator = NULL;
        trp_pose *fast = NULL, *reference = NULL;
        assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 4, .layer_count = 3),
                                      &animator, ERR));
        assert_ok(trp_pose_create(asset, NULL, &fast, ERR));
        assert_ok(trp_pose_create(asset, TRP_DESC(trp_pose_desc, .kernel = TRP_KERNEL_REFERENCE), &reference, ERR));
        random_calls(&r, &(random_playback){asset, animator, 3, .mask_count = add_random_masks(&r, asset, animator)});
        for (uint32_t character = 0; character < 4; character++) {
            assert_ok(trp_pose_evaluate(fast, animator, character, ERR));
            assert_ok(trp_pose_evaluate(reference, animator, character, ERR));
            for (uint32_t i = 0; i < asset->info.joint_count; i++)
                assert_near(trp_vec3_distance(trp_mat34_column(&trp_pose_model(fast)[i], 3),
                                              trp_mat34_column(&trp_pose_model(reference)[i], 3)),
                            0, 3e-4);
            for (uint32_t i = 0; i < asset->info.morph_count; i++)
                assert_near(trp_pose_morphs(fast)[i], trp_pose_morphs(reference)[i], 1e-5);
        }
        trp_pose_destroy(fast);
        trp_pose_destroy(reference);
        trp_animator_destroy(animator);
        destroy_outfit(&pieces);
    }
}

static trp_status load_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    const trp_bytes *file = context;
    trp_asset *loaded = NULL;
    const trp_status status =
        trp_asset_load_memory(file->data, file->size, TRP_DESC(trp_load_desc, .allocator = allocator), &loaded, err);
    trp_asset_destroy(loaded);
    return status;
}

TEST(a_composed_asset_is_saved_whole)
{
    const outfit pieces = wardrobe_outfit(4);
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes file, again;
    trp_asset *loaded = NULL, *library = wardrobe_library(4);
    assert_ok(trp_asset_encode(pieces.composed, &arena, &file, ERR));
    destroy_outfit(&pieces);
    assert_ok(trp_asset_load_memory(file.data, file.size, NULL, &loaded, ERR));
    assert_same_skin(loaded, 0, 0, library, 1.3F);
    assert_ok(trp_asset_encode(loaded, &arena, &again, ERR));
    assert_int_equal(again.size, file.size);
    assert_memory_equal(again.data, file.data, file.size);
    fail_each_allocation(load_with, &file);
    trp_asset_destroy(loaded);
    trp_asset_destroy(library);
    trp_arena_free(&arena);
}

static trp_status compose_with(const trp_allocator *allocator, void *context, trp_error *err)
{
    trp_asset *composed = NULL;
    const trp_status status = compose_outfit(context, allocator, &composed, err);
    trp_asset_destroy(composed);
    return status;
}

TEST(composing_survives_exhausted_memory)
{
    outfit pieces = wardrobe_outfit(6);
    fail_each_allocation(compose_with, &pieces);
    destroy_outfit(&pieces);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_of_any_size_and_exporter_plays_a_library_at_its_own_size),
        cmocka_unit_test(bones_keep_the_bodys_lengths_and_joints_that_the_library_lacks_stay_at_rest),
        cmocka_unit_test(a_still_control_node_does_not_take_the_motion_of_the_bone_that_it_is_named_after),
        cmocka_unit_test(an_exporters_rounding_in_the_rest_pose_is_no_motion),
        cmocka_unit_test(a_rig_that_does_not_fit_is_refused),
        cmocka_unit_test(a_composed_asset_takes_one_more_library_and_serves_as_one),
        cmocka_unit_test(kernels_agree_under_masks_and_every_blend),
        cmocka_unit_test(a_composed_asset_is_saved_whole),
        cmocka_unit_test(composing_survives_exhausted_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
