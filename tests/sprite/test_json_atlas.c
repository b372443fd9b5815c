#include <stdio.h>

#include "sprite_files.h"

/* The JSON here is written with ' for ". */
#define DOT(x) "{'frame': {'x': " #x ", 'y': 0, 'w': 1, 'h': 1}}"

typedef struct atlas {
    file_bytes json[2], images[2];
    memory_file files[5];
} atlas;

static file_bytes make_json(const char *text)
{
    file_bytes file = {0};
    for (; *text != '\0'; text++)
        put_bytes(&file, *text == '\'' ? "\"" : text, 1);
    return file;
}

/* The files last until the next call. Images are known by their content, so these may be TGAs. */
static const memory_file *lay_out(const char *json, const char *more_json)
{
    static atlas made;
    made = (atlas){.json = {make_json(json), make_json(more_json)}, .images = {make_tga("RGB/WM./BBR"), make_tga("M")}};
    made.files[0] = (memory_file){"art/hero.sheet.json", made.json[0].data, made.json[0].size};
    made.files[1] = (memory_file){"art/hero.png", made.images[0].data, made.images[0].size};
    made.files[2] = (memory_file){"art/more.json", made.json[1].data, made.json[1].size};
    made.files[3] = (memory_file){"art/more.png", made.images[1].data, made.images[1].size};
    return made.files;
}

static trp_asset *import_json(const char *json)
{
    return import_files(lay_out(json, ""), (trp_import_desc){0});
}

static trp_status try_json(const char *json, trp_error *err)
{
    trp_asset *asset = NULL;
    const trp_status status = try_files(lay_out(json, "{'frames': 3}"), (trp_import_desc){0}, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(trimmed_and_rotated_frames_keep_the_files_order_and_their_pivots)
{
    trp_asset *asset = import_json(
        "{'frames': {"
        "'z': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'spriteSourceSize': {'x': 1, 'y': 1, 'w': 2, 'h': 1},"
        "      'sourceSize': {'w': 4, 'h': 2}, 'pivot': {'x': 0.25, 'y': 1}},"
        "'a': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, 'rotated': true, 'anchor': {'x': 0, 'y': 0.5}},"
        "'m': {'frame': {'x': 2, 'y': 2, 'w': 1, 'h': 1}, 'duration': 40}}}");
    assert_picture(asset, 0, "..../.RG.");
    assert_picture(asset, 1, "GMB/RWB");
    assert_pivot(asset, 0, 1, 2);
    assert_pivot(asset, 1, 0, 1);
    assert_pivot(asset, 2, 0.5F, 0.5F);
    assert_clip(asset, 0, "default", "0 1 2");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.24));
    trp_asset_destroy(asset);
}

static const char tagged[] =
    "{'frames': {'hero 0.aseprite': " DOT(0) ", 'hero 1.aseprite': " DOT(1) ", 'hero 2.aseprite': " DOT(
        2) "},"
           " 'meta': {'app': 'https://www.aseprite.org/', 'frameTags': ["
           "  {'name': 'spin', 'from': 1, 'to': 2, 'direction': 'pingpong_reverse', 'repeat': '3'},"
           "  {'name': 'idle', 'from': 0, 'to': 2, 'direction': 'reverse', 'repeat': 2},"
           "  {'name': 'spin', 'from': 0, 'to': 1, 'direction': 'forward'}],"
           " 'slices': [{'name': 'feet', 'keys': [{'frame': 1, 'bounds': {'x': 2, 'y': 3, 'w': 1, 'h': 1},"
           "                                       'pivot': {'x': 1, 'y': -1}}]}]}}";

TEST(tags_repeat_by_a_string_and_may_share_a_name)
{
    trp_asset *asset = import_json(tagged);
    assert_string_equal(trp_asset_get_info(asset)->source_format, "Aseprite JSON");
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 3);
    assert_clip(asset, 0, "spin", "2 1");
    assert_clip(asset, 1, "idle", "2 1 0");
    assert_clip(asset, 2, "spin", "0 1");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->mode, TRP_PLAY_PING_PONG);
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->repeat_count, 3);
    assert_int_equal(trp_asset_sprite_clip(asset, 1)->repeat_count, 2);
    assert_pivot(asset, 0, 0.5F, 0.5F);
    assert_pivot(asset, 2, 3, 2);
    trp_asset_destroy(asset);
}

TEST(tagged_frames_that_a_formatter_has_sorted_get_a_warning)
{
    trp_asset *asset = import_json("{'frames': {'a 1': " DOT(0) ", 'a 10': " DOT(1) ", 'a 2': " DOT(
        2) "},"
           " 'meta': {'frameTags': [{'name': 'all', 'from': 0, 'to': 2}]}}");
    assert_true(has_warning(asset, "frame 'a 2' is out of order"));
    trp_asset_destroy(asset);
}

TEST(an_absent_absolute_or_stale_image_path_means_the_png_beside_the_file)
{
    static const char *const metas[] = {"", "'image': ''", "'image': '/home/artist/out/hero.png'",
                                        "'image': 'C:\\\\Art\\\\HERO.PNG'", "'image': '../old name.png'"};
    for (size_t i = 0; i < TRP_COUNT_OF(metas); i++) {
        char json[256];
        snprintf(json, sizeof json, "{'meta': {%s}, 'frames': [" DOT(1) "]}", metas[i]);
        trp_asset *asset = import_json(json);
        assert_picture(asset, 0, "G");
        assert_int_equal(has_warning(asset, "the image 'old name.png' is missing"), strstr(json, "old") != NULL);
        trp_asset_destroy(asset);
    }
}

