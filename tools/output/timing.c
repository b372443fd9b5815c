#include "timing.h"

#include <stdlib.h>
#include <time.h>

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int ascending(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double percentile(double *values, size_t count, size_t percent)
{
    qsort(values, count, sizeof *values, ascending);
    return values[(count * percent - 1) / 100];
}

double median(double *values, size_t count)
{
    return percentile(values, count, 50);
}
