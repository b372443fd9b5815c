#include "pose/pose.h"
#include "pose/scene.h"
#include "support/counting_allocator.h"

enum {
    CHARACTERS = 21,
    MORPHS = 11
};

TEST(a_character_gets_the_same_bits_in_any_range)
{
    for (uint32_t seed = 0; seed < 12; seed++) {
        const scene s = random_scene(seed, &(random_asset_desc){.scaled = seed % 2, .undrawn_count = 3}, CHARACTERS);
        const size_t each = s.asset->info.palette_count;
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            const trp_batch_desc desc = {sizeof desc, kernel, .joint_limit = seed % 3 * 10};
            trp_mat34 *whole = batch_matrices(&s, &desc);
            trp_batch *batch = NULL;
            assert_ok(trp_batch_create(s.asset, &desc, &batch, ERR));
            for (uint32_t first = 0, count = 1; first < CHARACTERS; first += count++) {
                trp_mat34 *part = zeroed(count * each, sizeof *part);
                const trp_range_desc range = {sizeof range, first, count, .matrices = part};
                assert_ok(trp_batch_evaluate(batch, s.animator, &range, ERR));
                assert_memory_equal(part, whole + first * each, count * each * sizeof *part);
                free(part);
            }
            trp_batch_destroy(batch);
            free(whole);
        }
        destroy_scene(&s);
    }
}

/* Outputs that start on any float, with guards on both sides. */
static void assert_exact_writes(const scene *s, trp_batch *batch, const trp_mat34 *whole, uint32_t count)
{
    enum {
        GUARD_FLOATS = 16,
        UNTOUCHED = 0xA5
    };
    const size_t bytes = (size_t)count * s->asset->info.joint_count * sizeof *whole;
    const size_t start = (GUARD_FLOATS + count % 8) * sizeof(float), end = start + bytes + GUARD_FLOATS * sizeof(float);
    uint8_t *block = memset(zeroed(end, 1), UNTOUCHED, end);
    void *matrices = block + start;
    assert_ok(
        trp_batch_evaluate(batch, s->animator, TRP_DESC(trp_range_desc, .count = count, .matrices = matrices), ERR));
    assert_memory_equal(matrices, whole, bytes);
    for (size_t i = 0; i < end; i++)
        assert_true(block[i] == UNTOUCHED || (i >= start && i < start + bytes));
    free(block);
}

TEST(any_count_writes_its_own_matrices_and_no_more_on_rigs_of_any_size)
{
    static const uint32_t JOINT_COUNTS[] = {1, 2, 7, 8, 9, 500};
    for (uint32_t i = 0; i < TRP_COUNT_OF(JOINT_COUNTS); i++) {
        const scene s = random_scene(i, &(random_asset_desc){.joint_count = JOINT_COUNTS[i], .largest_turn = 1}, 17);
        trp_batch_desc desc = {sizeof desc, TRP_KERNEL_REFERENCE, TRP_MATRICES_MODEL, .joint_limit = i % 2 * 200};
        trp_mat34 *expected = batch_matrices(&s, &desc);
        FOR_EACH_KERNEL(kernel, TRP_KERNEL_REFERENCE)
        {
            desc.kernel = kernel;
            trp_mat34 *whole = batch_matrices(&s, &desc);
            assert_matrices_near(whole, expected, (size_t)s.count * JOINT_COUNTS[i], 2e-4F);
            trp_batch *batch = NULL;
            assert_ok(trp_batch_create(s.asset, &desc, &batch, ERR));
            for (uint32_t count = 0; count <= s.count; count++)
                assert_exact_writes(&s, batch, whole, count);
            trp_batch_destroy(batch);
            free(whole);
        }
        free(expected);
        destroy_scene(&s);
    }
}

TEST(a_list_picks_characters_and_morphs_come_too)
{
    const scene s = random_scene(5, &(random_asset_desc){.morph_count = MORPHS}, CHARACTERS);
    const uint32_t list[] = {20, 3, 3, 0, 17, 8, 9, 1, 12};
    assert_ok(trp_animator_remove(s.animator, 17, ERR));
    const size_t each = s.asset->info.palette_count;
    trp_mat34 *palettes = zeroed(TRP_COUNT_OF(list) * each, sizeof *palettes);
    float morphs[TRP_COUNT_OF(list) * MORPHS];
    trp_batch *batch = NULL;
    assert_ok(trp_batch_create(s.asset, NULL, &batch, ERR));
    const trp_range_desc range = {sizeof range, .count = TRP_COUNT_OF(list), .characters = list, palettes, morphs};
    assert_ok(trp_batch_evaluate(batch, s.animator, &range, ERR));

    for (size_t i = 0; i < TRP_COUNT_OF(list); i++) {
        trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
        if (list[i] != 17)
            assert_ok(trp_pose_evaluate(pose, s.animator, list[i], ERR));
        assert_matrices_near(palettes + i * each, trp_pose_palette(pose), each, 1e-5F);
        assert_memory_equal(morphs + i * MORPHS, trp_pose_morphs(pose), sizeof(float[MORPHS]));
        trp_pose_destroy(pose);
    }
    trp_batch_destroy(batch);
    free(palettes);
    destroy_scene(&s);
}

