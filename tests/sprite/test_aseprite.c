#include <stdio.h>

#include "aseprite_file.h"

#define TRY_FILE(file, desc) try_import("made.ase", (file).bytes.data, (file).bytes.size, desc, ERR)

static aseprite_file with_layers(uint32_t width, uint32_t height, uint32_t layer_count)
{
    aseprite_file file = ase_begin(width, height, 32, ASE_HAS_OPACITY);
    for (uint32_t i = 0; i < layer_count; i++)
        ase_add_layer(&file, (ase_layer){0});
    return file;
}

static void assert_first_frame(const aseprite_file *file, const char *expected)
{
    trp_asset *asset = ase_import(file);
    assert_picture(asset, 0, expected);
    trp_asset_destroy(asset);
}

TEST(cels_are_cut_to_the_canvas_and_can_be_linked)
{
    aseprite_file file = with_layers(3, 2, 2);
    ase_picture_cel(&file, (ase_cel){.layer = 1, .x = 1}, "B.W");
    ase_picture_cel(&file, (ase_cel){.x = -1, .y = -1}, "WWW/WRR/WGG");
    ase_frame(&file, 250);
    ase_linked_cel(&file, (ase_cel){.layer = 1, .y = 1}, 0);
    ase_frame(&file, 0);

    trp_asset *asset = ase_import(&file);
    assert_picture(asset, 0, "RB./GG.");
    assert_picture(asset, 1, ".../B.W");
    assert_picture(asset, 2, ".../...");
    assert_clip(asset, 0, "default", "0 1 2");
    /* A frame without a duration takes the header's. */
    assert_int_equal(trp_asset_sprite_clip(asset, 0)->duration, trp_ticks_from_seconds(0.1 + 0.25 + 0.07));
    assert_pivot(asset, 0, 1.5F, 1);
    trp_asset_destroy(asset);
}

TEST(hidden_layers_hidden_groups_and_reference_layers_are_not_drawn)
{
    const ase_layer layers[] = {{.hidden = true},
                                {.kind = ASE_GROUP, .hidden = true},
                                {.kind = ASE_GROUP, .level = 1},
                                {.level = 2},
                                {.kind = ASE_GROUP},
                                {.level = 1},
                                {.flags = ASE_REFERENCE},
                                {0}};
    aseprite_file file = ase_begin(TRP_COUNT_OF(layers), 1, 32, ASE_HAS_OPACITY);
    for (uint32_t i = 0; i < TRP_COUNT_OF(layers); i++) {
        ase_add_layer(&file, layers[i]);
        if (layers[i].kind != ASE_GROUP)
            ase_picture_cel(&file, (ase_cel){.layer = i, .x = (int32_t)i}, "R");
    }
    assert_first_frame(&file, ".....R.R");
}

static uint32_t grouped_pixel(uint32_t file_flags, ase_layer group, ase_layer inner)
{
    aseprite_file file = ase_begin(1, 1, 32, file_flags);
    group.kind = ASE_GROUP;
    inner.level = 1;
    ase_add_layer(&file, (ase_layer){0});
    ase_add_layer(&file, group);
    ase_add_layer(&file, inner);
    ase_picture_cel(&file, (ase_cel){0}, "R");
    ase_picture_cel(&file, (ase_cel){.layer = 2}, "B");
    trp_asset *asset = ase_import(&file);
    const uint32_t pixel = frame_pixel(asset, 0, 0, 0);
    trp_asset_destroy(asset);
    return pixel;
}

TEST(a_group_has_opacity_and_a_blend_mode_only_where_the_file_says_so)
{
    const uint32_t isolating = ASE_HAS_OPACITY | ASE_ISOLATES_GROUPS;
    const ase_layer plain = {0}, faint = {.transparency = 204}, adding = {.blend = 16};
    assert_int_equal(grouped_pixel(ASE_HAS_OPACITY, faint, plain), BLUE);
    assert_int_equal(grouped_pixel(isolating, faint, plain), 0xCC0033FF);
    assert_int_equal(grouped_pixel(isolating, adding, plain), 0xFF00FFFF);
    /* In a group of its own, a layer has nothing below it to blend with. */
    assert_int_equal(grouped_pixel(ASE_HAS_OPACITY, plain, adding), 0xFF00FFFF);
    assert_int_equal(grouped_pixel(isolating, plain, adding), BLUE);
    assert_int_equal(grouped_pixel(0, plain, faint), BLUE);
}

