/* Seeded random values for property tests, the same on every platform. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include "base/math3d.h"

typedef struct rng {
    uint64_t state;
} rng;

static inline uint32_t random_bits(rng *r)
{
    r->state = r->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)((r->state ^ r->state >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

static inline uint32_t random_below(rng *r, uint32_t limit)
{
    return (uint32_t)((uint64_t)random_bits(r) * limit >> 32);
}

static inline float random_between(rng *r, float low, float high)
{
    return low + (high - low) * (float)(random_bits(r) >> 8) * 0x1p-24F;
}

static inline trp_vec3 random_vec3(rng *r, float low, float high)
{
    const float x = random_between(r, low, high);
    const float y = random_between(r, low, high);
    return (trp_vec3){x, y, random_between(r, low, high)};
}

static inline trp_quat random_rotation(rng *r)
{
    const trp_vec3 v = random_vec3(r, -1, 1);
    return trp_quat_normalize((trp_quat){v.x, v.y, v.z, random_between(r, -1, 1)});
}

#endif
