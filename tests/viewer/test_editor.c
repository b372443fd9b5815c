/* The editor as an animator uses it, with the mouse and the keys. */
#include <stdio.h>

#include <troupe/troupe.h>

#include "base/file.h"
#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/desktop.h"

/* Places in a window of this size, which has room for the editor's pane and not for the sidebar. */
#define OPTIONS "--size", "660x520", "--no-shadows"
static const region TRACK = {0, 474, 200, 36};
static const region FIRST_STATE = {240, 250, 100, 24}, SECOND_STATE = {520, 250, 100, 24};
enum {
    TRACK_Y = 492,
    BOX_Y = 262,
    EVENT_AMBER = 0xFFBE54,
    LIVE_GREEN = 0x22603E
};

static bool file_holds(const char *path, const char *part)
{
    char text[4096] = "";
    FILE *file = fopen(path, "r");
    const bool read = file && fread(text, 1, sizeof text - 1, file) != 0;
    if (file)
        fclose(file);
    return read && strstr(text, part);
}

/* Every finished edit is backed up at once, which tells the test how far the viewer has come. */
#define BACKUP "hero.troupe.json.unsaved"
#define WAIT_FOR_EDIT(screen, text) WAIT_UNTIL(screen, file_holds(BACKUP, text))

static void drag(const desktop *screen, int from_x, int to_x, int y)
{
    point_at(screen, from_x, y);
    XDOTOOL("mousedown", "1");
    point_at(screen, to_x, y);
    XDOTOOL("mouseup", "1");
}

static void add_an_event(desktop *screen)
{
    XDOTOOL("key", "Down", "e");
    click_at(screen, 56, TRACK_Y); /* a quarter of the way through the walk */
    WAIT_FOR_TITLE(screen, "hero.glb: walk (paused)");
    click_at(screen, 250, 187); /* Add event */
    WAIT_FOR_EDIT(screen, "{\"name\": \"event\", \"time\": 0.25}");
    click_at(screen, 260, 237); /* its name */
    XDOTOOL("key", "s", "t", "e", "p", "Return");
    WAIT_FOR_EDIT(screen, "\"step\"");
    drag(screen, 56, 100, TRACK_Y);
    WAIT_FOR_EDIT(screen, "{\"name\": \"step\", \"time\": 0.5}");
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: walk (paused)");
    assert_true(count_pixels(screen, TRACK, EVENT_AMBER) > 20);
}

static void build_a_machine(desktop *screen)
{
    click_at(screen, 495, 72); /* the page of states */
    for (int row = 0; row < 2; row++) {
        click_at(screen, 250, 129); /* Add state */
        click_at(screen, 260, 158 + 21 * row);
        WAIT_FOR_EDIT(screen, row == 0 ? "\"clip\": \"idle\"" : "\"clip\": \"walk\"");
    }
    drag(screen, 342, 570, BOX_Y); /* from the first state's knob */
    WAIT_FOR_EDIT(screen, "{\"from\": \"idle\", \"to\": \"walk\", \"exit_time\": 1}");
    click_at(screen, 260, 423); /* Add condition */
    WAIT_FOR_EDIT(screen, "\"when\": {\"parameter\": true}");
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: idle");
    WAIT_UNTIL(screen, count_pixels(screen, FIRST_STATE, LIVE_GREEN) > 500);
    click_at(screen, 385, 394); /* sets the parameter */
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: walk");
    WAIT_UNTIL(screen, count_pixels(screen, SECOND_STATE, LIVE_GREEN) > 500);
}

static uint32_t count_steps(trp_animator *animator)
{
    uint32_t count = 0;
    assert_ok(trp_animator_advance(animator, trp_ticks_from_seconds(2), ERR));
    for (const trp_event *event; (event = trp_animator_poll_event(animator, 0));)
        count += event->kind == TRP_EVENT_NAMED && strcmp(event->name, "step") == 0;
    return count;
}