TEST(a_z_index_moves_a_cel_past_that_many_layers)
{
    static const struct {
        int32_t z[3];
        const char *expected;
    } cases[] = {{{0, 0, 0}, "GBBB"},  {{1, 0, 0}, "RBBB"},  {{2, 0, 0}, "RRBR"},
                 {{0, 0, -1}, "GBGG"}, {{0, 0, -2}, "GRGG"}, {{0, -9, 0}, "RBBB"}};
    for (uint32_t isolates = 0; isolates <= ASE_ISOLATES_GROUPS; isolates += ASE_ISOLATES_GROUPS) {
        for (size_t i = 0; i < TRP_COUNT_OF(cases); i++) {
            static const char *const pictures[] = {"RR.R", "G.GG", ".BBB"};
            aseprite_file file = ase_begin(4, 1, 32, isolates);
            for (uint32_t layer = 0; layer < 3; layer++) {
                ase_add_layer(&file, (ase_layer){0});
                ase_picture_cel(&file, (ase_cel){.layer = layer, .z_index = cases[i].z[layer]}, pictures[layer]);
            }
            assert_first_frame(&file, cases[i].expected);
        }
    }
}

TEST(tiles_flip_each_way)
{
    const uint32_t x = UINT32_C(1) << 31, y = UINT32_C(1) << 30, diagonal = UINT32_C(1) << 29;
    aseprite_file file = ase_begin(14, 2, 32, ASE_HAS_OPACITY);
    ase_tileset(&file, 2, "WW/WW/RG/BW");
    ase_add_layer(&file, (ase_layer){.kind = ASE_TILEMAP});
    ase_tile_cel(&file, (ase_cel){0}, (const uint32_t[]){1, 0, 1 | x, 1 | y, 1 | diagonal, 1 | diagonal | x, 7}, 7);
    assert_first_frame(&file, "RG..GRBWRBBR../BW..WBRGGWWG..");
}

TEST(the_transparent_index_is_a_colour_on_the_background_and_palettes_change)
{
    for (uint32_t flags = 0; flags <= ASE_BACKGROUND; flags += ASE_BACKGROUND) {
        aseprite_file file = ase_begin(3, 1, 8, ASE_HAS_OPACITY);
        ase_palette(&file, 0, "WRG");
        ase_add_layer(&file, (ase_layer){.flags = flags});
        ase_raw_cel(&file, (ase_cel){0}, 3, (const uint8_t[]){0, 1, 2}, 3);
        ase_frame(&file, 100);
        ase_palette(&file, 2, "B");
        ase_linked_cel(&file, (ase_cel){0}, 0);

        trp_asset *asset = ase_import(&file);
        assert_picture(asset, 0, flags ? "WRG" : ".RG");
        assert_picture(asset, 1, flags ? "WRB" : ".RB");
        trp_asset_destroy(asset);
    }
}

TEST(old_palettes_skip_entries_and_may_have_six_bits)
{
    aseprite_file file = ase_begin(2, 1, 8, 0);
    const file_bytes packets = {{2, 0, 1, 1, 63, 0, 0, 1, 1, 0, 0, 63}, 12};
    ase_chunk(&file, 0x0011, &packets);
    ase_add_layer(&file, (ase_layer){0});
    ase_raw_cel(&file, (ase_cel){0}, 2, (const uint8_t[]){1, 3}, 2);
    assert_first_frame(&file, "RB");
}

TEST(grey_pixels_take_the_opacity_of_their_cel_and_layer)
{
    aseprite_file file = ase_begin(1, 1, 16, ASE_HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){.transparency = 127});
    ase_raw_cel(&file, (ase_cel){.transparency = 127}, 1, (const uint8_t[]){0x60, 255}, 2);
    trp_asset *asset = ase_import(&file);
    assert_int_equal(frame_pixel(asset, 0, 0, 0), 0x60606040);
    trp_asset_destroy(asset);
}

