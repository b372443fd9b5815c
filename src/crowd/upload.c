/* Keeps the GPU's copies in step, sending only what changed. */
#include <string.h>

#include "base/error.h"
#include "base/streaming_copy.h"
#include "crowd/crowd_state.h"
#include "crowd/programs.h"
#include "crowd/upload.h"
#include "play/change_tracking.h"
#include "play/movement/view.h"

enum {
    PAGE_GRAIN = 256,  /* items: no driver aligns storage blocks more coarsely than this many bytes */
    SEND_ALL_FROM = 4, /* when one item in this many has changed, a plain copy of them all is quicker */
    ITEMS_PER_TASK = 1024,
    PREFETCH_DISTANCE = 24
};

uint32_t trp_crowd_page_limit(const trp_crowd *crowd, uint64_t item_bytes)
{
    return (uint32_t)(crowd->gpu->limits.max_block_bytes / item_bytes / PAGE_GRAIN * PAGE_GRAIN);
}

void trp_crowd_bind_page(const trp_crowd *crowd, uint32_t binding, uint32_t buffer, uint64_t item_bytes, uint32_t first,
                         uint32_t count)
{
    trp_gpu_bind_range(crowd->gpu, binding, buffer, first * item_bytes, count * item_bytes);
}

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

typedef struct gathering {
    trp_cell *staging;
    const trp_changed_array *array;
    const uint32_t *changes;
    uint32_t count, task_count;
} gathering;

static void gather_share(void *context, uint32_t task)
{
    const gathering *work = context;
    const trp_cell *cells = work->array->cells;
    const size_t item_cells = work->array->item_cells;
    const uint32_t *changes = work->changes, end = work->count * (task + 1) / work->task_count;
    for (uint32_t i = work->count * task / work->task_count; i < end; i++) {
        const trp_cell *ahead = &cells[changes[TRP_MIN(i + PREFETCH_DISTANCE, end - 1)] * item_cells];
        TRP_PREFETCH(ahead);
        TRP_PREFETCH(ahead + item_cells - 1);
        trp_stream_copy(&work->staging[i * item_cells], &cells[changes[i] * item_cells], item_cells * sizeof *cells);
    }
    trp_stream_finish();
}

/* Packs changed items and then their numbers, as crowd_upload.comp reads them. Each item is a wait for memory, which
 * the animator's threads share. */
static void gather(const trp_crowd *crowd, trp_cell *staging, const trp_changed_array *array, const uint32_t *changes,
                   uint32_t count)
{
    const trp_scheduler *scheduler = trp_animator_records(crowd->animator).scheduler;
    gathering work = {staging, array, changes, count, TRP_MIN(count / ITEMS_PER_TASK, scheduler->thread_count)};
    if (work.task_count > 1)
        scheduler->run(scheduler->user, gather_share, &work, work.task_count);
    else
        gather_share(&(gathering){staging, array, changes, count, 1}, 0);
    memcpy(&staging[count * array->item_cells], changes, count * sizeof *changes);
}

static uint32_t items_per_round(const trp_crowd *crowd, const trp_changed_array *array)
{
    return (crowd->gpu->limits.staging_bytes / (uint32_t)sizeof(trp_cell) - 1) * 4 / (4 * array->item_cells + 1);
}

static void scatter(trp_crowd *crowd, uint32_t buffer, uint64_t offset, const trp_changed_array *array)
{
    trp_gpu *gpu = crowd->gpu;
    const uint64_t item_bytes = array->item_cells * sizeof(trp_cell);
    const uint32_t page = trp_crowd_page_limit(crowd, item_bytes);
    const uint32_t per_round = items_per_round(crowd, array);
    for (uint32_t done = 0; done < array->change_count; done += per_round) {
        const uint32_t count = TRP_MIN(per_round, array->change_count - done);
        const uint32_t size = (trp_divide_up(count, 4) + count * array->item_cells) * (uint32_t)sizeof(trp_cell);
        trp_cell *staging = gpu->backend->stage(gpu, size);
        if (!staging)
            return;
        gather(crowd, staging, array, array->changes + done, count);
        gpu->bindings.storage[BINDING_SOURCE] = gpu->backend->end_staging(gpu, size);
        crowd->stats.uploaded_bytes += size;
        for (uint32_t first = 0; first < array->count; first += page) {
            const uint32_t page_count = TRP_MIN(page, array->count - first);
            trp_gpu_bind_range(gpu, BINDING_RESULT, buffer, offset + first * item_bytes, page_count * item_bytes);
            trp_crowd_dispatch(crowd, TRP_PROGRAM_UPLOAD, (trp_gpu_job){{count, array->item_cells, first, page_count}},
                               count * array->item_cells, LINE_THREADS);
        }
    }
}

/* The first of the items that are copied plainly. Those before it are scattered, if they have changed. */
static uint32_t first_to_copy(const trp_crowd *crowd, uint32_t sent, const trp_changed_array *array)
{
    const bool can_scatter =
        items_per_round(crowd, array) > 0 && trp_crowd_page_limit(crowd, array->item_cells * sizeof(trp_cell)) > 0;
    const bool copy_all =
        (uint64_t)array->change_count * SEND_ALL_FROM >= array->count || (array->change_count > 0 && !can_scatter);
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
    crowd->stats.uploaded_bytes += size;
    if (first > 0 && array->change_count > 0)
        scatter(crowd, buffer->name, offset, array);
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
    const trp_changed_array array = {items->cells, items->item_cells, count, items->changes, items->change_count};
    TRP_TRY(trp_crowd_upload_array(crowd, gpu_array, &array, err));
    trp_dirty_array_clear_changes(items);
    return TRP_OK;
}

static trp_status upload_records(trp_crowd *crowd, const trp_records *records, trp_error *err)
{
    trp_changed_array array = {.cells = (const trp_cell *)records->bytes,
                               .item_cells = records->layer_bytes / (uint32_t)sizeof(trp_cell),
                               .count = crowd->character_count * records->layer_count};
    array.changes = trp_animator_changes(crowd->animator, &array.change_count);
    TRP_TRY(trp_crowd_upload_array(crowd, &crowd->gpu_records, &array, err));
    trp_history_note_changes(&crowd->surfaces.history, array.changes, array.change_count);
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
