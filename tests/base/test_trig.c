/* Our trigonometry against the C library's. */
#include "base/trig.h"
#include "support/test.h"

TEST(sines_and_cosines_agree_over_many_turns)
{
    for (int32_t i = -4000; i <= 4000; i++) {
        const double radians = i * 0.0123 * (i % 7 == 0 ? 1e4 : 1);
        assert_near(trp_sin(radians), sin(radians), 1e-14);
        assert_near(trp_cos(radians), cos(radians), 1e-14);
    }
    assert_true(trp_sin(0) == 0 && trp_cos(0) == 1);
    assert_near(trp_sin(3e7), sin(3e7), 1e-8);
    assert_true(isnan(trp_sin(INFINITY)) && isnan(trp_cos(NAN)));
}

TEST(inverses_agree_in_every_quadrant)
{
    for (int32_t y = -40; y <= 40; y++) {
        for (int32_t x = -40; x <= 40; x++)
            assert_near(trp_atan2(y, x), atan2(y, x), 1e-14);
        const float value = (float)y / 40;
        assert_near(trp_asinf(value), asin((double)value), 1.2e-7);
    }
    assert_near(trp_asinf(-1.001F), -TRP_PI / 2, 1e-7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_agree_over_many_turns),
        cmocka_unit_test(inverses_agree_in_every_quadrant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
