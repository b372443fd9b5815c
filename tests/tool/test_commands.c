#include <stdio.h>

#include <jansson.h>

#include "base/utf8.h"
#include "failure/failure.h"
#include "support/test.h"
#include "tool/run_tool.h"

/* The arm's name holds an escape code. In one second the hips slide 2 along X and the arm 4 along Y. */
static const char slide[] = "HIERARCHY\nROOT hips {\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                            "JOINT \x1B[2Jarm {\nOFFSET 0 1 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                            "End Site {\nOFFSET 0 0 1\n}\n}\n}\n"
                            "MOTION\nFrames: 2\nFrame Time: 1\n0 0 0 0 1 0\n2 0 0 0 5 0\n";

static int set_up(void **state)
{
    (void)state;
    write_text_file("slide.bvh", slide);
    return 0;
}

static trp_vec3 printed_position(tool_result result, const char *name_and_tab)
{
    expect_run(result, 0, "");
    char *at = strstr(result.output, name_and_tab);
    require(at, "no '%s' in '%s'", name_and_tab, result.output);
    const float x = strtof(at + strlen(name_and_tab), &at);
    const float y = strtof(at, &at);
    return (trp_vec3){x, y, strtof(at, &at)};
}

TEST(wrong_calls_give_status_2)
{
    expect_run(RUN_TOOL("dance"), 2, "no command 'dance'");
    expect_run(RUN_TOOL("info"), 2, "name a file");
    expect_run(RUN_TOOL("info", "slide.bvh", "--colour"), 2, "no option '--colour'");
    expect_run(RUN_TOOL("bake", "slide.bvh"), 2, "-o");
    expect_run(RUN_TOOL("bake", "slide.bvh", "-o", "./slide.bvh"), 2, "overwrite");
    expect_run(RUN_TOOL("pose", "slide.bvh", "--time", "1"), 2, "after the --clip");
    expect_run(RUN_TOOL("pose", "slide.bvh", "--clip", "#0", "--time", "nan"), 2, "takes a number");
    expect_run(RUN_TOOL("pose", "slide.bvh", "--clip"), 2, "needs a value");
}

TEST(every_command_has_help_with_examples)
{
    const char *const commands[] = {"info", "bake", "pose", "render", "sprite", "bench"};
    for (size_t i = 0; i < TRP_COUNT_OF(commands); i++) {
        const tool_result result = RUN_TOOL(commands[i], "--help");
        expect_run(result, 0, "");
        assert_non_null(strstr(result.output, "Examples:"));
    }
}

TEST(failures_name_the_file_and_the_cause_and_leave_nothing)
{
    expect_run(RUN_TOOL("info", "absent.glb"), 1, "absent.glb: cannot open");
    expect_run(RUN_TOOL("pose", "slide.bvh", "--clip", "swim"), 1, "slide.bvh: there is no clip 'swim'");
    expect_run(RUN_TOOL("pose", "slide.bvh", "--clip", "#0", "--mask", "tail"), 1, "tail");
    expect_run(RUN_TOOL("info", "slide.bvh", "--limit", "max_joints=2"), 1, "max_joints");

    write_text_file("broken.bvh", "HIERARCHY\nROOT hips {\nOFFSET 0");
    remove("broken.troupe");
    expect_run(RUN_TOOL("bake", "broken.bvh", "-o", "broken.troupe"), 1, "broken.bvh: ");
    assert_false(file_exists("broken.troupe"));
}

TEST(pose_layers_weights_and_masks)
{
    assert_vec3_near(printed_position(RUN_TOOL("pose", "slide.bvh"), "?[2Jarm\t"), 0, 1, 0, 1e-3);
    assert_vec3_near(printed_position(RUN_TOOL("pose", "slide.bvh", "--clip", "#0", "--time=99"), "arm\t"), 2, 5, 0,
                     1e-3);
    const tool_result layered = RUN_TOOL("pose", "slide.bvh", "--clip", "#0", "--time", "0.25", "--clip", "#0",
                                         "--time", "1", "--weight", "0.5", "--mask", "\x1B[2Jarm");
    assert_vec3_near(printed_position(layered, "arm\t"), 0.5, 3.5, 0, 1e-3);
    const tool_result added =
        RUN_TOOL("pose", "slide.bvh", "--clip", "#0", "--time", "1", "--clip", "#0", "--time", "0.5", "--additive");
    assert_vec3_near(printed_position(added, "arm\t"), 3, 7, 0, 1e-3);
}

TEST(info_keeps_names_as_text)
{
    const tool_result text = RUN_TOOL("info", "slide.bvh");
    assert_non_null(strstr(text.output, "    ?[2Jarm\n"));
    json_t *root = json_loads(RUN_TOOL("info", "slide.bvh", "--json").output, 0, NULL);
    const char *name = NULL;
    int root_parent = 0, parent = -1;
    double duration = 0;
    assert_int_equal(json_unpack(root, "{s[{si}{ss si}] s[{sF}] s[]}", "joints", "parent", &root_parent, "name", &name,
                                 "parent", &parent, "clips", "duration", &duration, "warnings"),
                     0);
    assert_string_equal(name, "\x1B[2Jarm");
    assert_int_equal(root_parent, -1);
    assert_int_equal(parent, 0);
    assert_near(duration, 1, 0);
    json_decref(root);
}

TEST(the_terminal_gets_whole_characters_and_no_control_codes)
{
    write_text_file("caf\xE9\x9B.bvh",
                    "HIERARCHY\nROOT a\xC2\x9B\x7F\xC2\xA9 {\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\n"
                    "MOTION\nFrames: 1\nFrame Time: 1\n0\n");
    assert_non_null(strstr(RUN_TOOL("info", "caf\xE9\x9B.bvh", "--json").output, "a\\u009B\\u007F\xC2\xA9"));
    const tool_result baked = RUN_TOOL("bake", "caf\xE9\x9B.bvh", "-o", "caf\xE9\x9B.troupe");
    assert_non_null(strstr(baked.output, "caf??.troupe"));
    assert_true(trp_utf8_is_valid(baked.errors, strlen(baked.errors)));

    char option[1500] = "--";
    for (size_t i = 2; i + 3 < sizeof option; i += 3)
        memcpy(option + i, "\xEC\x86\x90", 4);
    expect_run(RUN_TOOL("info", option), 2, "\xEC\x86\x90: see `troupe");
    trp_error err;
    fill_error(&err, TRP_ERR_IO, "%s", option);
    assert_int_equal(strlen(err.message), 2 + 165 * 3);
}

TEST(baking_twice_gives_the_same_bytes)
{
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "-o", "first.troupe"), 0, "");
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "-o", "second.troupe"), 0, "");
    assert_true(files_are_equal("first.troupe", "second.troupe"));
    expect_run(RUN_TOOL("bake", "first.troupe", "-o", "second.troupe"), 0, "");
    assert_true(files_are_equal("first.troupe", "second.troupe"));
}