static void rest_unplanned_joints(const trp_plan *plan, trp_pose *pose)
{
    for (uint32_t joint = 0, step = 0; joint < pose->asset->info.joint_count; joint++) {
        if (step < plan->step_count && plan->steps[step].joint == joint)
            step++;
        else
            trp_lanes_set_transform(pose->locals.joints, joint, &pose->asset->joints[joint].rest);
    }
    trp_pose_changed(pose);
}

TEST(joints_past_the_limit_follow_their_parents_at_rest)
{
    const scene s = random_scene(8, &(random_asset_desc){.joint_count = 50, .scaled = true}, 9);
    const size_t each = s.asset->info.palette_count;
    trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
    for (uint32_t limit = 1; limit < 60; limit += 6) {
        trp_plan plan;
        assert_true(trp_plan_make(s.asset, TRP_MATRICES_PALETTE, limit, &s.asset->arena, &plan));
        assert_int_equal(plan.step_count, TRP_MIN(limit + 1, 50));
        trp_mat34 *palettes = batch_matrices(&s, TRP_DESC(trp_batch_desc, .joint_limit = limit));
        for (uint32_t character = 0; character < s.count; character++) {
            assert_ok(trp_pose_evaluate(pose, s.animator, character, ERR));
            rest_unplanned_joints(&plan, pose);
            assert_matrices_near(palettes + character * each, trp_pose_palette(pose), each, 2e-5F);
        }
        free(palettes);
    }
    trp_pose_destroy(pose);
    destroy_scene(&s);
}

TEST(a_limit_keeps_the_joints_that_swing_the_most)
{
    /* A root with a short finger, a long leg and its foot, and a prop that has no child but a long mesh. */
    const uint32_t parents[] = {TRP_NONE, 0, 1, 0, 3, 0};
    const float lengths[] = {0, 1, 0.05F, 0.1F, 0.8F, 0};
    trp_joint joints[TRP_COUNT_OF(parents)];
    trp_binding bindings[TRP_COUNT_OF(parents)];
    for (uint32_t i = 0; i < TRP_COUNT_OF(parents); i++) {
        joints[i] = (trp_joint){"", parents[i], .owner = i, .rest = {{lengths[i], 0, 0}, TRP_QUAT_IDENTITY, {1, 1, 1}}};
        bindings[i] = (trp_binding){TRP_MAT34_IDENTITY, i};
    }
    trp_mesh prop = {.vertex_count = 1,
                     .influence_sets = 1,
                     .positions = &(trp_vec3){0, 0.5F, 0},
                     .influences = &(trp_influences){{5}, {1}}};
    trp_asset asset = {trp_arena_make(NULL),
                       {.joint_count = 6, .palette_count = 6, .mesh_count = 1},
                       joints,
                       .bindings = bindings,
                       .meshes = &prop};
    assert_ok(trp_asset_finish_joints(&asset, ERR));
    trp_plan plan;
    assert_true(trp_plan_make(&asset, TRP_MATRICES_PALETTE, 2, &asset.arena, &plan));
    assert_int_equal(plan.step_count, 3);
    assert_int_equal(plan.steps[1].joint, 3);
    assert_int_equal(plan.steps[2].joint, 5);
    trp_arena_free(&asset.arena);
}

TEST(joints_that_nothing_uses_are_not_posed)
{
    const scene s = random_scene(2, &(random_asset_desc){.joint_count = 16, .undrawn_count = 40}, 1);
    trp_plan plan;
    assert_true(trp_plan_make(s.asset, TRP_MATRICES_PALETTE, 0, &s.asset->arena, &plan));
    assert_int_equal(plan.step_count, 16);
    assert_int_equal(plan.group_count, 2);
    destroy_scene(&s);
}