static aseprite_file tagged(void)
{
    aseprite_file file = with_layers(8, 8, 1);
    ase_tag(&file, "walk", 1, 3, 0, 0);
    ase_tag(&file, "back", 0, 2, 1, 2);
    ase_tag(&file, "sway", 0, 3, 2, 3);
    ase_tag(&file, "walk", 2, 3, 3, 0);
    ase_tag(&file, "long", 3, 9, 0, 0);
    ase_tag(&file, "gone", 7, 9, 0, 0);
    ase_slice(&file, "hit box", 1, 2, (const int32_t[]){0, -1, 2, 5, 6, 1, 1, 3, 4, 3, 0, 0, 0, 0, 0, 0, 0, 0});
    ase_slice(&file, "hand", 2, 1, (const int32_t[]){0, 0, 0, 1, 1, 0, 0});
    ase_slice(&file, "pivot", 2, 2, (const int32_t[]){1, 2, 3, 4, 4, 1, 4, 3, 0, 0, 4, 4, -1, 2});
    ase_picture_cel(&file, (ase_cel){.x = 2, .y = 3}, "RG");
    for (size_t i = 0; i < 3; i++)
        ase_frame(&file, 100);
    return file;
}

TEST(tags_become_clips_in_their_own_order)
{
    const aseprite_file file = tagged();
    trp_asset *asset = ase_import(&file);
    static const struct {
        const char *name, *frames;
        trp_play_mode mode;
        uint32_t repeats;
    } clips[] = {{"walk", "1 2 3", TRP_PLAY_LOOP, 0},
                 {"back", "2 1 0", TRP_PLAY_LOOP, 2},
                 {"sway", "0 1 2 3", TRP_PLAY_PING_PONG, 3},
                 {"walk", "3 2", TRP_PLAY_PING_PONG, 0},
                 {"long", "3", TRP_PLAY_LOOP, 0}};
    assert_int_equal(trp_asset_get_info(asset)->sprite_clip_count, TRP_COUNT_OF(clips));
    for (uint32_t i = 0; i < TRP_COUNT_OF(clips); i++) {
        assert_clip(asset, i, clips[i].name, clips[i].frames);
        assert_int_equal(trp_asset_sprite_clip(asset, i)->mode, clips[i].mode);
        assert_int_equal(trp_asset_sprite_clip(asset, i)->repeat_count, clips[i].repeats);
    }
    assert_int_equal(trp_asset_find_sprite_clip(asset, "walk"), 0);
    assert_true(has_warning(asset, "cut the tag 'long' short") && has_warning(asset, "left out the tag 'gone'"));
    trp_asset_destroy(asset);
}

TEST(slices_give_pivots_and_survive_saving)
{
    const aseprite_file file = tagged();
    trp_asset *imported = ase_import(&file), *asset = NULL;
    assert_ok(trp_asset_save(imported, "test_aseprite.troupe", ERR));
    assert_ok(trp_asset_load("test_aseprite.troupe", NULL, &asset, ERR));
    remove("test_aseprite.troupe");
    assert_pivot(asset, 0, 4, 4);
    assert_pivot(asset, 1, 3, 7);
    assert_pivot(asset, 2, 3, 7);
    assert_pivot(asset, 3, -1, 2);

    const trp_sprite_slice *box = trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "hit box", 2));
    assert_true(box->x == -1 && box->y == 2 && box->width == 5 && box->height == 6 && !box->has_pivot);
    assert_true(box->center_x == 1 && box->center_y == 1 && box->center_width == 3 && box->center_height == 4);
    assert_int_equal(trp_asset_sprite_slice(asset, trp_asset_find_sprite_slice(asset, "hit box", 3))->width, 0);
    assert_int_equal(trp_asset_find_sprite_slice(asset, "pivot", 0), TRP_NONE);
    trp_asset_destroy(asset);
    trp_asset_destroy(imported);
}

TEST(a_file_size_that_reads_as_a_byte_order_mark_is_no_text)
{
    aseprite_file file = with_layers(1, 1, 1);
    ase_picture_cel(&file, (ase_cel){0}, "G");
    memcpy(file.bytes.data, "\xFF\xFE", 2);
    assert_first_frame(&file, "G");
}