TEST(info_makes_levels_of_detail_only_when_asked)
{
    assert_null(strstr(RUN_TOOL("info", MANNEQUIN_PATH).output, "Levels of detail"));
    assert_non_null(strstr(RUN_TOOL("info", MANNEQUIN_PATH, "--levels").output, "Levels of detail"));
}

TEST(options_for_sprites_are_refused_for_a_model)
{
    expect_run(RUN_TOOL("info", "slide.bvh", "--grid", "2x2"), 1, "slide.bvh: it holds a model");
}

TEST(options_that_a_baked_file_cannot_follow_are_refused)
{
    expect_run(RUN_TOOL("bake", "slide.bvh", "-o", "slide.troupe", "--max-error", "1"), 0, "");
    expect_run(RUN_TOOL("info", "slide.troupe", "--max-error", "1"), 0, "");
    expect_run(RUN_TOOL("info", "slide.troupe", "--max-error", "0.1"), 1, "its clips cannot change");
    expect_run(RUN_TOOL("info", "slide.troupe", "--animation-only"), 1, "its meshes cannot be left out");
    expect_run(RUN_TOOL("info", "slide.troupe", "--grid", "2x2"), 1, "it holds a model");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_calls_give_status_2),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(failures_name_the_file_and_the_cause_and_leave_nothing),
        cmocka_unit_test(pose_layers_weights_and_masks),
        cmocka_unit_test(info_keeps_names_as_text),
        cmocka_unit_test(the_terminal_gets_whole_characters_and_no_control_codes),
        cmocka_unit_test(baking_twice_gives_the_same_bytes),
        cmocka_unit_test(info_makes_levels_of_detail_only_when_asked),
        cmocka_unit_test(options_for_sprites_are_refused_for_a_model),
        cmocka_unit_test(options_that_a_baked_file_cannot_follow_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
