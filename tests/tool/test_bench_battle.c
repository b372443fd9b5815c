#include <jansson.h>

#include "run_tool.h"
#include "support/test.h"

/* The caller releases *root. */
static const json_t *only_row(tool_result run, json_t **root)
{
    expect_run(run, 0, "");
    *root = json_loads(run.output, 0, NULL);
    assert_int_equal(json_array_size(json_object_get(*root, "rows")), 1);
    return json_array_get(json_object_get(*root, "rows"), 0);
}

static double number(const json_t *row, const char *name)
{
    require(json_is_number(json_object_get(row, name)), "the row has no %s", name);
    return json_number_value(json_object_get(row, name));
}

/* Those who do not attack take from 2 to 2.9 steps a second, and 0.25% begin an attack in each frame. */
TEST(every_soldier_is_heard_with_no_gpu_and_the_same_on_any_number_of_threads)
{
    double events[2];
    for (size_t i = 0; i < 2; i++) {
        json_t *root;
        const json_t *row = only_row(RUN_TOOL("bench", "battle", "--no-draw", "--count", "30001", "--threads",
                                              i ? "3" : "1", "--seconds", "0", "--no-levels", "--json"),
                                     &root);
        events[i] = number(row, "events_per_frame");
        assert_true(number(row, "characters") == 30001 && number(row, "threads") == (i ? 3 : 1));
        assert_true(number(row, "cpu_ms") > 0 && number(row, "frame_ms") >= number(row, "cpu_ms"));
        assert_in_range(events[i], 900, 1500);
        assert_in_range(number(row, "hits_per_frame"), 45, 105);
        assert_in_range(number(row, "cpu_bytes_per_character"), 500, 700);
        json_decref(root);
    }
    assert_true(events[0] == events[1]);
}

TEST(everyone_casts_a_shadow_and_a_file_with_no_root_motion_or_events_can_fight)
{
    json_t *root;
    const json_t *row = only_row(RUN_TOOL("bench", "battle", MANNEQUIN_PATH, "--count", "30", "--size", "96x54",
                                          "--seconds", "0", "--raster", "hardware", "--json"),
                                 &root);
    assert_true(number(json_object_get(row, "shadows"), "visible") == 30);
    assert_in_range(number(json_object_get(row, "picture"), "visible"), 5, 30);
    assert_in_range(number(row, "uploaded_bytes"), 0, 8000);
    json_decref(root);
}

TEST(wrong_calls_say_what_is_wrong)
{
    expect_run(RUN_TOOL("bench", "battle", "--threads", "0"), 2, "--threads");
    expect_run(RUN_TOOL("bench", "battle", "--no-draw", "--pictures", "x"), 2, "--no-draw");
    expect_run(RUN_TOOL("bench", "battle", "missing.glb"), 1, "missing.glb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_soldier_is_heard_with_no_gpu_and_the_same_on_any_number_of_threads),
        cmocka_unit_test(everyone_casts_a_shadow_and_a_file_with_no_root_motion_or_events_can_fight),
        cmocka_unit_test(wrong_calls_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
