#include <stdio.h>

#include <jansson.h>

#include "aseprite_file.h"
#include "tool/run_tool.h"

static void save(const char *path, file_bytes bytes)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0, "cannot write %s",
            path);
}

static int set_up(void **state)
{
    (void)state;
    aseprite_file hero = ase_begin(3, 1, 32, ASE_HAS_OPACITY);
    ase_add_layer(&hero, (ase_layer){0});
    ase_tag(&hero, "sway", 1, 3, 2, 0);
    ase_tag(&hero, "\x1B[2J\"fall\"", 0, 1, 0, 1);
    for (size_t i = 0; i < 3; i++)
        ase_frame(&hero, 200);
    ase_picture_cel(&hero, (ase_cel){.x = 1}, "G");
    save("hero.ase", hero.bytes);
    save("cells.tga", make_tga("RG/BW/M."));
    save("run_10.tga", make_tga("R."));
    save("run_2.tga", make_tga(".B"));
    return 0;
}

static json_t *parse(tool_result result)
{
    expect_run(result, 0, "");
    json_t *root = json_loads(result.output, 0, NULL);
    require(root, "not JSON: %s", result.output);
    return root;
}

static double printed(tool_result result, const char *key)
{
    json_t *root = parse(result);
    require(json_is_number(json_object_get(root, key)), "no number '%s' in %s", key, result.output);
    const double value = json_number_value(json_object_get(root, key));
    json_decref(root);
    return value;
}

#define FRAME_OF(...) ((uint32_t)printed(RUN_TOOL("sprite", "--json", __VA_ARGS__), "frame"))

static void assert_written(const char *expected)
{
    trp_asset *asset = NULL;
    assert_ok(trp_import("frame.png", NULL, &asset, ERR));
    assert_picture(asset, 0, expected);
    trp_asset_destroy(asset);
    remove("frame.png");
}

TEST(a_frame_is_written_untrimmed_from_a_source_or_a_baked_file)
{
    expect_run(RUN_TOOL("bake", "hero.ase", "-o", "hero.troupe"), 0, "");
    static const char *const paths[] = {"hero.ase", "hero.troupe"};
    for (size_t i = 0; i < TRP_COUNT_OF(paths); i++) {
        const tool_result result = RUN_TOOL("sprite", paths[i], "--frame", "3", "-o", "frame.png", "--json");
        assert_near(printed(result, "duration_ms"), 200, 0);
        assert_written(".G.");
    }
}

TEST(time_follows_the_clips_mode_or_runs_through_all_frames)
{
    assert_int_equal(FRAME_OF("hero.ase", "--clip", "sway", "--time", "0.6"), 2);
    assert_int_equal(FRAME_OF("hero.ase", "--clip", "sway", "--time", "0.6", "--mode", "loop"), 1);
    assert_int_equal(FRAME_OF("hero.ase", "--clip", "sway", "--time", "0", "--reverse"), 3);
    assert_int_equal(FRAME_OF("hero.ase", "--clip", "#1", "--time", "0.3"), 1);
    assert_int_equal(FRAME_OF("hero.ase", "--time", "0.5"), 3);
    assert_int_equal(FRAME_OF("hero.ase", "--time", "0.7"), 0);
}

TEST(a_grid_plays_as_a_flipbook)
{
    assert_int_equal(FRAME_OF("cells.tga", "--grid", "2x3", "--fps", "4", "--time", "0.5", "-o", "frame.png"), 2);
    assert_written("B");
    assert_int_equal(FRAME_OF("cells.tga", "--grid", "2x3", "--time", "0", "--reverse"), 5);
    assert_int_equal(FRAME_OF("cells.tga", "--grid", "2x3", "--time", "0.5", "--frames", "4", "--reverse"), 2);
    assert_int_equal(FRAME_OF("cells.tga", "--grid", "2x3", "--fps", "13", "--time", "2592001"), 1);
    assert_int_equal(FRAME_OF("cells.tga", "--grid", "2x3", "--frame", "4", "--color-key", "ff00ff", "-o", "frame.png"),
                     4);
    assert_written(".");
}

