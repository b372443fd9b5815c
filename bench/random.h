#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include <stdint.h>

/* From 0 up to 1, the same in every run. */
static inline float next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (float)(*state >> 40) * 0x1p-24F;
}

#endif
