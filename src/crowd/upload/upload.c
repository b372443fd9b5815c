#include "crowd/upload/upload.h"

#include "base/error.h"
#include "crowd/programs.h"
#include "crowd/upload/pages.h"
#include "play/change_tracking.h"
#include "play/movement/view.h"

enum {
    SEND_ALL_FROM = 4 /* when one item in this many has changed, a plain copy of them all is quicker */
};

static trp_status upload_masks(trp_crowd *crowd, const trp_records *records, trp_error *err)
{
    if (crowd->mask_count == records->mask_count)
        return TRP_OK;
    const uint64_t size = (uint64_t)records->mask_count * records->mask_stride * sizeof(float);
    TRP_TRY(trp_clips_set_masks(crowd->gpu, &crowd->clips, records->masks, size, err));
    crowd->mask_count = records->mask_count;
    return TRP_OK;
}

static trp_status upload_ground(trp_crowd *crowd, trp_error *err)
{
    const trp_ground *ground = trp_animator_movement(crowd->animator).ground;
    trp_crowd_movement *sent = &crowd->movement;
    if (sent->ground_serial == ground->serial)
        return TRP_OK;
    trp_gpu_texture_destroy(crowd->gpu, &sent->ground);
    const trp_gpu_image image = {.pixels = (const uint8_t *)ground->heights,
                                 .width = ground->columns,
                                 .height = ground->rows,
                                 .format = TRP_FORMAT_R32F,
                                 .level_count = 1};
    if (ground->heights)
        TRP_TRY(trp_gpu_texture_create(crowd->gpu, &image, &sent->ground, err));
    sent->ground_serial = ground->serial;
    return TRP_OK;
}

/* The first of the items that are copied plainly. Those before it are scattered, if they have changed. */
static uint32_t first_to_copy(const trp_crowd *crowd, uint32_t sent, const trp_changed_array *array)
{
    const bool copy_all = (uint64_t)array->change_count * SEND_ALL_FROM >= array->count ||
                          (array->change_count > 0 && !trp_can_scatter(crowd, array));
    return copy_all ? 0 : TRP_MIN(sent, array->count);
}

void trp_crowd_send(trp_crowd *crowd, const trp_gpu_buffer *buffer, uint64_t offset, uint32_t sent,
                    const trp_changed_array *array)
{
    if (array->count == 0)
        return;
    const uint64_t item_bytes = array->item_cells * sizeof(trp_cell);
    const uint32_t first = first_to_copy(crowd, sent, array);
    const uint64_t size = (array->count - first) * item_bytes;
    if (size > 0)
        trp_gpu_buffer_write(crowd->gpu, buffer, offset + first * item_bytes, size,
                             &array->cells[(size_t)first * array->item_cells]);
    if (size > 0 && array->journal)
        array->journal->is_whole = false;
    crowd->stats.uploaded_bytes += size;
    if (first > 0 && array->change_count > 0)
        trp_scatter(crowd, buffer->name, offset, array);
}

trp_status trp_crowd_upload_array(trp_crowd *crowd, trp_gpu_array *gpu_array, const trp_changed_array *array,
                                  trp_error *err)
{
    gpu_array->count = TRP_MIN(gpu_array->count, array->count);
    const uint64_t item_bytes = array->item_cells * sizeof(trp_cell);
    if (trp_crowd_page_limit(crowd, item_bytes) == 0)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "max_block_bytes is too small for this crowd's characters");
    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &gpu_array->buffer, trp_with_headroom(array->count) * item_bytes,
                                   first_to_copy(crowd, gpu_array->count, array) * item_bytes, err));
    trp_crowd_send(crowd, &gpu_array->buffer, 0, gpu_array->count, array);
    gpu_array->count = array->count;
    return TRP_OK;
}

trp_status trp_crowd_upload_dirty_array(trp_crowd *crowd, trp_gpu_array *gpu_array, trp_dirty_array *items,
                                        trp_error *err)
{
    const uint32_t count = crowd->character_count;
    TRP_TRY(trp_dirty_array_grow(items, &crowd->gpu->allocator, count, err));
    const trp_changed_array array = trp_changed_array_of(items, count);
    TRP_TRY(trp_crowd_upload_array(crowd, gpu_array, &array, err));
    trp_dirty_array_clear_changes(items);
    return TRP_OK;
}

static trp_status upload_records(trp_crowd *crowd, const trp_records *records, trp_error *err)
{
    trp_changed_array array = {.cells = (const trp_cell *)records->bytes,
                               .item_cells = records->layer_bytes / (uint32_t)sizeof(trp_cell),
                               .count = crowd->character_count * records->layer_count,
                               .journal = &crowd->surfaces.history.journal};
    array.changes = trp_animator_changes(crowd->animator, &array.change_count);
    TRP_TRY(trp_crowd_upload_array(crowd, &crowd->gpu_records, &array, err));
    trp_animator_clear_changes(crowd->animator);
    return TRP_OK;
}

void trp_crowd_count_characters(trp_crowd *crowd)
{
    const trp_records records = trp_animator_records(crowd->animator);
    uint32_t change_count = 0;
    const uint32_t *changes =
        crowd->character_count < records.character_count ? trp_animator_changes(crowd->animator, &change_count) : NULL;
    if (change_count > 0)
        crowd->character_count = TRP_MAX(crowd->character_count, changes[change_count - 1] / records.layer_count + 1);
    while (crowd->character_count > 0 && !trp_animator_has(crowd->animator, crowd->character_count - 1))
        crowd->character_count--;
}

trp_status trp_crowd_upload_changes(trp_crowd *crowd, trp_error *err)
{
    const trp_records records = trp_animator_records(crowd->animator);
    if (crowd->gpu->backend->prepare_staging)
        TRP_TRY(crowd->gpu->backend->prepare_staging(crowd->gpu, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_UPLOAD, err));
    TRP_TRY(upload_ground(crowd, err));
    TRP_TRY(upload_masks(crowd, &records, err));
    TRP_TRY(upload_records(crowd, &records, err));
    return trp_crowd_upload_dirty_array(crowd, &crowd->gpu_appearances, &crowd->appearances, err);
}