TEST(damage_is_named)
{
    aseprite_file file = with_layers(1, 1, 1);
    ase_picture_cel(&file, (ase_cel){.layer = 1}, "R");
    assert_fails(TRY_FILE(file, NULL), TRP_ERR_CORRUPT, "a cel is on no layer");

    file = with_layers(1, 1, 1);
    ase_raw_cel(&file, (ase_cel){0}, 60000, "abcd", 4);
    assert_fails(TRY_FILE(file, NULL), TRP_ERR_CORRUPT, "too short");

    file = with_layers(1, 1, 1);
    ase_tile_cel(&file, (ase_cel){0}, (const uint32_t[]){1}, 1);
    assert_fails(TRY_FILE(file, NULL), TRP_ERR_CORRUPT, "no tileset");
    file.bytes.size--;
    assert_fails(TRY_FILE(file, NULL), TRP_ERR_TRUNCATED, "within frame 0");
}

TEST(limits_stop_small_files_that_ask_for_much)
{
    aseprite_file file = with_layers(60000, 1, 1);
    assert_fails(TRY_FILE(file, NULL), TRP_ERR_LIMIT, "max_image_side");

    const trp_import_desc *tight = TRP_DESC(
        trp_import_desc, .limits = TRP_DESC(trp_import_limits, .max_decompressed_bytes = 100000, .max_nesting = 3));
    file = with_layers(64, 64, 1);
    for (size_t i = 0; i < 10; i++)
        ase_frame(&file, 100);
    assert_fails(TRY_FILE(file, tight), TRP_ERR_LIMIT, "max_decompressed_bytes");

    file = with_layers(1, 1, 0);
    for (uint32_t level = 0; level < 5; level++)
        ase_add_layer(&file, (ase_layer){.kind = ASE_GROUP, .level = level});
    assert_fails(TRY_FILE(file, tight), TRP_ERR_LIMIT, "max_nesting");
}

TEST(cut_files_and_failing_allocations_give_errors)
{
    aseprite_file file = tagged();
    ase_palette(&file, 0, "RG");
    ase_tileset(&file, 1, "W/R");
    ase_add_layer(&file, (ase_layer){.kind = ASE_TILEMAP});
    ase_tile_cel(&file, (ase_cel){.layer = 1}, (const uint32_t[]){1}, 1);
    assert_survives_damage((const memory_file[]){{"made.ase", file.bytes.data, file.bytes.size}, {0}},
                           (trp_import_desc){0});
}

TEST(user_data_and_unknown_chunks_are_warnings_but_a_tags_colour_is_not)
{
    static const struct {
        uint32_t kind;
        file_bytes body;
        const char *warning;
    } chunks[] = {{0x2020, {{1, 0, 0, 0, 1, 0, 'x'}, 7}, "user data"},
                  {0x2020, {{2}, 8}, NULL},
                  {0x2007, {{2}, 20}, "colour profile"},
                  {0x2007, {{1}, 16}, NULL},
                  {0x2999, {{0}, 1}, "0x2999"}};
    for (size_t i = 0; i < TRP_COUNT_OF(chunks); i++) {
        aseprite_file file = with_layers(1, 1, 1);
        ase_chunk(&file, chunks[i].kind, &chunks[i].body);
        trp_asset *asset = ase_import(&file);
        assert_true(chunks[i].warning ? has_warning(asset, chunks[i].warning) : !trp_asset_warning(asset, 0));
        trp_asset_destroy(asset);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cels_are_cut_to_the_canvas_and_can_be_linked),
        cmocka_unit_test(hidden_layers_hidden_groups_and_reference_layers_are_not_drawn),
        cmocka_unit_test(a_group_has_opacity_and_a_blend_mode_only_where_the_file_says_so),
        cmocka_unit_test(a_z_index_moves_a_cel_past_that_many_layers),
        cmocka_unit_test(tiles_flip_each_way),
        cmocka_unit_test(the_transparent_index_is_a_colour_on_the_background_and_palettes_change),
        cmocka_unit_test(old_palettes_skip_entries_and_may_have_six_bits),
        cmocka_unit_test(grey_pixels_take_the_opacity_of_their_cel_and_layer),
        cmocka_unit_test(tags_become_clips_in_their_own_order),
        cmocka_unit_test(slices_give_pivots_and_survive_saving),
        cmocka_unit_test(a_file_size_that_reads_as_a_byte_order_mark_is_no_text),
        cmocka_unit_test(damage_is_named),
        cmocka_unit_test(limits_stop_small_files_that_ask_for_much),
        cmocka_unit_test(cut_files_and_failing_allocations_give_errors),
        cmocka_unit_test(user_data_and_unknown_chunks_are_warnings_but_a_tags_colour_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
