#include <stdio.h>

#include <stb_image_write.h>

#include "sprite_files.h"

#define GRID(across, down, ...) TRP_DESC(trp_flipbook_desc, .columns = (across), .rows = (down), __VA_ARGS__)

static trp_asset *import_picture(const char *picture, trp_import_desc desc)
{
    const file_bytes file = make_tga(picture);
    return import_files((const memory_file[]){{"sheet.tga", file.data, file.size}, {0}}, desc);
}

TEST(an_image_alone_is_one_frame_and_stays_whole)
{
    trp_asset *asset = import_picture("..../.RM.", (trp_import_desc){.color_key = TRP_COLOR_KEY(0xFF00FF)});
    assert_picture(asset, 0, "..../.R..");
    assert_clip(asset, 0, "default", "0");
    assert_int_equal(trp_asset_texture(asset, 0)->width, 4);
    assert_string_equal(trp_asset_get_info(asset)->source_format, "TGA");
    trp_asset_destroy(asset);
}

TEST(options_for_characters_are_refused)
{
    static const uint8_t one_pixel_tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 9, 9, 9};
    const trp_import_desc desc = {.struct_size = sizeof desc, .flags = TRP_IMPORT_ROOT_MOTION};
    assert_fails(try_import("dot.tga", one_pixel_tga, sizeof one_pixel_tga, &desc, ERR), TRP_ERR_UNSUPPORTED,
                 "for characters");
}

TEST(a_grid_skips_its_margin_and_spacing)
{
    const trp_flipbook_desc *grid =
        GRID(2, 2, .margin = 1, .spacing = 1, .first_cell = 1, .frames_per_second = 20,
             .flags = TRP_FLIPBOOK_REVERSE | TRP_FLIPBOOK_BY_COLUMNS, .mode = TRP_PLAY_CLAMP);
    trp_asset *asset = import_picture("MMMMMMM/MRGMBBM/MMMMMMM/MGGMW.M/MMMMMMM", (trp_import_desc){.grid = grid});
    assert_picture(asset, 0, "RG");
    assert_picture(asset, 1, "GG");
    assert_picture(asset, 2, "BB");
    assert_picture(asset, 3, "W.");
    assert_clip(asset, 0, "default", "3 2 1");
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->mode, TRP_PLAY_CLAMP);
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.15));
    assert_int_equal(trp_asset_get_info(asset)->warning_count, 0);
    trp_asset_destroy(asset);
}

TEST(a_grid_that_does_not_fit_is_reported)
{
    trp_asset *asset = import_picture("RRGGB", (trp_import_desc){.grid = GRID(2, 1, .flags = 0)});
    assert_picture(asset, 1, "GG");
    assert_true(has_warning(asset, "does not divide the 5x1 image"));
    trp_asset_destroy(asset);

    const file_bytes file = make_tga("RG");
    const memory_file files[] = {{"a.tga", file.data, file.size}, {0}};
    assert_fails(try_files(files, (trp_import_desc){.grid = GRID(0, 1, .flags = 0)}, &asset, ERR), TRP_ERR_ARGUMENT,
                 "a.tga: the grid is 0x1");
    assert_fails(try_files(files, (trp_import_desc){.grid = GRID(3, 1, .flags = 0)}, &asset, ERR), TRP_ERR_ARGUMENT,
                 "does not fit a 2x1 image");
}

TEST(a_grid_cuts_a_baked_image_too)
{
    const char *path = "test_pictures.troupe";
    trp_asset *asset = import_picture("RG/BW", (trp_import_desc){0});
    for (size_t pass = 0; pass < 2; pass++) {
        assert_ok(trp_asset_save(asset, path, ERR));
        trp_asset_destroy(asset);
        assert_ok(trp_import(path, TRP_DESC(trp_import_desc, .grid = GRID(2, 2, .flags = 0)), &asset, ERR));
        assert_picture(asset, 2, "B");
    }
    trp_asset_destroy(asset);
    assert_fails(trp_import(path, TRP_DESC(trp_import_desc, .grid = GRID(2, 1, .flags = 0)), &asset, ERR),
                 TRP_ERR_ARGUMENT, "has 4 frames");
    remove(path);
}

