#include <stdio.h>
#include <sys/stat.h>

#include "fuzz/project_source.h"
#include "support/test.h"
#include "tool/run_tool.h"

#define CHARACTER_OPTIONS                                                                                          \
    "init art/arm.bvh", "init art/takes/wave.bvh", "--unit", "0.056444", "--max-error", "0.1", "--attach",         \
        "hand=hips", "--cut", "b=wave@1f:3f", "--cut", "a=wave@0.1:1.3", "--root-motion", "--keep-yaw", "--event", \
        "a@0.3=step", "--event", "#0@1=x", "--footfalls", "a@0.7,0.2", "--joint-map", "init_names.txt", "--no-levels"

#define SPRITE_OPTIONS                                                                                        \
    (SEEDS "/picture/stripes.png"), "--grid", "2x2", "--first-cell", "1", "--reverse", "--mode", "ping-pong", \
        "--corner", "bottom-right", "--fps", "12.3", "--color-key", "FF00FF", "--pivot", "center"

static int set_up(void **state)
{
    (void)state;
    mkdir("init art", 0777);
    mkdir("init art/takes", 0777);
    write_text_file("init art/arm.bvh", ARM_BVH);
    write_text_file("init art/takes/wave.bvh", ARM_BVH);
    write_text_file("init_names.txt", "hand = paw\n");
    return 0;
}

TEST(a_project_bakes_to_the_same_bytes_as_its_command_line)
{
    expect_run(RUN_TOOL("init", CHARACTER_OPTIONS, "-o", "init art/arm.troupe.json", "--force"), 0, "");
    expect_run(RUN_TOOL("bake", CHARACTER_OPTIONS, "-o", "direct.troupe"), 0, "");
    expect_run(RUN_TOOL("bake", "init art/arm.troupe.json", "-o", "by_project.troupe", "--depfile", "by_project.d"), 0,
               "");
    assert_true(files_are_equal("direct.troupe", "by_project.troupe"));
    assert_non_null(strstr(RUN_PROGRAM("/bin/cat", "init art/arm.troupe.json").output, "\"unit\": 0.056444,"));
    const char *rule = RUN_PROGRAM("/bin/cat", "by_project.d").output;
    assert_true(strncmp(rule, "by_project.troupe:", 18) == 0 && strstr(rule, "/init\\ art/takes/wave.bvh") &&
                strstr(rule, "/init\\ art/arm.troupe.json"));

    expect_run(RUN_TOOL("init", SPRITE_OPTIONS, "-o", "stripes.troupe.json", "--force"), 0, "--any-folder");
    expect_run(RUN_TOOL("bake", SPRITE_OPTIONS, "-o", "direct.troupe"), 0, "");
    expect_run(RUN_TOOL("bake", "stripes.troupe.json", "-o", "by_project.troupe"), 1, "--any-folder");
    expect_run(RUN_TOOL("bake", "stripes.troupe.json", "-o", "by_project.troupe", "--any-folder"), 0, "");
    assert_true(files_are_equal("direct.troupe", "by_project.troupe"));
}

#define HERO_OPTIONS                                                                                                  \
    MANNEQUIN_PATH, "--no-levels", "--window", "left@0.05:0.1=own", "--window", "shoot@0.1:0.35=hit=2.5", "--mirror", \
        "left=shoot", "--event", "left@0.2=click", "--event", "shoot@0.3=bang", "--spring", "head=20,8.5",            \
        "--clip-motion", "walk=travel"

TEST(so_does_one_with_windows_mirrors_and_springs)
{
    expect_run(RUN_TOOL("init", HERO_OPTIONS, "-o", "edited.troupe.json", "--force"), 0, "");
    expect_run(RUN_TOOL("bake", HERO_OPTIONS, "-o", "direct.troupe"), 0, "");
    expect_run(RUN_TOOL("bake", "edited.troupe.json", "-o", "by_project.troupe", "--any-folder"), 0, "");
    assert_true(files_are_equal("direct.troupe", "by_project.troupe"));
    assert_non_null(strstr(RUN_TOOL("info", "direct.troupe").output, "window from 0.100 to 0.350 s: hit = 2.5\n"));
    assert_non_null(strstr(RUN_PROGRAM("/bin/cat", "edited.troupe.json").output, "\"length\": 0.25,"));
}

TEST(nothing_is_written_over_or_written_wrong)
{
    remove("new.troupe.json");
    expect_run(RUN_TOOL("init", "init art/arm.bvh", "--attach", "hand=foot", "-o", "new.troupe.json"), 1, "'foot'");
    assert_false(file_exists("new.troupe.json"));
    expect_run(RUN_TOOL("init", "init art/arm.bvh", "-o", "new.json"), 2, "NAME.troupe.json");
    expect_run(RUN_TOOL("init", "init art/arm.bvh", "-o", "new.troupe.json"), 0, "");
    expect_run(RUN_TOOL("init", "init art/arm.bvh", "-o", "new.troupe.json"), 1, "--force");
    expect_run(RUN_TOOL("bake", "new.troupe.json", "-o", "init art/arm.bvh", "--force"), 1, "overwrite");
    expect_run(RUN_TOOL("bake", "new.troupe.json", "-o", "direct.troupe", "--depfile", "new.troupe.json"), 2,
               "overwrite");
    expect_run(RUN_TOOL("pose", "new.troupe.json", "--clip", "#0", "--time", "1"), 0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_project_bakes_to_the_same_bytes_as_its_command_line),
        cmocka_unit_test(so_does_one_with_windows_mirrors_and_springs),
        cmocka_unit_test(nothing_is_written_over_or_written_wrong),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
