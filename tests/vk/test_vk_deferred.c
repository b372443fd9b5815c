/* Runs the deferred example, which with no display clicks once, at (354, 228). */
#include "examples/screenshot.h"
#include "support/test.h"
#include "tool/run_tool.h"

static bool glows(const uint8_t *pixel)
{
    return pixel[0] > 215 && pixel[0] > pixel[2] + 110;
}

TEST(a_click_makes_the_character_under_it_glow_and_nobody_else)
{
    /* Mesa's driver leaks, and is unloaded too early for a suppression to name it. */
    const tool_result result = RUN_PROGRAM("/usr/bin/env", "LSAN_OPTIONS=detect_leaks=0", (EXAMPLES "deferred"),
                                           (EXAMPLES "mannequin.troupe"), "walk", "deferred.png");
    expect_run(result, 0, "");
    assert_string_equal(result.output, "character 95, mesh 0\n");
    const screenshot picture = take_screenshot("deferred.png");
    uint32_t near = 0, far = 0;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++)
            *(abs(x - 354) < 45 && abs(y - 245) < 65 ? &near : &far) += glows(pixel_of(&picture, x, y));
    }
    assert_in_range(near, 800, 3000);
    assert_int_equal(far, 0);
    trp_asset_destroy(picture.asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_click_makes_the_character_under_it_glow_and_nobody_else)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
