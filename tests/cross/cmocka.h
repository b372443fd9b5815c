/* The part of cmocka's interface that the runtime's tests use, for targets where cmocka is not packaged. */
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef int (*runner_fixture)(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    runner_fixture set_up, tear_down;
};

/* Gives the number of tests that failed. */
int runner_run(const struct CMUnitTest *tests, size_t count, runner_fixture set_up, runner_fixture tear_down);

/* Each of these leaves the running test: always, or if its check fails. */
_Noreturn void runner_fail(const char *file, int line);
_Noreturn void runner_skip(void);
void runner_check(bool holds, const char *claim, const char *file, int line);
void runner_check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *name, const char *file, int line);

/* Unlike memcmp, this takes NULL with a size of 0. */
bool runner_same_bytes(const void *a, const void *b, size_t size);

#define cmocka_unit_test(test) cmocka_unit_test_setup_teardown(test, NULL, NULL)
#define cmocka_unit_test_setup_teardown(test, before, after)                   \
    {                                                                          \
        .name = #test, .run = (test), .set_up = (before), .tear_down = (after) \
    }
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    runner_run(tests, sizeof(tests) / sizeof((tests)[0]), set_up, tear_down)

#define print_message(...) printf(__VA_ARGS__)
#define skip() runner_skip()
#define fail() runner_fail(__FILE__, __LINE__)
#define fail_msg(...) (printf(__VA_ARGS__), puts(""), fail())

#define RUNNER_CHECK(claim) runner_check(claim, #claim, __FILE__, __LINE__)
#define assert_true(value) RUNNER_CHECK(value)
#define assert_false(value) RUNNER_CHECK(!(value))
#define assert_null(pointer) RUNNER_CHECK((pointer) == NULL)
#define assert_non_null(pointer) RUNNER_CHECK((pointer) != NULL)
#define assert_ptr_equal(a, b) RUNNER_CHECK((const void *)(a) == (const void *)(b))
#define assert_ptr_not_equal(a, b) RUNNER_CHECK((const void *)(a) != (const void *)(b))
#define assert_int_equal(a, b) RUNNER_CHECK((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) RUNNER_CHECK((uintmax_t)(a) != (uintmax_t)(b))
#define assert_string_equal(a, b) RUNNER_CHECK(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) RUNNER_CHECK(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) RUNNER_CHECK(runner_same_bytes(a, b, size))
#define assert_memory_not_equal(a, b, size) RUNNER_CHECK(!runner_same_bytes(a, b, size))
#define assert_in_range(value, least, most) \
    runner_check_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), #value, __FILE__, __LINE__)

#endif
