/* cmocka, and assertions about our own types. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/compiler.h"
#include "base/math3d.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#ifdef __EMSCRIPTEN__
#define skip_without_threads() skip()
#else
#define skip_without_threads() ((void)0)
#endif

/* cmocka jumps out of a failed test, but does not tell the analyser so. */
#define require(condition, ...)    \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

/* Pass ERR to the call, so that a failure shows its message. */
#define ERR (&checked_error)
#define assert_ok(call)                                                    \
    do {                                                                   \
        trp_error checked_error = {0};                                     \
        require((call) == TRP_OK, "%s: %s", #call, checked_error.message); \
    } while (0)

#define assert_fails(call, expected_status, message_part)                                                   \
    do {                                                                                                    \
        trp_error checked_error = {0};                                                                      \
        const trp_status checked_status = (call);                                                           \
        require(checked_status == (expected_status) && strstr(checked_error.message, message_part),         \
                "%s gave status %d, '%s'; expected %d, '%s'", #call, checked_status, checked_error.message, \
                expected_status, message_part);                                                             \
    } while (0)

/* NaN is near nothing. */
#define assert_near(value, expected, tolerance)                                                                   \
    do {                                                                                                          \
        const double near_value = (value), near_expected = (expected);                                            \
        require(fabs(near_value - near_expected) <= (tolerance), "%s is %.9g, expected %.9g", #value, near_value, \
                near_expected);                                                                                   \
    } while (0)

#define assert_vec3_near(value, expected_x, expected_y, expected_z, tolerance) \
    do {                                                                       \
        const trp_vec3 near_vector = (value);                                  \
        assert_near(near_vector.x, expected_x, tolerance);                     \
        assert_near(near_vector.y, expected_y, tolerance);                     \
        assert_near(near_vector.z, expected_z, tolerance);                     \
    } while (0)

#endif
