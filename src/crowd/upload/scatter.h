/* Sends the few changed items of a long array together, for a shader to put in their places. */
#ifndef TRP_CROWD_UPLOAD_SCATTER_H
#define TRP_CROWD_UPLOAD_SCATTER_H

#include "crowd/crowd_state.h"

/* An array on the CPU, and which of its items changed. */
typedef struct trp_changed_array {
    const trp_cell *cells;
    uint32_t item_cells, count;
    const uint32_t *changes;
    uint32_t change_count;
    trp_journal *journal; /* may be NULL. While it is whole, TRP_PROGRAM_COPY must have been built. */
} trp_changed_array;

bool trp_can_scatter(const trp_crowd *crowd, const trp_changed_array *array);

/* Into a copy that starts at an aligned offset. */
void trp_scatter(trp_crowd *crowd, uint32_t buffer, uint64_t offset, const trp_changed_array *array);

/* Scatters the array's journal, which is whole, into a second copy. Its cells and changes are not read. */
void trp_scatter_journal(trp_crowd *crowd, uint32_t buffer, const trp_changed_array *array);

#endif