TEST(loose_frames_bake_into_a_clip)
{
    expect_run(RUN_TOOL("bake", "run_10.tga", "run_2.tga", "--fps", "2", "-o", "run.troupe"), 0, "");
    assert_int_equal(FRAME_OF("run.troupe", "--clip", "run", "--time", "0.4", "-o", "frame.png"), 1);
    assert_written(".B");
}

TEST(info_lists_clips_and_keeps_their_names_harmless)
{
    json_t *root = parse(RUN_TOOL("info", "hero.ase", "--json"));
    const json_t *clip = json_array_get(json_object_get(root, "clips"), 1);
    assert_string_equal(json_string_value(json_object_get(clip, "name")), "\x1B[2J\"fall\"");
    assert_near(json_number_value(json_object_get(clip, "duration")), 0.3, 1e-9);
    assert_int_equal(json_array_size(json_object_get(root, "frames")), 4);
    json_decref(root);

    const tool_result text = RUN_TOOL("info", "hero.ase");
    assert_non_null(strstr(text.output, "sway: 0.600 s"));
    assert_null(strchr(text.output, '\x1B'));
}

TEST(failures_and_wrong_calls_are_told_apart)
{
    expect_run(RUN_TOOL("sprite", "hero.ase", "--frame", "4", "-o", "frame.png"), 1, "no frame 4");
    assert_false(file_exists("frame.png"));
    expect_run(RUN_TOOL("sprite", "hero.ase", "--clip", "jump", "--time", "0"), 1, "no clip 'jump'");
    expect_run(RUN_TOOL("sprite", "hero.ase", "--frame", "0", "-o", "nowhere/frame.png"), 1, "nowhere/frame.png");
    expect_run(RUN_TOOL("sprite", "cells.tga", "--grid", "2x3", "--frames", "7", "--time", "0"), 1, "past the end");
    expect_run(RUN_TOOL("sprite", "hero.ase", "--frame", "0", "-o", "frame.jpg"), 2, "must end in .png");
    assert_false(file_exists("frame.jpg"));
    expect_run(RUN_TOOL("sprite", "hero.ase"), 2, "--frame or --time");
    expect_run(RUN_TOOL("sprite", "hero.ase", "--frame", "0", "--time", "0"), 2, "--frame or --time");
    expect_run(RUN_TOOL("sprite", "hero.ase", "--time", "0", "--frames", "2"), 2, "need --grid");
    expect_run(RUN_TOOL("sprite", "cells.tga", "--grid", "0x3", "--time", "0"), 2, "--grid");
    expect_run(RUN_TOOL("sprite", "cells.tga", "--frame", "0", "--color-key", "pink"), 2, "hexadecimal");
    expect_run(RUN_TOOL("sprite", "cells.tga", "--frame", "0", "-o", "./cells.tga"), 2, "overwrite");
}

TEST(no_output_overwrites_an_atlas_image)
{
    save("atlas.png", make_tga("RG"));
    save("original.png", make_tga("RG"));
    write_text_file("atlas.json",
                    "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}],\"meta\":{\"image\":\"ATLAS.PNG\"}}");
    expect_run(RUN_TOOL("sprite", "atlas.json", "--frame", "0", "-o", "./atlas.png"), 1, "would overwrite its image");
    expect_run(RUN_TOOL("render", "atlas.json", "-o", "atlas.png"), 1, "would overwrite its image");
    expect_run(RUN_TOOL("bake", "atlas.json", "-o", "atlas.png", "--force"), 1, "would overwrite its image");
    assert_true(files_are_equal("atlas.png", "original.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_is_written_untrimmed_from_a_source_or_a_baked_file),
        cmocka_unit_test(time_follows_the_clips_mode_or_runs_through_all_frames),
        cmocka_unit_test(a_grid_plays_as_a_flipbook),
        cmocka_unit_test(loose_frames_bake_into_a_clip),
        cmocka_unit_test(info_lists_clips_and_keeps_their_names_harmless),
        cmocka_unit_test(failures_and_wrong_calls_are_told_apart),
        cmocka_unit_test(no_output_overwrites_an_atlas_image),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