static const char *const loose_paths[] = {"art/run_10.png", "art/run_2.png", "art/idle1.png",
                                          "art/run_1.png",  "art/idle2.png", "art/sign.png"};
static const char *const loose_pictures[] = {"..../.RR./.RR.", "GGG./..../....", "..../..../....",
                                             "RR../RR../....", "BWB./W.W./BWB.", "MMMMMMMMM"};
enum {
    LOOSE_COUNT = TRP_COUNT_OF(loose_paths)
};

static const memory_file *loose_files(void)
{
    static file_bytes images[LOOSE_COUNT];
    static memory_file files[LOOSE_COUNT + 1];
    for (size_t i = 0; i < LOOSE_COUNT; i++) {
        images[i] = make_tga(loose_pictures[i]);
        files[i] = (memory_file){loose_paths[i], images[i].data, images[i].size};
    }
    return files;
}

static trp_import_desc loose_desc(uint32_t atlas_side)
{
    return (trp_import_desc){
        .clip_files = loose_paths + 1, .clip_file_count = LOOSE_COUNT - 1, .atlas_side = atlas_side};
}

TEST(loose_frames_are_trimmed_shared_and_grouped)
{
    trp_asset *asset = import_files(loose_files(), loose_desc(0));
    assert_int_equal(trp_asset_get_info(asset)->texture_count, 1);
    assert_clip(asset, 0, "run", "3 1 0");
    assert_clip(asset, 1, "idle", "2 4");
    const trp_sprite_frame *first = trp_asset_sprite_frame(asset, 0), *moved = trp_asset_sprite_frame(asset, 3);
    assert_true(first->width == 2 && first->height == 2 && first->offset_x == 1 && first->offset_y == 1);
    assert_true(first->x == moved->x && first->y == moved->y);
    assert_int_equal(trp_asset_sprite_frame(asset, 2)->width, 0);
    trp_asset_destroy(asset);
}

/* A filter reads one texel past a frame's edge, which must be a copy of that edge. */
static void assert_cannot_bleed(const trp_asset *asset, const trp_sprite_frame *frame)
{
    const trp_texture *page = trp_asset_texture(asset, frame->texture);
    const uint32_t right = frame->x + frame->width, bottom = frame->y + frame->height;
    require(frame->x > 0 && frame->y > 0 && right < page->width && bottom < page->height, "a frame has no border");
    for (uint32_t y = frame->y - 1; y <= bottom; y++) {
        for (uint32_t x = frame->x - 1; x <= right; x++) {
            const uint32_t edge_x = TRP_MIN(TRP_MAX(x, frame->x), right - 1);
            const uint32_t edge_y = TRP_MIN(TRP_MAX(y, frame->y), bottom - 1);
            assert_memory_equal(page->pixels + (y * page->width + x) * 4,
                                page->pixels + (edge_y * page->width + edge_x) * 4, 4);
        }
    }
}

TEST(packing_fills_as_many_pages_as_it_needs_and_never_bleeds)
{
    for (uint32_t side = 1; side < 20; side++) {
        trp_asset *asset = import_files(loose_files(), loose_desc(side));
        assert_true(side > 6 || trp_asset_get_info(asset)->texture_count >= 3);
        for (uint32_t i = 0; i < LOOSE_COUNT; i++) {
            assert_picture(asset, i, loose_pictures[i]);
            const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, i);
            const trp_texture *page = trp_asset_texture(asset, frame->texture);
            assert_true(side < 11 || (page->width <= side && page->height <= side));
            if (frame->width != 0)
                assert_cannot_bleed(asset, frame);
        }
        trp_asset_destroy(asset);
    }
}