static void expect_a_game_to_hear_the_event(void)
{
    trp_asset *asset = NULL;
    trp_animator *animator = NULL;
    assert_ok(trp_asset_load("hero.troupe", NULL, &asset, ERR));
    assert_ok(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &animator, ERR));
    assert_ok(trp_animator_watch(animator, 0, NULL, ERR));
    assert_int_equal(count_steps(animator), 0);
    assert_ok(trp_animator_set_parameter(animator, 0, "parameter", 1, ERR));
    assert_int_equal(count_steps(animator), 2);
    trp_animator_destroy(animator);
    trp_asset_destroy(asset);
}

static int start_with_a_model(void **state)
{
    (void)state;
    remove("hero.troupe.json");
    remove("hero.troupe");
    remove(BACKUP);
    trp_arena arena = trp_arena_make(NULL);
    trp_bytes bytes;
    assert_ok(trp_file_read(MANNEQUIN_PATH, NULL, UINT64_MAX, &arena, &bytes, ERR));
    assert_ok(trp_file_write("hero.glb", bytes, ERR));
    trp_arena_free(&arena);
    return 0;
}

TEST(an_animator_sets_a_character_up_and_a_game_hears_its_event)
{
    desktop *screen = *state;
    START_VIEWER(screen, "hero.glb", OPTIONS, "--no-levels");
    WAIT_FOR_TITLE(screen, "hero.glb: idle");
    add_an_event(screen);
    build_a_machine(screen);
    XDOTOOL("key", "ctrl+z", "ctrl+z");
    WAIT_UNTIL(screen, !file_holds(BACKUP, "transitions"));
    XDOTOOL("key", "ctrl+y", "ctrl+shift+z");
    WAIT_FOR_EDIT(screen, "\"when\"");
    XDOTOOL("key", "ctrl+s");
    WAIT_UNTIL(screen, file_holds("hero.troupe.json", "\"when\"") && !file_exists(BACKUP));
    quit_viewer(screen);

    START_VIEWER(screen, "hero.troupe.json", OPTIONS);
    WAIT_FOR_TITLE(screen, "hero.troupe.json: idle");
    XDOTOOL("key", "ctrl+b");
    quit_viewer(screen); /* which waits for the bake */
    expect_a_game_to_hear_the_event();
}

TEST(unsaved_edits_outlast_a_reload_a_crash_and_quitting)
{
    desktop *screen = *state;
    write_text_file("stick.bvh", "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                                 "MOTION\nFrames: 2\nFrame Time: 1\n0\n45\n");
    write_text_file("hero.troupe.json", "{\"comment\":  \"mine\", \"sources\": [\"stick.bvh\"]}");
    START_VIEWER(screen, "hero.troupe.json", OPTIONS);
    WAIT_FOR_TITLE(screen, "hero.troupe.json: #0");
    click_at(screen, 250, 187); /* Add event */
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: #0");
    write_text_file("stick.bvh", "broken");
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: #0 (error)");
    write_text_file("stick.bvh", "HIERARCHY ROOT hips { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                                 "MOTION\nFrames: 2\nFrame Time: 2\n0\n45\n");
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: #0");
    stop_viewer(state);

    START_VIEWER(screen, "hero.troupe.json", OPTIONS);
    WAIT_FOR_TITLE(screen, "hero.troupe.json*: #0");
    assert_true(count_pixels(screen, TRACK, EVENT_AMBER) > 0);
    XDOTOOL("key", "q");
    WAIT_UNTIL(screen, count_pixels(screen, TRACK, EVENT_AMBER) == 0); /* dimmed by the question */
    assert_false(file_holds("hero.troupe.json", "event"));
    XDOTOOL("key", "Return");
    expect_viewer_to_quit(screen);
    assert_true(file_holds("hero.troupe.json", "{\"comment\":  \"mine\", \"sources\": [\"stick.bvh\"], \"clips\": [{"));
    assert_false(file_exists(BACKUP));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(an_animator_sets_a_character_up_and_a_game_hears_its_event, start_with_a_model,
                                        stop_viewer),
        cmocka_unit_test_setup_teardown(unsaved_edits_outlast_a_reload_a_crash_and_quitting, start_with_a_model,
                                        stop_viewer),
    };
    return cmocka_run_group_tests(tests, start_desktop, stop_desktop);
}
