#include "crowd/upload/dirty_array.h"

#include <string.h>

#include "base/error.h"

static void initialise(const trp_dirty_array *array, uint32_t item)
{
    trp_cell *cells = &array->cells[(size_t)item * array->item_cells];
    memset(cells, 0, array->item_cells * sizeof *cells);
    memcpy(cells, array->initial, array->initial_cells * sizeof *cells);
}

static trp_status reallocate(trp_dirty_array *array, const trp_allocator *allocator, uint32_t capacity, trp_error *err)
{
    trp_dirty_array grown = *array;
    grown.capacity = capacity;
    grown.cells = trp_alloc(allocator, capacity, array->item_cells * sizeof(trp_cell));
    grown.changes = trp_alloc(allocator, capacity, sizeof(uint32_t));
    grown.is_changed = trp_alloc(allocator, capacity, sizeof(bool));
    if (!grown.cells || !grown.changes || !grown.is_changed) {
        trp_dirty_array_free(&grown, allocator);
        return TRP_FAIL_MEMORY(err);
    }
    if (array->count > 0) {
        memcpy(grown.cells, array->cells, (size_t)array->count * array->item_cells * sizeof(trp_cell));
        memcpy(grown.changes, array->changes, array->change_count * sizeof(uint32_t));
        memcpy(grown.is_changed, array->is_changed, array->count * sizeof(bool));
    }
    trp_dirty_array_free(array, allocator);
    *array = grown;
    return TRP_OK;
}

trp_status trp_dirty_array_grow(trp_dirty_array *array, const trp_allocator *allocator, uint32_t count, trp_error *err)
{
    if (count > array->capacity) {
        const uint64_t roomy = TRP_MIN(2 * (uint64_t)array->capacity, UINT32_MAX);
        TRP_TRY(reallocate(array, allocator, TRP_MAX(count, (uint32_t)roomy), err));
    }
    for (; array->count < count; array->count++)
        initialise(array, array->count);
    return TRP_OK;
}

void trp_dirty_array_free(trp_dirty_array *array, const trp_allocator *allocator)
{
    trp_free(allocator, array->cells);
    trp_free(allocator, array->changes);
    trp_free(allocator, array->is_changed);
}

trp_cell *trp_dirty_array_change(trp_dirty_array *array, uint32_t item)
{
    if (!array->is_changed[item]) {
        array->is_changed[item] = true;
        array->changes[array->change_count++] = item;
    }
    return &array->cells[(size_t)item * array->item_cells];
}

void trp_dirty_array_reset(trp_dirty_array *array, uint32_t item)
{
    trp_dirty_array_change(array, item);
    initialise(array, item);
}

void trp_dirty_array_clear_changes(trp_dirty_array *array)
{
    for (uint32_t i = 0; i < array->change_count; i++)
        array->is_changed[array->changes[i]] = false;
    array->change_count = 0;
}