TEST(no_frame_allocates)
{
    allocation_counts counts = {0};
    const trp_allocator allocator = counting_allocator(&counts);
    const scene s = random_scene(3, &(random_asset_desc){.morph_count = 2, .allocator = &allocator}, CHARACTERS);
    trp_pose *pose = NULL;
    trp_batch *batch = NULL;
    assert_ok(trp_pose_create(s.asset, TRP_DESC(trp_pose_desc, .allocator = &allocator), &pose, ERR));
    assert_ok(trp_batch_create(s.asset, TRP_DESC(trp_batch_desc, .allocator = &allocator), &batch, ERR));
    trp_mat34 *palettes = zeroed(CHARACTERS * s.asset->info.palette_count, sizeof *palettes);
    trp_vec3 *positions = zeroed(s.asset->meshes[0].vertex_count, sizeof *positions);

    const uint64_t calls_before = counts.calls;
    rng r = {3};
    for (uint32_t frame = 0; frame < 20; frame++) {
        random_calls(&r, &(random_playback){s.asset, s.animator, .layer_count = 3, .mask_count = 2});
        assert_ok(trp_batch_evaluate(batch, s.animator,
                                     TRP_DESC(trp_range_desc, .count = CHARACTERS, .matrices = palettes), ERR));
        assert_ok(trp_pose_evaluate(pose, s.animator, frame, ERR));
        assert_ok(
            trp_skin(s.asset, TRP_DESC(trp_skin_desc, .palette = trp_pose_palette(pose), .positions = positions), ERR));
    }
    assert_int_equal(counts.calls, calls_before);
    free(palettes);
    free(positions);
    trp_pose_destroy(pose);
    trp_batch_destroy(batch);
    destroy_scene(&s);
    assert_int_equal(counts.live_blocks, 0);
}

static trp_status create_both(const trp_allocator *allocator, void *asset, trp_error *err)
{
    trp_pose *pose = NULL;
    trp_batch *batch = NULL;
    trp_status status = trp_pose_create(asset, TRP_DESC(trp_pose_desc, .allocator = allocator), &pose, err);
    if (status == TRP_OK)
        status =
            trp_batch_create(asset, TRP_DESC(trp_batch_desc, .joint_limit = 9, .allocator = allocator), &batch, err);
    trp_pose_destroy(pose);
    trp_batch_destroy(batch);
    return status;
}

TEST(running_out_of_memory_leaks_nothing)
{
    const scene s = random_scene(4, &(random_asset_desc){.joint_count = 700, .clip_count = 1}, 1);
    fail_each_allocation(create_both, s.asset);
    destroy_scene(&s);
}

TEST(wrong_calls_are_refused)
{
    const scene s = random_scene(1, NULL, 3), other = random_scene(2, NULL, 3);
    trp_batch *batch = NULL;
    trp_mat34 out[1];
    assert_fails(trp_batch_create(s.asset, TRP_DESC(trp_batch_desc, .matrices = 2), &batch, ERR), TRP_ERR_ARGUMENT,
                 "matrices");
    assert_fails(trp_batch_create(s.asset, TRP_DESC(trp_batch_desc, .scheduler = &(trp_scheduler){0}), &batch, ERR),
                 TRP_ERR_ARGUMENT, "scheduler");
    assert_ok(trp_batch_create(s.asset, NULL, &batch, ERR));
    const struct {
        trp_range_desc range;
        const char *message;
    } cases[] = {
        {{sizeof(trp_range_desc), .count = 1}, "somewhere"},
        {{sizeof(trp_range_desc), 1, 3, .matrices = out}, "no character 3"},
        {{sizeof(trp_range_desc), UINT32_MAX, 2, .matrices = out}, "no character 4294967296"},
        {{sizeof(trp_range_desc), 0, 2, .characters = (const uint32_t[]){7, 0}, out}, "no character 7"},
        {{sizeof(trp_range_desc), 1, 1, .characters = (const uint32_t[]){0}, out}, "not both"},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++)
        assert_fails(trp_batch_evaluate(batch, s.animator, &cases[i].range, ERR), TRP_ERR_ARGUMENT, cases[i].message);
    assert_fails(trp_batch_evaluate(batch, other.animator, &cases[1].range, ERR), TRP_ERR_ARGUMENT, "different asset");
    assert_ok(trp_batch_evaluate(batch, s.animator, TRP_DESC(trp_range_desc, .count = 0), ERR));

    trp_pose *pose = new_pose(s.asset, TRP_KERNEL_FASTEST);
    assert_fails(trp_pose_evaluate(pose, s.animator, 3, ERR), TRP_ERR_ARGUMENT, "no character 3");
    assert_fails(trp_pose_evaluate(pose, other.animator, 0, ERR), TRP_ERR_ARGUMENT, "different asset");
    trp_pose_destroy(pose);
    trp_batch_destroy(batch);
    destroy_scene(&s);
    destroy_scene(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_gets_the_same_bits_in_any_range),
        cmocka_unit_test(any_count_writes_its_own_matrices_and_no_more_on_rigs_of_any_size),
        cmocka_unit_test(a_list_picks_characters_and_morphs_come_too),
        cmocka_unit_test(joints_past_the_limit_follow_their_parents_at_rest),
        cmocka_unit_test(a_limit_keeps_the_joints_that_swing_the_most),
        cmocka_unit_test(joints_that_nothing_uses_are_not_posed),
        cmocka_unit_test(no_frame_allocates),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
