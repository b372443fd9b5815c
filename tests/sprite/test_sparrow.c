#include "sprite_files.h"

#define ATLAS(frames) "<TextureAtlas imagePath='sheet.png'>\n" frames "</TextureAtlas>"
#define NAMED(name) "<SubTexture name=\"" name "\" x=\"0\" y=\"0\" width=\"1\" height=\"1\"/>\n"

static const char walk[] = "<?xml version='1.0' encoding='UTF-8'?>\n" ATLAS(
    "<SubTexture name='walk0010' x='0' y='0' width='2' height='3' rotated='true' pivotX='1.5' pivotY='2'/>\n"
    "<SubTexture name='walk0002' x='1' y='0' width='2' height='1'\n"
    "            frameX='-1' frameY='-1' frameWidth='4' frameHeight='2'/>\n"
    "<SubTexture name='R&amp;D' x='0' y='0' width='3.0' height='1'\n"
    "            frameX='1' frameY='0' frameWidth='3' frameHeight='1'/>\n");

/* The files last until the next call. */
static const memory_file *lay_out(const void *xml, size_t size)
{
    static file_bytes image;
    static memory_file files[3];
    image = make_tga("RGB/WM./BBR");
    files[0] = (memory_file){"walk.xml", xml, size};
    files[1] = (memory_file){"sheet.png", image.data, image.size};
    return files;
}

static void assert_is_walk(const void *xml, size_t size)
{
    trp_asset *asset = import_files(lay_out(xml, size), (trp_import_desc){0});
    assert_picture(asset, 0, "GMB/RWB");
    assert_picture(asset, 1, "..../.GB.");
    assert_picture(asset, 2, "GB.");
    assert_clip(asset, 0, "walk", "1 0");
    assert_int_equal(trp_asset_find_sprite_frame(asset, "R&D"), 2);
    assert_pivot(asset, 0, 1.5F, 2);
    assert_pivot(asset, 1, 1.5F, 2);
    assert_pivot(asset, 2, 1.5F, 0.5F);
    trp_asset_destroy(asset);
}

static trp_status try_xml(const char *xml, trp_error *err)
{
    trp_asset *asset = NULL;
    const trp_status status = try_files(lay_out(xml, strlen(xml)), (trp_import_desc){0}, &asset, err);
    trp_asset_destroy(asset);
    return status;
}

static trp_asset *import_xml(const char *xml)
{
    return import_files(lay_out(xml, strlen(xml)), (trp_import_desc){0});
}

TEST(frames_are_turned_offset_and_share_their_animations_pivot)
{
    assert_is_walk(walk, strlen(walk));
}

TEST(utf16_with_blank_lines_and_carriage_returns_reads_the_same)
{
    for (int shift = 0; shift <= 8; shift += 8) {
        file_bytes file = {0};
        put_number(&file, shift ? 0xFFFE : 0xFEFF, 2);
        put_number(&file, '\r' << shift, 2);
        for (const char *at = walk; *at != '\0'; at++)
            put_number(&file, (*at == '\n' ? '\r' : *at) << shift, 2);
        assert_is_walk(file.data, file.size);
    }
}

TEST(latin_1_is_read_where_it_is_declared)
{
    static const char xml[] =
        "<?xml version='1.0' encoding='ISO-8859-1'?>" ATLAS("<SubTexture name='\xE9p\xE9"
                                                            "e' x='0' y='0' width='1' height='1'/>");
    trp_asset *asset = import_files(lay_out(xml, strlen(xml)), (trp_import_desc){0});
    assert_string_equal(trp_asset_sprite_frame(asset, 0)->name, "épée");
    trp_asset_destroy(asset);
}

TEST(errors_say_where_and_why)
{
    assert_fails(try_xml(ATLAS("<SubTexture name='a' x='0' y='1px' width='1' height='1'/>"), ERR), TRP_ERR_CORRUPT,
                 "line 2: frame 'a' has no valid 'y'");
    assert_fails(try_xml(ATLAS("<SubTexture name='a' x='0' y='3' width='1' height='4'/>"), ERR), TRP_ERR_CORRUPT,
                 "frame 'a' (1x4 at 0, 3) lies outside");
    assert_fails(try_xml(ATLAS("<sprite/>"), ERR), TRP_ERR_CORRUPT, "no SubTexture");
    assert_fails(try_xml(ATLAS("<SubTexture name=a/>"), ERR), TRP_ERR_CORRUPT, "line 2");
    assert_fails(try_xml("<TextureAtlas imagePath='sheet.png'>", ERR), TRP_ERR_TRUNCATED, "ends early");
    assert_fails(try_xml("<TextureAtlas imagePath='lost.png'/>", ERR), TRP_ERR_IO, "'lost.png'");
    assert_fails(try_xml("<!DOCTYPE a [<!ENTITY b 'c'>]>" ATLAS(""), ERR), TRP_ERR_UNSUPPORTED, "DOCTYPE");
}

