#include "sprite_files.h"

static const char older[] =
    "\nsheet.png\nsize: 3,3\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n"
    "run\n  rotate: true\n  xy: 0, 0\n  size: 3, 2\n  orig: 3, 2\n  offset: 0, 0\n  index: 10\n"
    "run\n  rotate: false\n  xy: 1, 0\n  size: 2, 1\n  orig: 4, 3\n  offset: 1, 0\n  index: 2\n"
    "\nmore.png\nformat: RGBA8888\nfilter: Linear,Linear\nrepeat: none\n"
    "ui:dot\n  rotate: false\n  xy: 0, 0\n  size: 1, 1\n  orig: 1, 1\n  offset: 0, 0\n  index: -1\n";

static const char newer[] = "sheet.png\r\nsize:3,3\r\nrepeat:none\r\n"
                            "run\r\nindex:10\r\nbounds:0,0,3,2\r\nrotate:90\r\n"
                            "run\r\nindex:2\r\nbounds:1,0,2,1\r\noffsets:1,0,4,3\r\n"
                            "\r\nmore.png\r\n\tsize: 1, 1\r\nui:dot\r\n\tbounds: 0, 0, 1, 1";

/* The files last until the next call. */
static const memory_file *lay_out(const char *atlas)
{
    static file_bytes images[3];
    static memory_file files[5];
    images[0] = make_tga("RGB/WM./BBR");
    images[1] = images[2] = make_tga("M");
    memcpy(images[2].data + images[2].size - 4, (const uint8_t[]){0, 0x20, 0x80, 0x80}, 4);
    files[0] = (memory_file){"hero.atlas", atlas, strlen(atlas)};
    files[1] = (memory_file){"sheet.png", images[0].data, images[0].size};
    files[2] = (memory_file){"more.png", images[1].data, images[1].size};
    files[3] = (memory_file){"glass.png", images[2].data, images[2].size};
    return files;
}

static trp_asset *import_atlas(const char *atlas)
{
    return import_files(lay_out(atlas), (trp_import_desc){0});
}

static trp_status try_atlas(const char *atlas, const trp_import_limits *limits, trp_error *err)
{
    trp_asset *asset = NULL;
    const trp_status status = try_files(lay_out(atlas), (trp_import_desc){.limits = limits}, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

TEST(both_dialects_give_the_same_frames_and_clips)
{
    for (size_t i = 0; i < 2; i++) {
        trp_asset *asset = import_atlas(i == 0 ? older : newer);
        assert_picture(asset, 0, "BWR/BMG");
        assert_picture(asset, 1, "..../..../.GB.");
        assert_picture(asset, trp_asset_find_sprite_frame(asset, "ui:dot"), "M");
        assert_int_equal(trp_asset_find_sprite_frame(asset, "run_2"), 1);
        assert_clip(asset, 0, "run", "1 0");
        assert_null(trp_asset_warning(asset, 0));
        trp_asset_destroy(asset);
    }
}

TEST(spine_has_every_quarter_turn_an_origin_and_premultiplied_alpha)
{
    trp_asset *asset = import_atlas("sheet.png\na\nbounds:0,0,2,2\noffsets:1,0,3,2\nrotate:180\norigin:1,0.5\n"
                                    "b\nbounds:0,0,3,2\nrotate:270\n\nglass.png\npma:true\nc\nbounds:0,0,1,1\n");
    assert_picture(asset, 0, ".MW/.GR");
    assert_pivot(asset, 0, 1, 1.5F);
    assert_picture(asset, 1, "GMB/RWB");
    assert_int_equal(frame_pixel(asset, 2, 0, 0), 0xFF400080);
    trp_asset_destroy(asset);
}

TEST(a_nine_patch_is_a_slice_of_its_own_frame)
{
    trp_asset *asset =
        import_atlas("sheet.png\nbutton\nbounds:0,0,3,3\nsplit:1,1,2,0\npad:0,1,-1,-1\nplain\nbounds:0,0,1,1\n");
    const trp_sprite_slice *split = trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "split", 0));
    assert_true(split->center_x == 1 && split->center_y == 2 && split->center_width == 1 && split->center_height == 1);
    const trp_sprite_slice *pad = trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "pad", 0));
    assert_true(pad->center_x == 0 && pad->center_y == 0 && pad->center_width == 2 && pad->center_height == 3);
    assert_int_equal(trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "split", 1))->width, 0);
    trp_asset_destroy(asset);
}

TEST(what_an_asset_cannot_hold_is_a_warning)
{
    trp_asset *asset = import_atlas("maker: me\nsheet.png\nscale:0.5\nrepeat:x\na\nbounds:0,0,1,1\nsocket:1,2\n");
    static const char *const parts[] = {"field 'maker'", "scale of 0.5", "meant to repeat", "field 'socket'"};
    for (size_t i = 0; i < TRP_COUNT_OF(parts); i++)
        require(has_warning(asset, parts[i]), "no warning of %s", parts[i]);
    trp_asset_destroy(asset);
}

TEST(errors_say_where_and_why)
{
    static const struct {
        const char *atlas;
        trp_status status;
        const char *message;
    } faults[] = {{"sheet.png\na\nbounds:0,0,1\n", TRP_ERR_CORRUPT, "line 3: 'a' has no valid 'bounds'"},
                  {"sheet.png\na\nxy:0,0\n", TRP_ERR_CORRUPT, "line 2: region 'a' has no valid"},
                  {"sheet.png\na\nxy:0,0\nxy:1,1\n", TRP_ERR_CORRUPT, "line 4: 'a' has 'xy' twice"},
                  {"sheet.png\na\nbounds:5,0,1,1\n", TRP_ERR_CORRUPT, "lies outside its image"},
                  {"sheet.png\na\nbounds:0,0,1,1\nrotate:45\n", TRP_ERR_UNSUPPORTED, "45 degrees"},
                  {"sheet.png\na\nbounds:0,0,1,1\noffsets:0,0,99999,1\n", TRP_ERR_LIMIT, "max_image_side"},
                  {"a\nbounds:0,0,1,1\n", TRP_ERR_CORRUPT, "before the name of any image"},
                  {"lost.png\na\nbounds:0,0,1,1\n", TRP_ERR_IO, "'lost.png'"}};
    for (size_t i = 0; i < TRP_COUNT_OF(faults); i++)
        assert_fails(try_atlas(faults[i].atlas, NULL, ERR), faults[i].status, faults[i].message);
    assert_fails(try_atlas(newer, TRP_DESC(trp_import_limits, .max_decompressed_bytes = 200), ERR), TRP_ERR_LIMIT,
                 "max_decompressed_bytes");
}

TEST(cut_files_and_failing_allocations_give_errors)
{
    assert_survives_damage(lay_out(older), (trp_import_desc){0});
    assert_survives_damage(lay_out(newer), (trp_import_desc){0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_dialects_give_the_same_frames_and_clips),
        cmocka_unit_test(spine_has_every_quarter_turn_an_origin_and_premultiplied_alpha),
        cmocka_unit_test(a_nine_patch_is_a_slice_of_its_own_frame),
        cmocka_unit_test(what_an_asset_cannot_hold_is_a_warning),
        cmocka_unit_test(errors_say_where_and_why),
        cmocka_unit_test(cut_files_and_failing_allocations_give_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
