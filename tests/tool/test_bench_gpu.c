#include <jansson.h>

#include "output/timing.h"
#include "run_tool.h"
#include "support/test.h"

static double number(const json_t *row, const char *name)
{
    require(json_is_number(json_object_get(row, name)), "the row has no %s", name);
    return json_number_value(json_object_get(row, name));
}

TEST(json_has_both_views_with_their_baselines_and_picture_checks)
{
    const tool_result run = RUN_TOOL("bench", "gpu", "--count", "100", "--size", "128x72", "--seconds", "0",
                                     "--compare", "--gbuffer", "--json");
    expect_run(run, 0, "");
    json_t *root = json_loads(run.output, 0, NULL), *rows = json_object_get(root, "rows");
    assert_int_equal(json_array_size(rows), 2);
    for (size_t i = 0; i < 2; i++) {
        const json_t *row = json_array_get(rows, i);
        assert_string_equal(json_string_value(json_object_get(row, "view")), i == 0 ? "corner" : "above");
        assert_in_range(number(row, "visible"), i == 0 ? 80 : 100, 100);
        assert_in_range(number(row, "uploaded_bytes"), 1, 200); /* one character's change of clip */
        assert_true(number(row, "median_ms") > 0 && number(row, "percentile_99_ms") > 0);
        assert_true(number(row, "bone_texture_culled_ms") > 0 && number(row, "raster_difference") < 0.01);
        assert_true(number(row, "gbuffer_ms") > 0 && number(row, "gbuffer_ratio") > 0);
        assert_int_equal(json_array_size(json_object_get(row, "passes")), 7);
    }
    json_decref(root);
}

TEST(the_99th_percentile_leaves_out_one_frame_in_a_hundred)
{
    double times[200];
    for (size_t i = 0; i < 200; i++)
        times[i] = (double)(i * 77 % 200 + 1);
    assert_near(percentile(times, 200, 99), 198, 0);
    assert_near(median(times, 200), 100, 0);
    assert_near(percentile(times, 50, 99), 50, 0);
    assert_near(median(times, 3), 2, 0);
}

TEST(wrong_calls_say_what_is_wrong)
{
    expect_run(RUN_TOOL("bench", "gpu", "--raster", "rays"), 2, "--raster");
    expect_run(RUN_TOOL("bench", "gpu", "--count", "0"), 2, "--count");
    expect_run(RUN_TOOL("bench", "gpu", "missing.glb"), 1, "missing.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_both_views_with_their_baselines_and_picture_checks),
        cmocka_unit_test(the_99th_percentile_leaves_out_one_frame_in_a_hundred),
        cmocka_unit_test(wrong_calls_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
