#include "sprite_batch/order.h"

#include <stdbool.h>
#include <string.h>

enum {
    DIGIT_BITS = 8,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    DIGITS = 32 / DIGIT_BITS
};

/* An integer that compares as the float does. Both zeros give the same one. */
static uint32_t rank_of(float key)
{
    const uint32_t sign = UINT32_C(1) << 31;
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits & sign ? sign - (bits & ~sign) : sign + bits;
}

static uint32_t digit_of(float key, uint32_t digit)
{
    return (rank_of(key) >> (digit * DIGIT_BITS)) % DIGIT_VALUES;
}

static bool is_sorted(const uint32_t *order, const float *keys, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (keys[order[i]] < keys[order[i - 1]])
            return false;
    }
    return true;
}

void trp_sort_by_keys(uint32_t *order, uint32_t *spare, const float *keys, uint32_t count)
{
    if (is_sorted(order, keys, count))
        return;
    /* The number of digits is even, so the last pass ends in `order`. */
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        const uint32_t *from = digit % 2 ? spare : order;
        uint32_t *to = digit % 2 ? order : spare;
        uint32_t starts[DIGIT_VALUES + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[digit_of(keys[i], digit) + 1]++;
        for (uint32_t value = 1; value < DIGIT_VALUES; value++)
            starts[value] += starts[value - 1];
        for (uint32_t i = 0; i < count; i++)
            to[starts[digit_of(keys[from[i]], digit)]++] = from[i];
    }
}
