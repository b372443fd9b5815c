/* Something that every character has, kept on the CPU with a list of whose has changed. */
#ifndef TRP_CROWD_UPLOAD_DIRTY_ARRAY_H
#define TRP_CROWD_UPLOAD_DIRTY_ARRAY_H

#include "asset/gpu_tables/clips.h"

typedef struct trp_dirty_array {
    uint32_t item_cells;
    const trp_cell *initial; /* what a new item holds, up to initial_cells; the rest of it is zero */
    uint32_t initial_cells;

    trp_cell *cells;
    uint32_t *changes;
    bool *is_changed;
    uint32_t count, capacity, change_count;
} trp_dirty_array;

/* Makes sure of `count` items. New ones are not listed as changes. */
trp_status trp_dirty_array_grow(trp_dirty_array *array, const trp_allocator *allocator, uint32_t count, trp_error *err);
void trp_dirty_array_free(trp_dirty_array *array, const trp_allocator *allocator);

/* Lists the item as changed, and gives it for writing. */
trp_cell *trp_dirty_array_change(trp_dirty_array *array, uint32_t item);
void trp_dirty_array_reset(trp_dirty_array *array, uint32_t item);
void trp_dirty_array_clear_changes(trp_dirty_array *array);

#endif
