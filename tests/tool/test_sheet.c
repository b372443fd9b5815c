/* `troupe sheet`, and what the other commands make of its output. */
#include <stdio.h>
#include <sys/stat.h>

#include <jansson.h>
#include <troupe/import.h>
#include <troupe/sprite.h>

#include "support/test.h"
#include "tool/run_tool.h"

enum {
    MOST_PIXELS = 128 * 96
};

typedef struct image {
    uint32_t width, height;
    float pivot_x, pivot_y;
    uint8_t pixels[MOST_PIXELS][4];
} image;

static int set_up(void **state)
{
    (void)state;
    expect_run(RUN_TOOL("sheet", "-o", "turn \"1\".png", "--clip", "walk", "--clip", "run", "--directions", "4",
                        "--fps", "3", "--size", "32", "--tilt", "0"),
               0, "");
    return 0;
}

#define SHEET "turn \"1\".json"

static void read_image(const char *path, uint32_t index, image *out)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(path, NULL, &asset, ERR));
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, index);
    require(frame, "%s has no frame %u", path, index);
    *out = (image){frame->full_width, frame->full_height, frame->pivot_x, frame->pivot_y, {{0}}};
    assert_ok(trp_sprite_frame_pixels(asset, index, out->pixels[0], sizeof out->pixels, ERR));
    trp_asset_destroy(asset);
}

TEST(every_clip_and_direction_is_a_tag_of_the_clips_length)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import(SHEET, NULL, &asset, ERR));
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 8);
    assert_int_equal(trp_asset_get_info(asset)->sprite_frame_count, 4 * 3 + 4 * 2);
    assert_string_equal(trp_asset_sprite_clip(asset, 1)->name, "walk_90");
    assert_string_equal(trp_asset_sprite_clip(asset, 7)->name, "run_270");
    assert_int_equal(trp_asset_sprite_clip(asset, 1)->duration, TRP_TICKS_PER_SECOND);
    assert_int_equal(trp_asset_sprite_clip(asset, 7)->duration, TRP_TICKS_PER_SECOND * 7 / 10);
    trp_asset_destroy(asset);
}

typedef struct outline {
    float left, top, right, bottom; /* from the pivot */
    uint32_t soft_pixels;
} outline;

static outline outline_of(uint32_t frame)
{
    static image cell;
    read_image(SHEET, frame, &cell);
    outline found = {1e9F, 1e9F, -1e9F, -1e9F, 0};
    for (uint32_t i = 0; i < cell.width * cell.height; i++) {
        const uint32_t column = i % cell.width, row = i / cell.width;
        if (cell.pixels[i][3] == 0)
            continue;
        assert_true(column > 0 && row > 0 && column + 1 < cell.width && row + 1 < cell.height);
        const float x = (float)column - cell.pivot_x, y = (float)row - cell.pivot_y;
        found = (outline){fminf(found.left, x), fminf(found.top, y), fmaxf(found.right, x + 1),
                          fmaxf(found.bottom, y + 1), found.soft_pixels + (cell.pixels[i][3] != 255)};
    }
    return found;
}

TEST(the_character_stands_on_the_pivot_and_points_its_rifle_the_way_it_faces)
{
    const outline right = outline_of(3), left = outline_of(9);
    assert_near(right.bottom, 0, 1);
    assert_near(right.top, -32, 2);
    assert_true(right.right > -right.left + 2 && right.soft_pixels > 20);
    assert_near(left.left, -right.right, 0);
    assert_near(left.right, -right.left, 0);
}

TEST(the_gpu_gives_the_same_frame_thirty_days_in)
{
    expect_run(RUN_TOOL("sprite", SHEET, "--clip", "run_90", "--time", "2592000.6", "-o", "on_cpu.png"), 0, "");
    expect_run(RUN_TOOL("sprite", SHEET, "--clip", "run_90", "--time", "2592000.6", "-o", "on_gpu.png", "--gpu"), 0,
               "");
    assert_true(files_are_equal("on_cpu.png", "on_gpu.png"));
    expect_run(RUN_TOOL("sprite", "turn \"1\".png", "--grid", "2x3", "--time", "0.45", "-o", "on_cpu.png"), 0, "");
    expect_run(RUN_TOOL("sprite", "turn \"1\".png", "--grid", "2x3", "--time", "0.45", "-o", "on_gpu.png", "--gpu"), 0,
               "");
    assert_true(files_are_equal("on_cpu.png", "on_gpu.png"));
}

/* Whether every opaque pixel of the sprite is in the picture as it is, at some one offset. */
static bool holds(const image *whole, const image *sprite)
{
    for (uint32_t at = 0; at + sprite->height * whole->width <= whole->width * whole->height; at++) {
        bool same = true;
        for (uint32_t i = 0; same && i < sprite->width * sprite->height; i++) {
            const uint8_t *there = whole->pixels[at + i / sprite->width * whole->width + i % sprite->width];
            same = sprite->pixels[i][3] != 255 || memcmp(there, sprite->pixels[i], 4) == 0;
        }
        if (same)
            return true;
    }
    return false;
}

TEST(render_shows_the_chosen_frame_pixel_for_pixel)
{
    static image whole, sprite;
    expect_run(RUN_TOOL("render", SHEET, "--clip", "walk_90", "--time", "0.5", "--size", "71x51", "-o", "walker.png"),
               0, "");
    read_image("walker.png", 0, &whole);
    for (uint32_t frame = 3; frame < 6; frame++) {
        read_image(SHEET, frame, &sprite);
        assert_true(holds(&whole, &sprite) == (frame == 4));
    }
}

