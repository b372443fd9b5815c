#include "cmocka.h"

#include <inttypes.h>
#include <setjmp.h>

typedef enum outcome {
    PASSED,
    FAILED,
    SKIPPED,
    OUTCOME_COUNT
} outcome;

static jmp_buf leave_test;

void runner_fail(const char *file, int line)
{
    printf("%s:%d: failed\n", file, line);
    longjmp(leave_test, FAILED);
}

void runner_skip(void)
{
    longjmp(leave_test, SKIPPED);
}

void runner_check(bool holds, const char *claim, const char *file, int line)
{
    if (holds)
        return;
    printf("not true: %s\n", claim);
    runner_fail(file, line);
}

void runner_check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *name, const char *file, int line)
{
    if (value >= least && value <= most)
        return;
    printf("%s is %" PRIuMAX ", expected %" PRIuMAX " to %" PRIuMAX "\n", name, value, least, most);
    runner_fail(file, line);
}

bool runner_same_bytes(const void *a, const void *b, size_t size)
{
    return size == 0 || memcmp(a, b, size) == 0;
}

static outcome run_test(const struct CMUnitTest *test, void **state)
{
    switch (setjmp(leave_test)) {
    case PASSED:
        test->run(state);
        return PASSED;
    case SKIPPED:
        return SKIPPED;
    default:
        return FAILED;
    }
}

static bool run_fixture(runner_fixture fixture, void **state)
{
    if (setjmp(leave_test) != PASSED)
        return false;
    return !fixture || fixture(state) == 0;
}

static outcome run_between_fixtures(const struct CMUnitTest *test, void *state)
{
    if (!run_fixture(test->set_up, &state))
        return FAILED;
    const outcome result = run_test(test, &state);
    return run_fixture(test->tear_down, &state) ? result : FAILED;
}

int runner_run(const struct CMUnitTest *tests, size_t count, runner_fixture set_up, runner_fixture tear_down)
{
    static const char *const names[OUTCOME_COUNT] = {"ok", "FAILED", "skipped"};
    int totals[OUTCOME_COUNT] = {0};
    void *state = NULL;
    const bool ready = run_fixture(set_up, &state);
    for (size_t i = 0; i < count; i++) {
        const outcome result = ready ? run_between_fixtures(&tests[i], state) : FAILED;
        totals[result]++;
        printf("%-7s %s\n", names[result], tests[i].name);
        fflush(stdout);
    }
    if (ready && !run_fixture(tear_down, &state))
        totals[FAILED]++;
    printf("%d passed, %d failed, %d skipped\n", totals[PASSED], totals[FAILED], totals[SKIPPED]);
    return totals[FAILED];
}
