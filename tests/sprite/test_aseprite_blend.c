#include "aseprite_file.h"

enum {
    MULTIPLY = 1,
    SATURATION = 13
};

static uint32_t blend(uint32_t mode, uint32_t below, uint32_t above, uint8_t transparency)
{
    aseprite_file file = ase_begin(1, 1, 32, ASE_HAS_OPACITY);
    ase_add_layer(&file, (ase_layer){0});
    ase_add_layer(&file, (ase_layer){.blend = mode, .transparency = transparency});
    for (uint32_t layer = 0; layer < 2; layer++) {
        const uint32_t color = layer == 0 ? below : above;
        const uint8_t pixel[4] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                                  (uint8_t)color};
        ase_raw_cel(&file, (ase_cel){.layer = layer}, 1, pixel, sizeof pixel);
    }
    trp_asset *asset = ase_import(&file);
    const uint32_t result = frame_pixel(asset, 0, 0, 0);
    trp_asset_destroy(asset);
    return result;
}

/* Aseprite works in whole numbers, so it may be one step from the exact value. */
static void assert_color(const char *what, uint32_t color, uint32_t expected)
{
    for (uint32_t shift = 0; shift < 32; shift += 8)
        require(abs((int)(color >> shift & 255) - (int)(expected >> shift & 255)) <= 1, "%s gives %08X, expected %08X",
                what, color, expected);
}

TEST(every_mode_follows_its_formula)
{
    /* The results were worked out in floating point from W3C Compositing and Blending, which lacks the last three. */
    static const uint32_t below[] = {0xC86428FF, 0x00FFB4FF, 0x0A1E3CFF},
                          above[] = {0x3C96DCFF, 0xFF0064FF, 0xF0D214FF};
    static const struct {
        const char *name;
        uint32_t results[3];
    } modes[] = {
        {"normal", {0x3C96DCFF, 0xFF0064FF, 0xF0D214FF}},      {"multiply", {0x2F3B23FF, 0x000047FF, 0x091905FF}},
        {"screen", {0xD5BFE1FF, 0xFFFFD1FF, 0xF1D74BFF}},      {"overlay", {0xAB7645FF, 0x00FFA4FF, 0x133109FF}},
        {"darken", {0x3C6428FF, 0x000064FF, 0x0A1E14FF}},      {"lighten", {0xC896DCFF, 0xFFFFB4FF, 0xF0D23CFF}},
        {"color dodge", {0xFFF3FFFF, 0x00FFFFFF, 0xAAAA41FF}}, {"color burn", {0x150006FF, 0x00FF40FF, 0x000000FF}},
        {"hard light", {0x5E7FC4FF, 0xFF008DFF, 0xE2B009FF}},  {"soft light", {0xB16F54FF, 0x00FFA9FF, 0x214115FF}},
        {"difference", {0x8C32B4FF, 0xFFFF50FF, 0xE6B428FF}},  {"exclusion", {0xA684BFFF, 0xFFFF8BFF, 0xE7BF47FF}},
        {"hue", {0x358FD5FF, 0xFF7EB1FF, 0x221D00FF}},         {"saturation", {0xC86428FF, 0x00FFB4FF, 0x00204FFF}},
        {"color", {0x358FD5FF, 0xFF7EB1FF, 0x221D00FF}},       {"luminosity", {0xCF6B2FFF, 0x00835DFF, 0xB5C9E7FF}},
        {"addition", {0xFFFAFFFF, 0xFFFFFFFF, 0xFAF050FF}},    {"subtract", {0x8C0000FF, 0x00FF50FF, 0x000028FF}},
        {"divide", {0xFFAA2EFF, 0x00FFFFFF, 0x0B24FFFF}},
    };
    for (uint32_t mode = 0; mode < TRP_COUNT_OF(modes); mode++) {
        for (size_t i = 0; i < TRP_COUNT_OF(below); i++)
            assert_color(modes[mode].name, blend(mode, below[i], above[i], 0), modes[mode].results[i]);
    }
}

TEST(a_mode_counts_only_where_there_is_something_below)
{
    assert_color("on nothing", blend(MULTIPLY, CLEAR, 0x4080C0FF, 0), 0x4080C0FF);
    assert_color("at half opacity", blend(MULTIPLY, 0xC8C8C8FF, 0x000000FF, 127), 0x646464FF);
    /* Over a half-transparent pixel Aseprite goes half way to the blended colour twice. */
    assert_color("on half", blend(MULTIPLY, 0x00000080, 0xC8C8C8FF, 0), 0x323232FF);
}

TEST(saturation_leaves_one_of_two_lowest_channels_as_aseprite_did)
{
    /* (0.2, 0.2, 0.6) at saturation 0.4 becomes (0.2, 0, 0.4), which is then brought back to luminosity 0.244. */
    assert_color("a tie", blend(SATURATION, 0x333399FF, 0x660000FF, 0), 0x57248AFF);
}

TEST(an_unknown_mode_is_drawn_as_normal)
{
    assert_int_equal(blend(19, RED, BLUE, 0), BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_follows_its_formula),
        cmocka_unit_test(a_mode_counts_only_where_there_is_something_below),
        cmocka_unit_test(saturation_leaves_one_of_two_lowest_channels_as_aseprite_did),
        cmocka_unit_test(an_unknown_mode_is_drawn_as_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
