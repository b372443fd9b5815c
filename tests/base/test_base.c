#include <stdio.h>

#include "base/desc.h"
#include "base/file.h"
#include "base/utf8.h"
#include "support/counting_allocator.h"
#include "support/random.h"
#include "support/test.h"

TEST(messages_stay_text)
{
    trp_error err;
    trp_error_set(&err, TRP_ERR_CORRUPT, 7, "joint '%s'", "\x1B[2J\xFF\xC2\x9B\xED\x8C\x94\n");
    trp_error_prefix(&err, "%s", "hero.fbx");
    assert_string_equal(err.message, "hero.fbx: joint '?[2J???\xED\x8C\x94?'");
    assert_int_equal(err.byte_offset, 7);

    for (int before = 496; before < 499; before++) {
        trp_error_set(&err, TRP_ERR_CORRUPT, 0, "%0*d\xF0\x9F\x8E\xAD", before, 0);
        assert_int_equal(strlen(err.message), before);
    }
}

TEST(utf8_refuses_overlong_surrogate_and_cut_sequences)
{
    assert_true(trp_utf8_is_valid("a\xC3\xA9\xF0\x9F\x8E\xAD", 7));
    assert_false(trp_utf8_is_valid("\xC0\xAF", 2));
    assert_false(trp_utf8_is_valid("\xED\xA0\x80", 3));
    assert_false(trp_utf8_is_valid("\xF0\x9F\x8E", 3));
}

TEST(descriptors_of_any_age_are_understood)
{
    uint32_t ours[3];
    const uint32_t older[] = {8, 5, 99};
    assert_ok(trp_desc_copy(ours, sizeof ours, older, "desc", ERR));
    assert_int_equal(ours[1], 5);
    assert_int_equal(ours[2], 0);

    uint32_t newer[] = {16, 5, 6, 0};
    assert_ok(trp_desc_copy(ours, sizeof ours, newer, "desc", ERR));
    newer[3] = 1;
    assert_fails(trp_desc_copy(ours, sizeof ours, newer, "desc", ERR), TRP_ERR_UNSUPPORTED, "newer Troupe");
    newer[0] = 0;
    assert_fails(trp_desc_copy(ours, sizeof ours, newer, "desc", ERR), TRP_ERR_ARGUMENT, "struct_size");
}

static trp_status fill_a_list(const trp_allocator *allocator, void *context, trp_error *err)
{
    (void)context;
    trp_arena arena = trp_arena_make(allocator);
    TRP_LIST(uint32_t) list = {0};
    uint32_t *item = NULL;
    for (uint32_t i = 0; i < 20000 && (item = TRP_PUSH(&arena, &list)) != NULL; i++)
        *item = i;
    for (uint32_t i = 0; i < list.count; i++)
        assert_int_equal(list.items[i], i);
    trp_arena_free(&arena);
    return item ? TRP_OK : TRP_FAIL_MEMORY(err);
}

TEST(lists_grow_and_survive_exhaustion)
{
    fail_each_allocation(fill_a_list, NULL);
    assert_null(trp_alloc(NULL, SIZE_MAX / 2, 4));
}

TEST(decomposing_restores_the_matrix_with_mirrors_and_zero_scales)
{
    rng r = {1};
    for (uint32_t round = 0; round < 2000; round++) {
        trp_transform t = {random_vec3(&r, -5, 5), random_rotation(&r), random_vec3(&r, -2, 2)};
        t.scale =
            trp_vec3_mul(t.scale, (trp_vec3){(float)(round & 1), (float)(round >> 1 & 1), (float)(round >> 2 & 1)});
        const trp_mat34 matrix = trp_mat34_from_transform(&t);
        const trp_transform parts = trp_mat34_decompose(&matrix);
        const trp_mat34 again = trp_mat34_from_transform(&parts);
        for (uint32_t column = 0; column < 4; column++)
            assert_near(trp_vec3_distance(trp_mat34_column(&again, column), trp_mat34_column(&matrix, column)), 0,
                        1e-5);
    }
}