TEST(numbered_names_group_into_clips_in_natural_order)
{
    trp_asset *asset = import_json("{'frames': {'run_10.png': " DOT(0) ", 'logo.png': " DOT(0) ", 'hit/002': " DOT(
        0) ", 'run_2.png': " DOT(0) ","
                                    " 'hit/001': " DOT(0) ", 'run_99999999999999999999': " DOT(0) ", 'run_0.png': " DOT(
                                        0) ","
                                           " 'Die (10).png': " DOT(0) ", 'Die (9).png': " DOT(0) "}}");
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 3);
    assert_clip(asset, 0, "run", "6 3 0 5");
    assert_clip(asset, 1, "hit", "4 2");
    assert_clip(asset, 2, "Die", "8 7");
    trp_asset_destroy(asset);
}

static const char first_page[] = "{'frames': {'a1': " DOT(0) ", 'a2': " DOT(
    1) "},"
       " 'animations': {'glow': ['a2', 'b', 'a2'], 'lost': ['c']},"
       " 'meta': {'image': 'hero.png', 'related_multi_packs': ['more.json']}}";
static const char second_page[] =
    "{'frames': {'b': " DOT(0) "}, 'animations': {'still': ['a1']},"
                               " 'meta': {'image': 'more.png', 'related_multi_packs': ['hero.sheet.json']}}";

TEST(animations_run_across_the_pages_of_a_multipack)
{
    trp_asset *asset = import_files(lay_out(first_page, second_page), (trp_import_desc){.frames_per_second = 25});
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, 2);
    assert_clip(asset, 0, "glow", "1 2 1");
    assert_clip(asset, 1, "still", "0");
    assert_picture(asset, 2, "M");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->texture, TRP_NONE);
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.12));
    assert_true(has_warning(asset, "'lost': there is no frame 'c'"));
    trp_asset_destroy(asset);
}

TEST(one_file_can_list_several_pages)
{
    trp_asset *asset = import_json("{'textures': [{'image': 'more.png', 'frames': [" DOT(
        0) "]},"
           " {'image': 'hero.png', 'size': {'w': 6, 'h': 6}, 'frames': [" DOT(2) "]}]}");
    assert_picture(asset, 0, "M");
    assert_picture(asset, 1, "B");
    assert_true(has_warning(asset, "is 3x3, but the atlas was made for one of 6x6"));
    trp_asset_destroy(asset);
}

TEST(errors_say_which_frame_or_image)
{
    assert_fails(try_json("{'frames': {'far': " DOT(3) "}}", ERR), TRP_ERR_CORRUPT,
                 "frame 'far' (1x1 at 3, 0) lies outside its image 'hero.png' (3x3)");
    assert_fails(try_json("{'frames': {'odd': " DOT(-1) "}}", ERR), TRP_ERR_CORRUPT,
                 "frame 'odd' (1x1 at -1, 0) lies outside");
    assert_fails(try_json("{'frames': {'bare': {}}}", ERR), TRP_ERR_CORRUPT, "frame 'bare' has no valid 'x'");
    assert_fails(try_json("{'frames': []}", ERR), TRP_ERR_CORRUPT, "no frames");
    assert_fails(try_json("{'frames': [{'x': 0, 'y': 0, 'w': 1, 'h': 1, 'sourceSize': {'w': 99999, 'h': 1}}]}", ERR),
                 TRP_ERR_LIMIT, "max_image_side");
    assert_fails(try_json(first_page, ERR), TRP_ERR_CORRUPT, "'more.json': the atlas has no list of frames");
    assert_fails(try_json("{'frames': [], 'meta': {'related_multi_packs': ['x.json']}}", ERR), TRP_ERR_IO, "'x.json'");

    const file_bytes alone = make_json("{'frames': [" DOT(0) "], 'meta': {'image': 'lost.png'}}");
    trp_asset *asset = NULL;
    assert_fails(
        try_files((const memory_file[]){{"a.json", alone.data, alone.size}, {0}}, (trp_import_desc){0}, &asset, ERR),
        TRP_ERR_IO, "image is missing: 'lost.png'");
}

TEST(cut_files_and_failing_allocations_give_errors)
{
    assert_survives_damage(lay_out(tagged, ""), (trp_import_desc){0});
    assert_survives_damage(lay_out(first_page, second_page), (trp_import_desc){0});
}

TEST(what_an_asset_cannot_hold_is_a_warning)
{
    trp_asset *asset =
        import_json("{'frames': [{'x': 0, 'y': 0, 'w': 1, 'h': 1, 'vertices': [[0, 0]], 'tags': []}], 'skins': 2,"
                    " 'meta': {'scale': '0.5', 'normalMap': 'n.png', 'layers': [{'cels': [{'data': 'hit'}]}]}}");
    static const char *const parts[] = {"frames' 'vertices'", "atlas's 'skins'", "scale of 0.5", "normal map",
                                        "event 'hit'"};
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++)
        require(has_warning(asset, parts[i]), "no warning of %s", parts[i]);
    assert_null(trp_asset_warning(asset, TRP_COUNT_OF(parts)));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimmed_and_rotated_frames_keep_the_files_order_and_their_pivots),
        cmocka_unit_test(tags_repeat_by_a_string_and_may_share_a_name),
        cmocka_unit_test(tagged_frames_that_a_formatter_has_sorted_get_a_warning),
        cmocka_unit_test(an_absent_absolute_or_stale_image_path_means_the_png_beside_the_file),
        cmocka_unit_test(numbered_names_group_into_clips_in_natural_order),
        cmocka_unit_test(animations_run_across_the_pages_of_a_multipack),
        cmocka_unit_test(one_file_can_list_several_pages),
        cmocka_unit_test(errors_say_which_frame_or_image),
        cmocka_unit_test(cut_files_and_failing_allocations_give_errors),
        cmocka_unit_test(what_an_asset_cannot_hold_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
