#include "crowd/model/model_builder.h"

trp_status trp_model_reserve(trp_model_builder *builder, uint64_t count, uint32_t *first)
{
    const uint64_t needed = builder->cell_count + count,
                   limit = builder->gpu->limits.max_block_bytes / sizeof(trp_cell);
    if (needed > limit)
        return TRP_FAIL(builder->err, TRP_ERR_LIMIT, "the meshes need more than the %llu bytes that a shader can see",
                        (unsigned long long)builder->gpu->limits.max_block_bytes);
    if (needed > builder->cell_capacity) {
        const uint32_t capacity = (uint32_t)TRP_MIN(needed + needed / 2, limit);
        trp_cell *grown =
            trp_grow(&builder->gpu->allocator, builder->cells, builder->cell_count, capacity, sizeof *grown);
        if (!grown)
            return TRP_FAIL_MEMORY(builder->err);
        builder->cells = grown;
        builder->cell_capacity = capacity;
    }
    *first = builder->cell_count;
    builder->cell_count = (uint32_t)needed;
    return TRP_OK;
}