TEST(slerp_turns_evenly_and_the_short_way)
{
    const trp_quat far_side = trp_quat_scale(trp_quat_axis_angle((trp_vec3){0, 1, 0}, 2), -1);
    assert_near(trp_quat_angle(trp_quat_slerp(TRP_QUAT_IDENTITY, far_side, 0.25F), TRP_QUAT_IDENTITY), 0.5, 1e-6);
    for (uint32_t degrees = 0; degrees < 180; degrees++) {
        const double half = degrees * TRP_PI / 360;
        for (uint32_t tenths = 0; tenths <= 10; tenths++) {
            const trp_quat end = {(float)sin(half), 0, 0, (float)cos(half)};
            const trp_quat between = trp_quat_slerp(TRP_QUAT_IDENTITY, end, (float)tenths / 10);
            assert_near(atan2((double)between.x, (double)between.w), half * tenths / 10, 1e-6);
        }
    }
}

TEST(files_are_replaced_whole_and_read_within_the_limit)
{
    const char *path = "base_\xED\x8C\x94.bin";
    assert_ok(trp_file_write(path, (trp_bytes){(const uint8_t *)"longer", 6}, ERR));
    assert_ok(trp_file_write(path, (trp_bytes){(const uint8_t *)"new", 3}, ERR));

    trp_arena arena = trp_arena_make(NULL);
    trp_bytes bytes = {0};
    assert_ok(trp_file_read(path, NULL, 3, &arena, &bytes, ERR));
    assert_int_equal(bytes.size, 3);
    assert_memory_equal(bytes.data, "new", 3);
    assert_fails(trp_file_read(path, NULL, 2, &arena, &bytes, ERR), TRP_ERR_LIMIT, "max_file_bytes");
    assert_fails(trp_file_read(".", NULL, 99, &arena, &bytes, ERR), TRP_ERR_IO, "cannot open");
    assert_fails(trp_file_write("no/such/folder", bytes, ERR), TRP_ERR_IO, "cannot write");
    trp_arena_free(&arena);
}

TEST(long_paths_keep_their_file_names_and_the_cause)
{
    trp_error err;
    trp_error_set(&err, TRP_ERR_CORRUPT, 0, "%0200d is the cause", 0);
    trp_error_prefix(&err, "%0900d/walk.fbx", 0);
    trp_error_prefix(&err, "%0900d/hero.fbx", 0);
    assert_non_null(strstr(err.message, "0/hero.fbx: ...0"));
    assert_non_null(strstr(err.message, "0/walk.fbx: 0"));
    assert_non_null(strstr(err.message, "0 is the cause"));
}

TEST(results_of_any_age_are_filled_in)
{
    const uint32_t ours[] = {12, 5, 6};
    uint32_t older[] = {8, 99, 99}, newer[] = {16, 99, 99, 99, 99};
    trp_result_fill(older, ours, sizeof ours);
    trp_result_fill(newer, ours, sizeof ours);
    assert_memory_equal(older, ((uint32_t[]){8, 5, 99}), sizeof older);
    assert_memory_equal(newer, ((uint32_t[]){16, 5, 6, 0, 99}), sizeof newer);
    assert_ok(trp_result_check(older, "result", ERR));
    assert_fails(trp_result_check(&(uint32_t){8000}, "result", ERR), TRP_ERR_ARGUMENT, "struct_size");
    assert_fails(trp_result_check(NULL, "result", ERR), TRP_ERR_ARGUMENT, "NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_stay_text),
        cmocka_unit_test(utf8_refuses_overlong_surrogate_and_cut_sequences),
        cmocka_unit_test(descriptors_of_any_age_are_understood),
        cmocka_unit_test(lists_grow_and_survive_exhaustion),
        cmocka_unit_test(decomposing_restores_the_matrix_with_mirrors_and_zero_scales),
        cmocka_unit_test(slerp_turns_evenly_and_the_short_way),
        cmocka_unit_test(files_are_replaced_whole_and_read_within_the_limit),
        cmocka_unit_test(long_paths_keep_their_file_names_and_the_cause),
        cmocka_unit_test(results_of_any_age_are_filled_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