TEST(further_sheets_give_clips_named_after_their_files)
{
    const file_bytes idle = make_tga("RG"), jump = make_tga("BW");
    const memory_file files[] = {{"idle.tga", idle.data, idle.size}, {"jump.tga", jump.data, jump.size}, {0}};
    trp_import_desc desc = {.clip_files = &files[1].path, .clip_file_count = 1, .grid = GRID(2, 1, .flags = 0)};
    trp_asset *asset = import_files(files, desc);
    assert_clip(asset, 0, "idle", "0 1");
    assert_clip(asset, 1, "jump", "2 3");
    assert_picture(asset, 3, "W");
    trp_asset_destroy(asset);

    desc.clip_files = (const char *const[]){"lost.tga"};
    assert_fails(try_files(files, desc, &asset, ERR), TRP_ERR_IO, "lost.tga");
}

TEST(cut_files_and_failing_allocations_give_errors)
{
    assert_survives_damage(loose_files(), loose_desc(8));
    assert_survives_damage(loose_files(), (trp_import_desc){.grid = GRID(2, 1, .flags = 0)});
}

typedef int (*image_writer)(stbi_write_func *write, void *user, int width, int height, int channels,
                            const void *pixels);

static void append(void *file, void *bytes, int size)
{
    put_bytes(file, bytes, (size_t)size);
}

static int write_png(stbi_write_func *write, void *user, int width, int height, int channels, const void *pixels)
{
    return stbi_write_png_to_func(write, user, width, height, channels, pixels, 0);
}

static int write_jpeg(stbi_write_func *write, void *user, int width, int height, int channels, const void *pixels)
{
    return stbi_write_jpg_to_func(write, user, width, height, channels, pixels, 100);
}

TEST(every_kind_of_image_is_read_whole_or_not_at_all)
{
    static const struct {
        const char *format;
        image_writer write;
    } kinds[] = {
        {"PNG", write_png}, {"JPEG", write_jpeg}, {"BMP", stbi_write_bmp_to_func}, {"TGA", stbi_write_tga_to_func}};
    uint8_t pixels[8 * 8 * 3] = {0};
    memset(pixels, 255, sizeof pixels / 2 + 9);
    for (size_t i = 0; i < TRP_COUNT_OF(kinds); i++) {
        file_bytes file = {0};
        assert_true(kinds[i].write(append, &file, 8, 8, 3, pixels));
        trp_asset *asset = import_bytes("image", file.data, file.size, NULL);
        assert_string_equal(trp_asset_get_info(asset)->source_format, kinds[i].format);
        assert_true(frame_pixel(asset, 0, 7, 0) >> 24 > 250 && frame_pixel(asset, 0, 7, 7) >> 24 < 5);
        trp_asset_destroy(asset);

        /* A PNG ends with a checksum and an empty chunk, which hold no pixels. */
        for (size_t size = 1; size < file.size - (kinds[i].write == write_png ? 16 : 0); size++)
            require(try_import("image", file.data, size, NULL, &(trp_error){0}) != TRP_OK, "%s of %zu bytes was read",
                    kinds[i].format, size);
    }
}

TEST(a_png_chunk_cannot_claim_more_than_the_file_holds)
{
    file_bytes file = {0};
    assert_true(write_png(append, &file, 1, 1, 3, "RGB"));
    assert_memory_equal(file.data + 37, "IDAT", 4);
    file.data[33] = 0x3F;
    assert_fails(try_import("image", file.data, file.size, NULL, ERR), TRP_ERR_TRUNCATED, "ends early");
}

static void put_png_chunk(file_bytes *file, const char *kind, const char *data, uint8_t size)
{
    put_bytes(file, (const uint8_t[]){0, 0, 0, size}, 4);
    put_bytes(file, kind, 4);
    put_bytes(file, data, size);
    put_number(file, 0, 4);
}

