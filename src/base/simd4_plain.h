/* simd4.h's operations in plain C, with the same results, for any processor. Only simd4.h includes this. */
#ifndef TRP_BASE_SIMD4_PLAIN_H
#define TRP_BASE_SIMD4_PLAIN_H

#include <math.h>

typedef union trp_quad {
    float values[4];
    uint32_t bits[4];
} trp_quad;

/* Defines an operation by what it gives in lane i. */
#define TRP_QUAD_BY_LANES(name, parameters, member, lane_i) \
    static inline trp_quad trp_quad_##name parameters       \
    {                                                       \
        trp_quad result;                                    \
        for (uint32_t i = 0; i < 4; i++)                    \
            result.member[i] = (lane_i);                    \
        return result;                                      \
    }

/* clang-format off */
TRP_QUAD_BY_LANES(load, (const float *from), values, from[i])
TRP_QUAD_BY_LANES(splat, (float value), values, value)
TRP_QUAD_BY_LANES(add, (trp_quad a, trp_quad b), values, a.values[i] + b.values[i])
TRP_QUAD_BY_LANES(sub, (trp_quad a, trp_quad b), values, a.values[i] - b.values[i])
TRP_QUAD_BY_LANES(mul, (trp_quad a, trp_quad b), values, a.values[i] * b.values[i])
TRP_QUAD_BY_LANES(div, (trp_quad a, trp_quad b), values, a.values[i] / b.values[i])
TRP_QUAD_BY_LANES(sqrt, (trp_quad a), values, sqrtf(a.values[i]))
TRP_QUAD_BY_LANES(and, (trp_quad a, trp_quad b), bits, a.bits[i] & b.bits[i])
TRP_QUAD_BY_LANES(xor, (trp_quad a, trp_quad b), bits, a.bits[i] ^ b.bits[i])
TRP_QUAD_BY_LANES(differs, (trp_quad a, trp_quad b), bits, a.values[i] != b.values[i] ? UINT32_MAX : 0)
TRP_QUAD_BY_LANES(spread, (trp_quad a, uint32_t lane), bits, a.bits[lane])
TRP_QUAD_BY_LANES(with_last, (trp_quad a, trp_quad b), values, i == 3 ? b.values[i] : a.values[i])
TRP_QUAD_BY_LANES(load_upper_halves, (const uint16_t halves[4]), bits, (uint32_t)halves[i] << 16)
TRP_QUAD_BY_LANES(bytes_equal, (const uint8_t bytes[4], uint8_t value), bits, bytes[i] == value ? UINT32_MAX : 0)
TRP_QUAD_BY_LANES(select, (trp_quad mask, trp_quad a, trp_quad b), bits, mask.bits[i] ? a.bits[i] : b.bits[i])
TRP_QUAD_BY_LANES(pick, (const float *values, const int8_t places[4], trp_quad others), values,
                  places[i] < 0 ? others.values[i] : values[places[i]])
/* clang-format on */

static inline trp_quad trp_quad_unpack(const uint8_t *bytes, const uint32_t picks[4])
{
    trp_quad result;
    for (uint32_t i = 0; i < 4; i++) {
        const uint8_t *first = bytes + (picks[i] >> 24);
        result.values[i] = (float)((first[0] | (uint32_t)first[1] << 8 | (uint32_t)first[2] << 16) & picks[i]);
    }
    return result;
}

static inline void trp_quad_store(float *to, trp_quad a)
{
    memcpy(to, &a, sizeof a);
}

static inline void trp_quad_store_three(void *to, trp_quad a)
{
    memcpy(to, &a, 3 * sizeof(float));
}

static inline bool trp_quad_any(trp_quad mask)
{
    return (mask.bits[0] | mask.bits[1] | mask.bits[2] | mask.bits[3]) != 0;
}

static inline void trp_quad_transpose(trp_quad rows[4])
{
    const trp_quad old[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (uint32_t i = 0; i < 16; i++)
        rows[i / 4].bits[i % 4] = old[i % 4].bits[i / 4];
}

#endif
