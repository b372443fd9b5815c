#include <stdio.h>

#include <troupe/events.h>

#include "support/test.h"
#include "tool/run_tool.h"

static int set_up(void **state)
{
    (void)state;
    write_text_file("stride.bvh", "HIERARCHY\nROOT bassin {\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n"
                                  "End Site {\nOFFSET 0 1 0\n}\n}\n"
                                  "MOTION\nFrames: 5\nFrame Time: 0.5\n0 1 0\n0 1 1\n0 1 2\n0 1 4\n0 1 8\n");
    write_text_file("names.txt", "\xEF\xBB\xBF# French\r\n\r\n  bassin\t= pelvis \r\n");
    return 0;
}

TEST(the_options_reach_the_baked_file)
{
    expect_run(RUN_TOOL("bake", MANNEQUIN_PATH, "stride.bvh", "-o", "edited.troupe", "--animation-only", "--joint-map",
                        "names.txt", "--cut", "slow=stride@0:1", "--cut=fast=stride@2f:4f", "--attach", "rifle=hand_r",
                        "--root-motion", "--keep-yaw", "--drop-unused", "--event", "fast@0.25=puff", "--footfalls",
                        "slow@0.5,0"),
               0, "");
    trp_asset *asset = NULL;
    assert_ok(trp_asset_load("edited.troupe", NULL, &asset, ERR));
    const uint32_t fast = trp_asset_find_clip(asset, "fast"), rifle = trp_asset_find_joint(asset, "rifle");
    assert_int_equal(trp_asset_joint(asset, rifle)->parent, trp_asset_find_joint(asset, "hand_r"));
    assert_int_equal(trp_asset_find_joint(asset, "body_mesh"), TRP_NONE);
    assert_int_equal(trp_asset_find_clip(asset, "stride"), TRP_NONE);
    assert_string_equal(trp_asset_event(asset, fast, 0, NULL), "puff");

    trp_animator *animator = NULL;
    trp_motion motion;
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    assert_ok(trp_animator_play(animator, 0, TRP_DESC(trp_play_desc, .clip = fast, .flags = TRP_PLAY_CUT), ERR));
    assert_ok(trp_animator_advance(animator, TRP_TICKS_PER_SECOND, ERR));
    assert_ok(trp_animator_take_motion(animator, 0, &motion, ERR));
    assert_vec3_near(motion.translation, 0, 0, 6, 1e-5);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

TEST(other_commands_take_clip_files_too)
{
    const tool_result result = RUN_TOOL("pose", MANNEQUIN_PATH, "--animation-only", "--clips", "stride.bvh",
                                        "--joint-map", "names.txt", "--clip", "stride", "--time", "2");
    expect_run(result, 0, "");
    assert_non_null(strstr(result.output, "pelvis\t0\t1\t8\n"));
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--clips", "stride.bvh"), 1, "stride.bvh: none of its tracks binds");
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--clips", "stride.bvh", "--retarget"), 1, "LeftUpperLeg");
}

TEST(exact_poses_print_the_same_on_any_kernel)
{
    const tool_result fastest = RUN_TOOL("pose", MANNEQUIN_PATH, "--clip", "run", "--time", "0.31", "--exact");
    expect_run(fastest, 0, "");
    char expected[4096];
    snprintf(expected, sizeof expected, "%s", fastest.output);
    const tool_result plain =
        RUN_TOOL("pose", MANNEQUIN_PATH, "--clip", "run", "--time", "0.31", "--kernel", "reference", "--exact");
    assert_string_equal(plain.output, expected);
    assert_string_not_equal(
        RUN_TOOL("pose", MANNEQUIN_PATH, "--clip", "run", "--time", "0.31", "--kernel", "reference").output, expected);
    expect_run(RUN_TOOL("pose", MANNEQUIN_PATH, "--kernel", "abacus"), 2, "--kernel takes reference");
    expect_run(RUN_TOOL("pose", MANNEQUIN_PATH, "--exact", "--gpu"), 2, "cannot go with --gpu");
}

TEST(malformed_options_are_wrong_calls)
{
    static const char *const cases[][2] = {{"--cut", "walk"},        {"--cut", "walk=1"},     {"--cut", "=1:2"},
                                           {"--cut", "a=2:1"},       {"--cut", "a=1f:2"},     {"--cut", "a=take@"},
                                           {"--cut", "a=f:f"},       {"--attach", "rifle"},   {"--attach", "a= "},
                                           {"--event", "walk=step"}, {"--event", "walk@1"},   {"--event", "walk@-1=a"},
                                           {"--footfalls", "a"},     {"--footfalls", "a@1,"}, {"--footfalls", "a@1,x"}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++)
        expect_run(RUN_TOOL("info", "stride.bvh", cases[i][0], cases[i][1]), 2, cases[i][0]);
    expect_run(RUN_TOOL("info", "stride.bvh", "--cut"), 2, "needs a value");
    expect_run(RUN_TOOL("info", "stride.bvh", "--joint-map", "stride.bvh"), 2, "stride.bvh: line 1");
    expect_run(RUN_TOOL("info", "stride.bvh", "--joint-map", "absent.txt"), 2, "absent.txt");
}

TEST(a_joint_map_is_read_like_any_other_text)
{
    static const char text[] = "# French\rnez = nose\r\rbassin = pelvis\r";
    write_text_file("old_mac.txt", text);
    FILE *wide = fopen("utf16.txt", "wb");
    assert_non_null(wide);
    fputs("\xFF\xFE", wide);
    for (const char *at = text; *at; at++)
        fwrite((char[]){*at, 0}, 1, 2, wide);
    assert_int_equal(fclose(wide), 0);
    for (uint32_t i = 0; i < 2; i++)
        expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--animation-only", "--clips", "stride.bvh", "--joint-map",
                            i ? "utf16.txt" : "old_mac.txt"),
                   0, "");
    write_text_file("broken.txt", "a = b\r\n\rc\n");
    expect_run(RUN_TOOL("info", "stride.bvh", "--joint-map", "broken.txt"), 2, "line 3");
}

TEST(info_lists_what_mirrors_windows_and_root_motion_add)
{
    const tool_result result =
        RUN_TOOL("info", MANNEQUIN_PATH, "--animation-only", "--json", "--mirror", "left=walk", "--window",
                 "walk@0.25:0.5=kick_r=3", "--spring", "head=20,8", "--clip-motion", "walk=travel");
    expect_run(result, 0, "");
    const char *mirror = strstr(result.output, "\"left\"");
    assert_non_null(mirror);
    static const char *const PARTS[] = {"kick_l", "\"curves\": []", "\"footfalls\": [", "\"translation\""};
    for (uint32_t i = 0; i < TRP_COUNT_OF(PARTS); i++)
        require(strstr(mirror, PARTS[i]), "the mirror has no %s", PARTS[i]);
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--animation-only", "--mirror", "left=dance"), 1, "'dance'");
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--mirror", "left"), 2, "--mirror");
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--window", "walk@0.5=kick"), 2, "--window");
    expect_run(RUN_TOOL("info", MANNEQUIN_PATH, "--clip-motion", "walk=some"), 2, "--clip-motion");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_options_reach_the_baked_file),
        cmocka_unit_test(other_commands_take_clip_files_too),
        cmocka_unit_test(exact_poses_print_the_same_on_any_kernel),
        cmocka_unit_test(malformed_options_are_wrong_calls),
        cmocka_unit_test(a_joint_map_is_read_like_any_other_text),
        cmocka_unit_test(info_lists_what_mirrors_windows_and_root_motion_add),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