TEST(cut_files_and_failing_allocations_give_errors)
{
    assert_survives_damage(lay_out(walk, strlen(walk)), (trp_import_desc){0});
}

TEST(animate_numbers_frames_with_the_last_four_digits)
{
    trp_asset *asset = import_xml(ATLAS("<!-- Created with Adobe Animate version 21 -->" NAMED("Week 60000") NAMED(
        "Week 60001") NAMED("Week 70000") NAMED("00000") NAMED("-0000") NAMED(".0000")));
    assert_clip(asset, 0, "Week 6", "0 1");
    assert_clip(asset, 1, "Week 7", "2");
    assert_clip(asset, 2, "0", "3");
    assert_clip(asset, 3, "-", "4");
    assert_clip(asset, 4, ".", "5");
    trp_asset_destroy(asset);

    asset = import_xml(ATLAS(NAMED("kick10000") NAMED("kick20000") NAMED("shot00009") NAMED("shot00010")
                                 NAMED("a instance 10000") NAMED("a instance 20000")));
    assert_clip(asset, 1, "kick2", "1");
    assert_clip(asset, 2, "shot", "2 3");
    assert_clip(asset, 3, "a instance", "4");
    assert_clip(asset, 4, "a instance 2", "5");
    trp_asset_destroy(asset);
}

TEST(animate_leaves_markup_in_names_unescaped)
{
    static const char xml[] = ATLAS(NAMED("<0000") NAMED("&0000") NAMED("\"0000") NAMED("say \"hi\" 0000")
                                        NAMED("\">0000") NAMED("&lt;&#65;0000"));
    static const char *const names[] = {"<", "&", "\"", "say \"hi\"", "\">", "<A"};
    trp_asset *asset = import_xml(xml);
    for (uint32_t i = 0; i < TRP_COUNT_OF(names); i++)
        assert_int_equal(trp_asset_find_sprite_clip(asset, names[i]), i);
    trp_asset_destroy(asset);
    assert_survives_damage(lay_out(xml, strlen(xml)), (trp_import_desc){0});
}

TEST(flips_mirror_the_whole_frame)
{
    static const char xml[] =
        ATLAS("<SubTexture name='a' x='0' y='0' width='2' height='1' frameWidth='3' frameHeight='2' flipX='true'/>"
              "<SubTexture name='b' x='0' y='0' width='2' height='2' frameWidth='2' frameHeight='3' flipY='true'/>"
              "<SubTexture name='c' x='0' y='0' width='2' height='3' rotated='true' flipX='true' flipY='false'/>");
    trp_asset *asset = import_xml(xml);
    assert_picture(asset, 0, ".GR/...");
    assert_picture(asset, 1, "../WM/RG");
    assert_picture(asset, 2, "BMG/BWR");
    assert_null(trp_asset_warning(asset, 0));
    trp_asset_destroy(asset);
    assert_survives_damage(lay_out(xml, strlen(xml)), (trp_import_desc){0});
}

TEST(what_hangs_over_the_image_is_clear_and_the_rest_stays_in_place)
{
    trp_asset *asset =
        import_xml(ATLAS("<SubTexture name='a' x='1' y='2' width='3' height='2'/>"
                         "<SubTexture name='b' x='-1' y='-1' width='3' height='2'/>"
                         "<SubTexture name='c' x='2' y='-1' width='2' height='2' rotated='true'/>"
                         "<SubTexture name='d' x='1' y='0' width='3' height='1' flipX='true' tint='red'/>"));
    assert_picture(asset, 0, "BR./...");
    assert_picture(asset, 1, ".../.RG");
    assert_picture(asset, 2, "../.B");
    assert_picture(asset, 3, ".BG");
    assert_true(has_warning(asset, "clipped the frame 'a'") && has_warning(asset, "the frames' 'tint'"));
    trp_asset_destroy(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_turned_offset_and_share_their_animations_pivot),
        cmocka_unit_test(utf16_with_blank_lines_and_carriage_returns_reads_the_same),
        cmocka_unit_test(latin_1_is_read_where_it_is_declared),
        cmocka_unit_test(errors_say_where_and_why),
        cmocka_unit_test(cut_files_and_failing_allocations_give_errors),
        cmocka_unit_test(animate_numbers_frames_with_the_last_four_digits),
        cmocka_unit_test(animate_leaves_markup_in_names_unescaped),
        cmocka_unit_test(flips_mirror_the_whole_frame),
        cmocka_unit_test(what_hangs_over_the_image_is_clear_and_the_rest_stays_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
