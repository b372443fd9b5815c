#include "gl/crowd/dirty_array.h"

#include <string.h>

#include "base/error.h"

static void initialise(const trp_table *table, uint32_t item)
{
    trp_cell *cells = &table->cells[(size_t)item * table->item_cells];
    memset(cells, 0, table->item_cells * sizeof *cells);
    memcpy(cells, table->initial, table->initial_cells * sizeof *cells);
}

static trp_status reallocate(trp_table *table, const trp_allocator *allocator, uint32_t capacity, trp_error *err)
{
    trp_table grown = *table;
    grown.capacity = capacity;
    grown.cells = trp_alloc(allocator, capacity, table->item_cells * sizeof(trp_cell));
    grown.changes = trp_alloc(allocator, capacity, sizeof(uint32_t));
    grown.is_changed = trp_alloc(allocator, capacity, sizeof(bool));
    if (!grown.cells || !grown.changes || !grown.is_changed) {
        trp_table_free(&grown, allocator);
        return TRP_FAIL_MEMORY(err);
    }
    if (table->count > 0) {
        memcpy(grown.cells, table->cells, (size_t)table->count * table->item_cells * sizeof(trp_cell));
        memcpy(grown.changes, table->changes, table->change_count * sizeof(uint32_t));
        memcpy(grown.is_changed, table->is_changed, table->count * sizeof(bool));
    }
    trp_table_free(table, allocator);
    *table = grown;
    return TRP_OK;
}

trp_status trp_table_grow(trp_table *table, const trp_allocator *allocator, uint32_t count, trp_error *err)
{
    if (count > table->capacity) {
        const uint64_t roomy = TRP_MIN(2 * (uint64_t)table->capacity, UINT32_MAX);
        TRP_TRY(reallocate(table, allocator, TRP_MAX(count, (uint32_t)roomy), err));
    }
    for (; table->count < count; table->count++)
        initialise(table, table->count);
    return TRP_OK;
}

void trp_table_free(trp_table *table, const trp_allocator *allocator)
{
    trp_free(allocator, table->cells);
    trp_free(allocator, table->changes);
    trp_free(allocator, table->is_changed);
}

trp_cell *trp_table_change(trp_table *table, uint32_t item)
{
    if (!table->is_changed[item]) {
        table->is_changed[item] = true;
        table->changes[table->change_count++] = item;
    }
    return &table->cells[(size_t)item * table->item_cells];
}

void trp_table_reset(trp_table *table, uint32_t item)
{
    trp_table_change(table, item);
    initialise(table, item);
}

void trp_table_clear_changes(trp_table *table)
{
    for (uint32_t i = 0; i < table->change_count; i++)
        table->is_changed[table->changes[i]] = false;
    table->change_count = 0;
}
