#include <stdio.h>

#include "base/file.h"
#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/desktop.h"

/* Places in a window of this size, and colours that the panel draws unblended. */
#define SIZE "--size", "560x400"
static const region SCENE = {310, 90, 250, 226};
static const region TRACK = {310, 354, 250, 36};
static const region ADD_CLIPS_BOX = {12, 90, 22, 22};
enum {
    FILE_TAB_X = 215,
    TAB_Y = 73,
    CLIP_X = 100,
    WALK_Y = 171,
    TRACK_Y = 372
};
enum {
    ERROR_RED = 0x8C2026,
    EVENT_AMBER = 0xFFBE54,
    BOX_GREY = 0x2E343E,
    TICK_BLUE = 0x56B6FF,
    BONE_BLUE = 0x84E2FF
};

static void copy_file(const char *from, const char *to, size_t most_bytes)
{
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes bytes;
    assert_ok(trp_file_read(from, NULL, UINT64_MAX, &arena, &bytes, ERR));
    bytes.size = TRP_MIN(bytes.size, most_bytes);
    assert_ok(trp_file_write(to, bytes, ERR));
    trp_arena_free(&arena);
}

TEST(a_broken_file_shows_its_error_and_the_mended_one_carries_on)
{
    desktop *screen = *state;
    copy_file(MANNEQUIN_PATH, "hero.glb", SIZE_MAX);
    START_VIEWER(screen, "hero.glb", SIZE, "--no-shadows", "--no-levels", "--event", "walk@0.5=step");
    WAIT_FOR_TITLE(screen, "hero.glb: idle");
    assert_int_equal(count_pixels(screen, TRACK, EVENT_AMBER), 0);

    click_at(screen, CLIP_X, WALK_Y);
    WAIT_FOR_TITLE(screen, "hero.glb: walk");
    assert_true(count_pixels(screen, TRACK, EVENT_AMBER) > 20);
    click_at(screen, 380, TRACK_Y);
    WAIT_FOR_TITLE(screen, "hero.glb: walk (paused)");

    /* Input is handled in order, so once the skeleton comes or goes, all that came before the key is done. */
    XDOTOOL("key", "s");
    WAIT_UNTIL(screen, count_pixels(screen, SCENE, BONE_BLUE) > 20);
    point_at(screen, 400, 200);
    XDOTOOL("mousedown", "1", "mousemove_relative", "60", "10", "mouseup", "1", "key", "s");
    WAIT_UNTIL(screen, count_pixels(screen, SCENE, BONE_BLUE) == 0);
    const uint64_t before = hash_pixels(screen, SCENE);

    copy_file(MANNEQUIN_PATH, "hero.glb", 1000);
    WAIT_FOR_TITLE(screen, "hero.glb: walk (error)");
    WAIT_UNTIL(screen, count_pixels(screen, SCENE, ERROR_RED) > 5000);

    copy_file(MANNEQUIN_PATH, "hero.glb", SIZE_MAX);
    WAIT_FOR_TITLE(screen, "hero.glb: walk (paused)");
    assert_int_equal(hash_pixels(screen, SCENE), before); /* the same camera, clip and time */

    XDOTOOL("key", "Right");
    WAIT_UNTIL(screen, hash_pixels(screen, SCENE) != before);
    quit_viewer(screen);
    assert_false(file_exists("imgui.ini"));
}

