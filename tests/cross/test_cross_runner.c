/* A runner that cannot fail would pass every cross build, so each assertion is tried both ways. */
#include "cmocka.h"

enum {
    ASSERTION_COUNT = 14
};

static int assertion;
static bool truthful;

static void use_assertion(void **state)
{
    const int one = truthful ? 1 : 2;
    const char *const text = truthful ? "same" : "salt";
    const void *const here = truthful ? state : NULL, *const nowhere = truthful ? NULL : state;
    /* clang-format off */
    switch (assertion) {
    case 0: assert_true(truthful); break;
    case 1: assert_false(!truthful); break;
    case 2: assert_null(nowhere); break;
    case 3: assert_non_null(here); break;
    case 4: assert_ptr_equal(here, state); break;
    case 5: assert_ptr_not_equal(nowhere, state); break;
    case 6: assert_int_equal(one, 1); break;
    case 7: assert_int_not_equal(one, 2); break;
    case 8: assert_string_equal(text, "same"); break;
    case 9: assert_string_not_equal(text, "salt"); break;
    case 10: assert_memory_equal(text, "same", 4); break;
    case 11: assert_memory_not_equal(text, "salt", 4); break;
    case 12: assert_in_range(one, 0, 1); break;
    default: if (!truthful) fail_msg("%s", text);
    }
    /* clang-format on */
}

static int refuse(void **state)
{
    (void)state;
    return -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(use_assertion)};
    int wrong = 0;
    for (assertion = 0; assertion < ASSERTION_COUNT; assertion++) {
        truthful = false;
        wrong += cmocka_run_group_tests(tests, NULL, NULL) != 1;
        truthful = true;
        wrong += cmocka_run_group_tests(tests, NULL, NULL) != 0;
    }
    wrong += cmocka_run_group_tests(tests, refuse, NULL) != 1;
    wrong += cmocka_run_group_tests(tests, NULL, refuse) != 1;
    return wrong;
}
