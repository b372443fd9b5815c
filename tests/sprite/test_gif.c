#include "sprite_files.h"

enum {
    KEEP = 1,
    CLEAR_AFTER = 2,
    RESTORE_AFTER = 3,
    HAS_FOUR_COLORS = 0x81,
    INTERLACED = 0x40
};

typedef struct gif_image {
    uint32_t x, y, disposal, delay;
    uint32_t flags;
} gif_image;

static file_bytes gif_begin(uint32_t width, uint32_t height)
{
    file_bytes file = {"GIF89a", 6};
    put_number(&file, width | height << 16, 4);
    put_number(&file, HAS_FOUR_COLORS | 3 << 8, 3); /* the background is blue, and never shown */
    put_bytes(&file, (const uint8_t[]){9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255}, 12);
    return file;
}

static void gif_loop(file_bytes *file, uint32_t count)
{
    put_bytes(file, "\x21\xFF\x0BNETSCAPE2.0\x03\x01", 16);
    put_number(file, count, 3);
}

/* With 7-bit pixels, each LZW code of a short image is one byte. Index 0 is transparent. */
static void gif_add(file_bytes *file, gif_image image, const char *picture)
{
    static const char letters[] = ".RGB";
    put_bytes(file, "\x21\xF9\x04", 3);
    put_number(file, image.disposal << 2 | 1, 1);
    put_number(file, image.delay, 4);
    put_bytes(file, ",", 1);
    put_number(file, image.x | image.y << 16, 4);
    put_number(file, picture_width(picture) | picture_height(picture) << 16, 4);
    put_number(file, image.flags, 1);
    if (image.flags & HAS_FOUR_COLORS)
        put_bytes(file, (const uint8_t[12]){[3] = 255, 255, 255}, 12); /* index 1 is white */
    put_bytes(file, (const uint8_t[]){7, (uint8_t)(picture_width(picture) * picture_height(picture) + 2), 0x80}, 3);
    for (const char *at = picture; *at != '\0'; at++) {
        if (*at != '/')
            put_number(file, strchr(letters, *at) - letters, 1);
    }
    put_number(file, 0x81, 2);
}

static trp_asset *gif_import(file_bytes *file)
{
    put_bytes(file, ";", 1);
    return import_bytes("made.gif", file->data, file->size, NULL);
}

static file_bytes disposals(void)
{
    file_bytes file = gif_begin(3, 1);
    gif_loop(&file, 0);
    gif_add(&file, (gif_image){.disposal = KEEP, .delay = 5}, "RR");
    gif_add(&file, (gif_image){.disposal = RESTORE_AFTER}, "G.G");
    gif_add(&file, (gif_image){.x = 1, .disposal = CLEAR_AFTER, .delay = 1}, "B");
    gif_add(&file, (gif_image){.x = 2, .delay = 300, .flags = HAS_FOUR_COLORS}, "RR/RR");
    return file;
}

TEST(each_disposal_leaves_the_right_canvas)
{
    file_bytes file = disposals();
    trp_asset *asset = gif_import(&file);
    assert_picture(asset, 0, "RR.");
    assert_picture(asset, 1, "GRG");
    assert_picture(asset, 2, "RB.");
    assert_picture(asset, 3, "R.W");
    trp_asset_destroy(asset);
}

TEST(a_frame_without_a_delay_is_skipped_unless_none_has_one)
{
    file_bytes file = disposals();
    trp_asset *asset = gif_import(&file);
    assert_int_equal(trp_asset_sprite_frame(asset, 1)->duration, 0);
    assert_clip(asset, 0, "default", "0 2 3");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(3.06));
    trp_asset_destroy(asset);

    file = gif_begin(1, 1);
    gif_add(&file, (gif_image){0}, "R");
    gif_add(&file, (gif_image){0}, "G");
    asset = gif_import(&file);
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.2));
    trp_asset_destroy(asset);
}

