/* Shows a long array to shaders a page at a time. */
#ifndef TRP_CROWD_UPLOAD_PAGES_H
#define TRP_CROWD_UPLOAD_PAGES_H

#include "crowd/crowd_state.h"

/* How many items of this size a shader can see at once, and still start each page on an aligned byte. */
static inline uint32_t trp_crowd_page_limit(const trp_crowd *crowd, uint64_t item_bytes)
{
    return (uint32_t)(crowd->gpu->limits.max_block_bytes / item_bytes / TRP_GPU_BLOCK_GRAIN * TRP_GPU_BLOCK_GRAIN);
}

static inline void trp_crowd_bind_page(const trp_crowd *crowd, uint32_t binding, uint32_t buffer, uint64_t item_bytes,
                                       uint32_t first, uint32_t count)
{
    trp_gpu_bind_range(crowd->gpu, binding, buffer, first * item_bytes, count * item_bytes);
}

#endif