TEST(the_benchmark_reports_each_kind)
{
    const tool_result result =
        RUN_TOOL("bench", "sprites", "--players", "100", "--count", "100", "--size", "64x64", "--json");
    expect_run(result, 0, "");
    assert_true(strstr(result.output, "ns_per_player") && strstr(result.output, "\"flipbook\""));
}

TEST(events_are_on_the_frames_that_show_them)
{
    expect_run(RUN_TOOL("sheet", "-o", "events.png", "--clip", "walk", "--directions", "2", "--fps", "4", "--size", "8",
                        "--event", "walk@0.5=step", "--event", "walk@0.7=dust"),
               0, "");
    json_t *root = json_load_file("events.json", 0, NULL);
    const char *name = NULL;
    int step = 0, dust = 0;
    assert_int_equal(json_unpack(root, "{s{s[{}{s[{si}{si ss}]}]}}", "meta", "frameTags", "events", "frame", &step,
                                 "frame", &dust, "name", &name),
                     0);
    assert_int_equal(step, 4 + 2);
    assert_int_equal(dust, 4 + 2);
    assert_string_equal(name, "dust");
    json_decref(root);
}

TEST(wrong_requests_say_why_and_write_nothing)
{
    expect_run(RUN_TOOL("sheet", "-o", "none.gif"), 2, "OUT.png");
    expect_run(RUN_TOOL("sheet", "-o", "none.png", "--clip", "fly"), 1, "no clip 'fly'");
    expect_run(RUN_TOOL("sheet", "-o", "none.png", "--hide", "hat"), 1, "no mesh 'hat'");
    expect_run(RUN_TOOL("sheet", "-o", "none.png", "--directions", "360", "--fps", "240"), 1, "65535 frames");
    expect_run(RUN_TOOL("sheet", SHEET, "-o", "none.png"), 1, "no character");
    expect_run(RUN_TOOL("sheet", SHEET, "-o", "turn \"1\".png"), 2, "overwrite");
    expect_run(RUN_TOOL("render", SHEET, "--clip", "fly", "--size", "8x8", "-o", "none.png"), 1, "no clip 'fly'");
    expect_run(RUN_TOOL("render", SHEET, MANNEQUIN_PATH, "--no-levels", "-o", "none.png"), 1, "cannot share a scene");
    assert_false(file_exists("none.png") || file_exists("none.json"));
}

TEST(neither_file_appears_without_the_other)
{
    static const char *const PAIRS[2][3] = {{"a.png", "a.json", "a.png"}, {"b.png", "b.png", "b.json"}};
    for (uint32_t i = 0; i < 2; i++) {
        const char *output = PAIRS[i][0], *blocked = PAIRS[i][1], *other = PAIRS[i][2];
        remove(other);
        mkdir(blocked, 0700);
        expect_run(RUN_TOOL("sheet", "-o", output, "--clip", "walk", "--directions", "1", "--fps", "1", "--size", "8"),
                   1, blocked);
        assert_false(file_exists(other));
    }
}

TEST(clips_have_modes_of_their_own_under_layers_at_a_fixed_scale)
{
    expect_run(RUN_TOOL("sheet", "-o", "plain.png", "--clip", "walk", "--mode", "ping-pong", "--clip", "run", "--mode",
                        "clamp", "--clip", "walk", "--directions", "1", "--fps", "3", "--scale", "20", "--tilt", "0"),
               0, "");
    trp_asset *asset = NULL;
    assert_ok(trp_import("plain.json", NULL, &asset, ERR));
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->mode, TRP_PLAY_PING_PONG);
    assert_int_equal(trp_asset_sprite_clip(asset, 1)->repeat_count, 1);
    assert_true(trp_asset_sprite_clip(asset, 2)->mode == TRP_PLAY_LOOP &&
                trp_asset_sprite_clip(asset, 2)->repeat_count == 0);
    assert_in_range(trp_asset_sprite_frame(asset, 0)->pivot_y, 35, 40); /* 1.8 m, and a clear pixel */
    trp_asset_destroy(asset);

    /* A whole layer hides the clip below it. */
    static image layered, alone;
    expect_run(
        RUN_TOOL("sheet", "-o", "layered.png", "--clip", "walk", "--layer", "run", "--directions", "1", "--fps", "1"),
        0, "");
    expect_run(RUN_TOOL("sheet", "-o", "alone.png", "--clip", "run", "--directions", "1", "--fps", "1"), 0, "");
    read_image("layered.json", 0, &layered);
    read_image("alone.json", 0, &alone);
    assert_memory_equal(&layered, &alone, sizeof alone);
    expect_run(RUN_TOOL("sheet", "-o", "wrong.png", "--mode", "clamp"), 2, "after a --clip");
    expect_run(RUN_TOOL("sheet", "-o", "wrong.png", "--layer", "aim", "--mask", "tail"), 1, "tail");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_have_modes_of_their_own_under_layers_at_a_fixed_scale),
        cmocka_unit_test(every_clip_and_direction_is_a_tag_of_the_clips_length),
        cmocka_unit_test(the_character_stands_on_the_pivot_and_points_its_rifle_the_way_it_faces),
        cmocka_unit_test(the_gpu_gives_the_same_frame_thirty_days_in),
        cmocka_unit_test(render_shows_the_chosen_frame_pixel_for_pixel),
        cmocka_unit_test(the_benchmark_reports_each_kind),
        cmocka_unit_test(events_are_on_the_frames_that_show_them),
        cmocka_unit_test(wrong_requests_say_why_and_write_nothing),
        cmocka_unit_test(neither_file_appears_without_the_other),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