TEST(the_loop_count_is_of_passes_after_the_first)
{
    static const uint32_t cases[][3] = {{TRP_NONE, TRP_PLAY_CLAMP, 0}, {0, TRP_PLAY_LOOP, 0}, {2, TRP_PLAY_LOOP, 3}};
    for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
        file_bytes file = gif_begin(1, 1);
        if (cases[i][0] != TRP_NONE)
            gif_loop(&file, cases[i][0]);
        gif_add(&file, (gif_image){.delay = 1}, "R");
        trp_asset *asset = gif_import(&file);
        assert_int_equal(trp_asset_sprite_clip(asset, 0)->mode, cases[i][1]);
        assert_int_equal(trp_asset_sprite_clip(asset, 0)->repeat_count, cases[i][2]);
        trp_asset_destroy(asset);
    }
}

TEST(interlaced_rows_land_in_order)
{
    file_bytes file = gif_begin(2, 6);
    gif_add(&file, (gif_image){.flags = INTERLACED}, "RR/GG/RB/RG/GR/GB");
    trp_asset *asset = gif_import(&file);
    assert_picture(asset, 0, "RR/RG/RB/GR/GG/GB");
    trp_asset_destroy(asset);
}

TEST(a_still_gif_can_be_a_grid)
{
    file_bytes file = gif_begin(4, 2);
    gif_add(&file, (gif_image){.x = 1, .y = 1}, "RG");
    const trp_import_desc *desc =
        TRP_DESC(trp_import_desc, .grid = TRP_DESC(trp_flipbook_desc, .columns = 2, .rows = 1));
    trp_asset *asset = import_bytes("made.gif", file.data, file.size, desc);
    assert_picture(asset, 0, "../.R");
    assert_picture(asset, 1, "../G.");
    assert_true(has_warning(asset, "no end mark"));
    trp_asset_destroy(asset);

    file = disposals();
    assert_fails(try_import("made.gif", file.data, file.size, desc, ERR), TRP_ERR_ARGUMENT, "has 4 frames");
}

TEST(bad_files_and_failing_allocations_give_errors)
{
    file_bytes file = disposals();
    assert_fails(try_import("made.gif", file.data, file.size - 3, NULL, ERR), TRP_ERR_TRUNCATED, "ends early");
    assert_survives_damage((const memory_file[]){{"made.gif", file.data, file.size}, {0}}, (trp_import_desc){0});

    file = gif_begin(60000, 60000);
    gif_add(&file, (gif_image){0}, "R");
    assert_fails(try_import("made.gif", file.data, file.size, NULL, ERR), TRP_ERR_LIMIT, "max_image_side");
    file = gif_begin(1, 1);
    put_bytes(&file, ";", 1);
    assert_fails(try_import("made.gif", file.data, file.size, NULL, ERR), TRP_ERR_CORRUPT, "no image");
}

TEST(short_delays_are_kept_with_a_warning_or_timed_as_browsers_do)
{
    file_bytes file = disposals();
    trp_asset *asset = gif_import(&file);
    assert_true(has_warning(asset, "--browser-delays"));
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(3.06));
    trp_asset_destroy(asset);
    asset =
        import_bytes("made.gif", file.data, file.size, TRP_DESC(trp_import_desc, .flags = TRP_IMPORT_BROWSER_DELAYS));
    assert_null(trp_asset_warning(asset, 0));
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(3.25));
    trp_asset_destroy(asset);
}

TEST(stray_bytes_between_blocks_are_skipped)
{
    file_bytes file = gif_begin(1, 1);
    gif_add(&file, (gif_image){.delay = 5}, "R");
    put_bytes(&file, "\0\0\x7F", 3);
    gif_add(&file, (gif_image){.delay = 5}, "G");
    trp_asset *asset = gif_import(&file);
    assert_picture(asset, 1, "G");
    assert_true(has_warning(asset, "stray bytes"));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_disposal_leaves_the_right_canvas),
        cmocka_unit_test(a_frame_without_a_delay_is_skipped_unless_none_has_one),
        cmocka_unit_test(the_loop_count_is_of_passes_after_the_first),
        cmocka_unit_test(interlaced_rows_land_in_order),
        cmocka_unit_test(a_still_gif_can_be_a_grid),
        cmocka_unit_test(bad_files_and_failing_allocations_give_errors),
        cmocka_unit_test(short_delays_are_kept_with_a_warning_or_timed_as_browsers_do),
        cmocka_unit_test(stray_bytes_between_blocks_are_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
