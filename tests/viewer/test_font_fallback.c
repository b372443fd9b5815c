#include <stdio.h>

#include <sys/stat.h>
#include <unistd.h>

#include <troupe/import.h>

#include "support/test.h"
#include "tool/run_tool.h"
#include "viewer/font_fallback.h"

#define DEJAVU "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

static uint32_t count_letters(const letter_set *letters)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < LETTER_COUNT; i++)
        count += letters_have(letters, i);
    return count;
}

TEST(only_whole_letters_of_the_first_plane_are_kept)
{
    letter_set letters = {0};
    assert_false(letters_add_text(&letters, "plain \U0001F600 \xFF \xB1 \xEA\xB1"));
    assert_true(letters_add_text(&letters, "\xEA걷기 Ж"));
    assert_false(letters_add_text(&letters, "기"));
    assert_true(letters_have(&letters, 0xAC77) && letters_have(&letters, 0xAE30) && letters_have(&letters, 0x416));
    assert_int_equal(count_letters(&letters), 3);
}

TEST(joints_and_events_bring_their_letters)
{
    static const char text[] = "HIERARCHY ROOT 골반 { OFFSET 0 0 0 CHANNELS 1 Zrotation End Site { OFFSET 0 1 0 } }\n"
                               "MOTION\nFrames: 2\nFrame Time: 1\n0\n45\n";
    const trp_clip_marker step = {"#0", "足", 0.5};
    trp_asset *asset = NULL;
    assert_ok(trp_import_memory("a.bvh", text, strlen(text),
                                TRP_DESC(trp_import_desc, .markers = &step, .marker_count = 1), &asset, ERR));
    letter_set letters = {0};
    assert_true(letters_add_names(&letters, asset));
    assert_true(letters_have(&letters, 0xACE8) && letters_have(&letters, 0xBC18) && letters_have(&letters, 0x8DB3));
    assert_false(letters_add_names(&letters, asset));
    trp_asset_destroy(asset);
}

TEST(fonts_that_cannot_be_read_or_add_nothing_are_passed_over)
{
    if (!file_exists(DEJAVU))
        skip();
    letter_set letters = {0};
    system_font fonts[MOST_FONTS];
    letters_add_text(&letters, "ქ걷");
    mkdir("fonts", 0777);
    write_text_file(
        "fonts.conf",
        "<fontconfig><dir prefix='relative'>fonts</dir><cachedir prefix='xdg'>font_cache</cachedir></fontconfig>");
    char folder[1024], config[1100];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(config, sizeof config, "%s/fonts.conf", folder);
    setenv("FONTCONFIG_FILE", config, 1);
    setenv("XDG_CACHE_HOME", folder, 1);
    remove("fonts/good.ttf");
    remove("fonts/twin.ttf");
    write_text_file("fonts/empty.ttf", "");
    write_text_file("fonts/bitmaps.bdf",
                    "STARTFONT 2.1\nFONT dots\nSIZE 1 75 75\nFONTBOUNDINGBOX 1 1 0 0\nSTARTPROPERTIES 2\n"
                    "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\n"
                    "STARTCHAR a\nENCODING 44151\nDWIDTH 1 0\nBBX 1 1 0 0\nBITMAP\n80\nENDCHAR\nENDFONT\n");
    assert_int_equal(find_fonts(&letters, fonts), 0);

    assert_int_equal(symlink(DEJAVU, "fonts/good.ttf"), 0);
    assert_int_equal(symlink(DEJAVU, "fonts/twin.ttf"), 0);
    assert_int_equal(find_fonts(&letters, fonts), 1);
    assert_true(files_are_equal(fonts[0].path, DEJAVU));
    assert_int_equal(fonts[0].index, 0);
    assert_near(fonts[0].line_height, 1.164, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_whole_letters_of_the_first_plane_are_kept),
        cmocka_unit_test(joints_and_events_bring_their_letters),
        cmocka_unit_test(fonts_that_cannot_be_read_or_add_nothing_are_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
