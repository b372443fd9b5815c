/* Between arrays of small structs and vectors of their components, eight items at a time. */
#ifndef TRP_POSE_KERNEL_WIDE_INTERLEAVE_H
#define TRP_POSE_KERNEL_WIDE_INTERLEAVE_H

#include "pose/kernel/wide/algebra.h"

/* Reads four floats of each item. */
TRP_VECTOR void gather(const void *items, size_t floats_each, trp_wf components[4])
{
    const float *values = items;
    TRP_UNROLLED
    for (size_t i = 0; i < 4; i++)
        components[i] = trp_wf_load_halves(values + i * floats_each, values + (i + 4) * floats_each);
    trp_wf_transpose_halves(components);
}

/* Writes three or four floats of each item, at any alignment. */
TRP_VECTOR void scatter(const trp_wf components[4], bool all_four, void *items, size_t stride)
{
    trp_wf pairs[4] = {components[0], components[1], components[2], components[3]};
    trp_wf_transpose_halves(pairs);
    TRP_UNROLLED
    for (size_t i = 0; i < TRP_GROUP_LANES; i++) {
        const trp_quad item = i < 4 ? trp_wf_low(pairs[i % 4]) : trp_wf_high(pairs[i % 4]);
        if (all_four)
            trp_quad_store_four((uint8_t *)items + i * stride, item);
        else
            trp_quad_store_three((uint8_t *)items + i * stride, item);
    }
}

#endif