TEST(a_png_may_have_too_long_a_palette_and_chunks_among_its_pixels)
{
    file_bytes file = {0};
    put_bytes(&file, "\x89PNG\r\n\x1a\n", 8);
    put_png_chunk(&file, "IHDR", "\0\0\0\2\0\0\0\1\1\3\0\0\0", 13); /* 2 x 1, of one bit */
    put_png_chunk(&file, "PLTE", "\0\0\xff\xff\0\0\0\xff\0", 9);
    put_png_chunk(&file, "tRNS", "\0\xff\xff", 3);
    put_png_chunk(&file, "IDAT", "\x78\x9c\x63", 3);
    put_png_chunk(&file, "tEXt", "k\0v", 3);
    put_png_chunk(&file, "IDAT", "\x68\x00\x00\x00\x82\x00\x81", 7);
    put_png_chunk(&file, "IEND", "", 0);
    trp_asset *asset = import_bytes("image", file.data, file.size, NULL);
    assert_picture(asset, 0, "R.");
    trp_asset_destroy(asset);
}

/* The data of a tall image under the header of a short one. */
TEST(a_png_is_inflated_only_as_far_as_its_pixels_need)
{
    static const uint8_t black[64 * 64 * 3];
    file_bytes file = {0};
    assert_true(write_png(append, &file, 64, 64, 3, black));
    assert_int_equal(file.data[23], 64);
    file.data[23] = 60;
    assert_ok(try_import("image", file.data, file.size, NULL, ERR));
    file.data[23] = 1;
    const trp_import_limits *one_row = TRP_DESC(trp_import_limits, .max_decompressed_bytes = 1024);
    assert_ok(try_import("image", file.data, file.size, TRP_DESC(trp_import_desc, .limits = one_row), ERR));
    file.data[23] = 65;
    assert_fails(try_import("image", file.data, file.size, NULL, ERR), TRP_ERR_CORRUPT, "PNG is damaged");
}

TEST(an_animated_png_and_a_compressed_bmp_are_named)
{
    enum {
        PNG_HEADER_END = 33,
        BMP_CODING = 30
    };
    file_bytes still = {0}, animated = {0}, bmp = {0};
    assert_true(write_png(append, &still, 1, 1, 3, "RGB"));
    put_bytes(&animated, still.data, PNG_HEADER_END);
    put_bytes(&animated, (const uint8_t[20]){0, 0, 0, 8, 'a', 'c', 'T', 'L', 0, 0, 0, 2}, 20);
    put_bytes(&animated, still.data + PNG_HEADER_END, still.size - PNG_HEADER_END);
    trp_asset *asset = import_bytes("image", animated.data, animated.size, NULL);
    assert_true(has_warning(asset, "animated PNG"));
    trp_asset_destroy(asset);

    assert_true(stbi_write_bmp_to_func(append, &bmp, 1, 1, 3, "RGB"));
    bmp.data[BMP_CODING] = 1;
    assert_fails(try_import("image", bmp.data, bmp.size, NULL, ERR), TRP_ERR_UNSUPPORTED, "run-length");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_alone_is_one_frame_and_stays_whole),
        cmocka_unit_test(options_for_characters_are_refused),
        cmocka_unit_test(a_grid_skips_its_margin_and_spacing),
        cmocka_unit_test(a_grid_that_does_not_fit_is_reported),
        cmocka_unit_test(a_grid_cuts_a_baked_image_too),
        cmocka_unit_test(loose_frames_are_trimmed_shared_and_grouped),
        cmocka_unit_test(packing_fills_as_many_pages_as_it_needs_and_never_bleeds),
        cmocka_unit_test(further_sheets_give_clips_named_after_their_files),
        cmocka_unit_test(cut_files_and_failing_allocations_give_errors),
        cmocka_unit_test(every_kind_of_image_is_read_whole_or_not_at_all),
        cmocka_unit_test(a_png_chunk_cannot_claim_more_than_the_file_holds),
        cmocka_unit_test(a_png_may_have_too_long_a_palette_and_chunks_among_its_pixels),
        cmocka_unit_test(a_png_is_inflated_only_as_far_as_its_pixels_need),
        cmocka_unit_test(an_animated_png_and_a_compressed_bmp_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