TEST(dropped_files_replace_what_is_shown)
{
    desktop *screen = *state;
    START_VIEWER(screen, "absent.glb", SIZE, "--no-shadows");
    WAIT_FOR_TITLE(screen, "No file (error)");

    write_text_file("100%s ##stick.bvh", "HIERARCHY ROOT %s%n##hips { OFFSET 0 0 0 CHANNELS 1 Zrotation\n"
                                         "End Site { OFFSET 0 100 0 } }\nMOTION\nFrames: 2\nFrame Time: 1\n0\n45\n");
    DROP_FILES(screen, "100%s ##stick.bvh");
    WAIT_FOR_TITLE(screen, "100%s ##stick.bvh: #0");

    /* Its name needs new letters, and the panel must outlive the change of font. */
    write_text_file("메모.txt", "not a model");
    DROP_FILES(screen, "메모.txt");
    WAIT_FOR_TITLE(screen, "100%s ##stick.bvh: #0 (error)");
    WAIT_UNTIL(screen, count_pixels(screen, SCENE, ERROR_RED) > 5000);

    static const char green_pixel[] = "GIF89a\1\0\1\0\x80\0\0\0\xFF\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
    assert_ok(trp_file_write("dot.gif", (trp_bytes){(const uint8_t *)green_pixel, sizeof green_pixel - 1}, ERR));
    DROP_FILES(screen, "dot.gif");
    WAIT_UNTIL(screen, count_pixels(screen, SCENE, 0x00FF00) > 5000);
    assert_int_equal(count_pixels(screen, SCENE, ERROR_RED), 0);
    quit_viewer(screen);
}

static void write_take(const char *path)
{
    write_text_file(path, "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                          "MOTION\nFrames: 2\nFrame Time: 1\n0\n45\n");
}

TEST(dropped_clips_start_to_play)
{
    desktop *screen = *state;
    write_take("stick.bvh");
    write_take("bow.bvh");
    write_take("wave.bvh");
    write_text_file("notes.txt", "not a model");
    START_VIEWER(screen, "stick.bvh", SIZE, "--no-shadows");
    WAIT_FOR_TITLE(screen, "stick.bvh: #0");
    DROP_FILES(screen, "notes.txt"); /* which must not be what the clips are added to */
    WAIT_FOR_TITLE(screen, "stick.bvh: #0 (error)");

    click_at(screen, FILE_TAB_X, TAB_Y);
    WAIT_UNTIL(screen, count_pixels(screen, ADD_CLIPS_BOX, BOX_GREY) > 200);
    click_at(screen, ADD_CLIPS_BOX.x + 10, ADD_CLIPS_BOX.y + 10);
    WAIT_UNTIL(screen, count_pixels(screen, ADD_CLIPS_BOX, TICK_BLUE) > 10);
    XDOTOOL("key", "space");
    DROP_FILES(screen, "bow.bvh", "wave.bvh");
    WAIT_FOR_TITLE(screen, "stick.bvh: bow");
    DROP_FILES(screen, "wave.bvh");
    WAIT_FOR_TITLE(screen, "stick.bvh: wave");
    quit_viewer(screen);
}

TEST(the_window_can_be_closed_during_an_import)
{
    desktop *screen = *state;
    /* So many that the import cannot end first. */
    const char *words[4 + 60 + 1] = {"troupe", "view", SIZE};
    for (uint32_t i = 0; i < 60; i++)
        words[4 + i] = MANNEQUIN_PATH;
    start_viewer(screen, words);
    assert_true(title_is(screen, "No file (loading) - Troupe"));
    quit_viewer(screen);
}

TEST(without_a_display_the_demo_goes_into_files)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    remove("demo.gif");
    remove("demo.png");
    const tool_result result = RUN_TOOL("view", "--size", "32x18", "--count", "1", "--no-shadows", "--no-levels");
    expect_run(result, 0, "no display");
    assert_non_null(strstr(result.output, "demo.gif\n"));
    assert_non_null(strstr(result.output, "characters in view 1,"));
    assert_true(file_exists("demo.gif") && file_exists("demo.png"));

    expect_run(RUN_TOOL("view", MANNEQUIN_PATH), 1, "troupe render");
    expect_run(RUN_TOOL("view", "--size", "large"), 2, "--size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_broken_file_shows_its_error_and_the_mended_one_carries_on, stop_viewer),
        cmocka_unit_test_teardown(dropped_files_replace_what_is_shown, stop_viewer),
        cmocka_unit_test_teardown(dropped_clips_start_to_play, stop_viewer),
        cmocka_unit_test_teardown(the_window_can_be_closed_during_an_import, stop_viewer),
        cmocka_unit_test(without_a_display_the_demo_goes_into_files),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
