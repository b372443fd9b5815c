/* Keeps the GPU's copy of the characters up to date, sending only what changed. */
#ifndef TRP_CROWD_UPLOAD_UPLOAD_H
#define TRP_CROWD_UPLOAD_UPLOAD_H

#include "crowd/upload/scatter.h"

/* Its first `count` items, and their changes. */
static inline trp_changed_array trp_changed_array_of(const trp_dirty_array *items, uint32_t count)
{
    return (trp_changed_array){items->cells, items->item_cells, count, items->changes, items->change_count, NULL};
}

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

#endif
