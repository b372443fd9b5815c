/* Keeps the GPU's copy of the characters up to date, and shows it to shaders a page at a time. */
#ifndef TRP_CROWD_UPLOAD_H
#define TRP_CROWD_UPLOAD_H

#include "crowd/crowd_state.h"

/* An array on the CPU, and which of its items changed. */
typedef struct trp_changed_array {
    const trp_cell *cells;
    uint32_t item_cells, count;
    const uint32_t *changes;
    uint32_t change_count;
} trp_changed_array;

trp_status trp_crowd_upload_array(trp_crowd *crowd, trp_gpu_array *gpu_array, const trp_changed_array *array,
                                  trp_error *err);
trp_status trp_crowd_upload_dirty_array(trp_crowd *crowd, trp_gpu_array *gpu_array, trp_dirty_array *items,
                                        trp_error *err);
/* Brings up to date a copy that starts at an aligned offset, has room for them all, and has been sent some. */
void trp_crowd_send(trp_crowd *crowd, const trp_gpu_buffer *buffer, uint64_t offset, uint32_t sent,
                    const trp_changed_array *array);

/* The characters are counted before their changes are uploaded. */
void trp_crowd_count_characters(trp_crowd *crowd);
trp_status trp_crowd_upload_changes(trp_crowd *crowd, trp_error *err);

/* How many items of this size a shader can see at once, and still start each page on an aligned byte. */
uint32_t trp_crowd_page_limit(const trp_crowd *crowd, uint64_t item_bytes);
void trp_crowd_bind_page(const trp_crowd *crowd, uint32_t binding, uint32_t buffer, uint64_t item_bytes, uint32_t first,
                         uint32_t count);

#endif
