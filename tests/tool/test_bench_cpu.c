#include <jansson.h>

#include "support/test.h"
#include "tool/run_tool.h"

TEST(json_has_a_row_for_each_pipeline_kernel_and_thread_count)
{
    const tool_result run = RUN_TOOL("bench", "cpu", "--count", "40", "--seconds", "0", "--no-levels", "--json");
    expect_run(run, 0, "");
    json_t *root = json_loads(run.output, 0, NULL), *rows = json_object_get(root, "rows");
    assert_int_equal(json_array_size(rows), 8);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *pipeline = "", *kernel = "";
        int characters = 0, threads = 0;
        double ns_per_joint = 0;
        assert_int_equal(json_unpack(json_array_get(rows, i), "{s:s, s:i, s:i, s:s, s:f}", "pipeline", &pipeline,
                                     "characters", &characters, "threads", &threads, "kernel", &kernel, "ns_per_joint",
                                     &ns_per_joint),
                         0);
        assert_string_equal(pipeline, i < 4 ? "simple" : "full");
        assert_int_equal(characters, 40);
        assert_int_equal(threads, 1 + i % 2);
        assert_true(i % 4 < 2 || strcmp(kernel, "reference") == 0);
        assert_true(ns_per_joint > 0);
    }
    assert_in_range(json_integer_value(json_object_get(root, "bytes_per_character")), 1, 512);
    assert_int_equal(json_array_size(json_object_get(root, "skinning")), 2);
    assert_true(json_real_value(json_object_get(root, "hero_us_per_frame")) > 0);
    json_decref(root);
}

TEST(wrong_calls_say_what_is_wrong)
{
    expect_run(RUN_TOOL("bench"), 2, "what to time");
    expect_run(RUN_TOOL("bench", "cpu", "--threads", "1"), 2, "--threads");
    expect_run(RUN_TOOL("bench", "cpu", "missing.glb"), 1, "missing.glb");
    expect_run(RUN_TOOL("bench", "cpu", "--no-levels", "--mask", "tail"), 1, "no joint 'tail'");
    expect_run(RUN_TOOL("bench", "cpu", "--no-levels", "--layer", "dance"), 1, "dance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_a_row_for_each_pipeline_kernel_and_thread_count),
        cmocka_unit_test(wrong_calls_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
