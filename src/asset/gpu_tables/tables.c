#include "asset/gpu_tables/tables.h"

#include "asset/gpu_tables/clips.h"
#include "asset/gpu_tables/sprites.h"
#include "base/error.h"

/* A track's address has 31 bits, and counts words. */
#define MAX_CELLS (UINT64_C(1) << 29)

typedef uint64_t flatten_function(const trp_asset *asset, trp_cell *cells);

trp_status trp_check_buffer_layout(uint32_t layout, trp_error *err)
{
    if (layout != TRP_BUFFER_LAYOUT && layout != TRP_BUFFER_LAYOUT_2)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "buffer layout %u is unknown: this Troupe has layouts 1 and 2",
                        layout);
    return TRP_OK;
}

static trp_status write_table(flatten_function *flatten, const trp_asset *asset, uint32_t layout, void *table,
                              size_t capacity, size_t *size, trp_error *err)
{
    if (!asset || !size)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the asset or size is NULL");
    if ((uintptr_t)table % _Alignof(trp_cell) != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the table is not aligned to 4 bytes");
    TRP_TRY(trp_check_buffer_layout(layout, err));
    const uint64_t cell_count = flatten(asset, NULL);
    if (cell_count > MAX_CELLS || cell_count > SIZE_MAX / sizeof(trp_cell))
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the table has %llu cells, more than can be addressed",
                        (unsigned long long)cell_count);
    const size_t needed = (size_t)cell_count * sizeof(trp_cell);
    if (table && capacity < needed)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the table takes %llu bytes, and capacity is %llu",
                        (unsigned long long)needed, (unsigned long long)capacity);
    if (table)
        flatten(asset, table);
    *size = needed;
    return TRP_OK;
}

trp_status trp_clip_table(const trp_asset *asset, uint32_t layout, void *table, size_t capacity, size_t *size,
                          trp_error *err)
{
    return write_table(layout == TRP_BUFFER_LAYOUT_2 ? trp_flatten_packed_clips : trp_flatten_clips, asset, layout,
                       table, capacity, size, err);
}

trp_status trp_sprite_table(const trp_asset *asset, uint32_t layout, void *table, size_t capacity, size_t *size,
                            trp_error *err)
{
    return write_table(trp_flatten_sprites, asset, layout, table, capacity, size, err);
}
