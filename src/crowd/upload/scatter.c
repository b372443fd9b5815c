#include "crowd/upload/scatter.h"

#include <string.h>

#include "base/streaming_copy.h"
#include "crowd/programs.h"
#include "crowd/upload/pages.h"

enum {
    ITEMS_PER_TASK = 1024,
    PREFETCH_DISTANCE = 24
};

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

bool trp_can_scatter(const trp_crowd *crowd, const trp_changed_array *array)
{
    return items_per_round(crowd, array) > 0 && trp_crowd_page_limit(crowd, array->item_cells * sizeof(trp_cell)) > 0;
}

static void unpack(trp_crowd *crowd, trp_gpu_range packed, uint32_t count, uint32_t buffer, uint64_t offset,
                   const trp_changed_array *array)
{
    const uint64_t item_bytes = array->item_cells * sizeof(trp_cell);
    const uint32_t page = trp_crowd_page_limit(crowd, item_bytes);
    crowd->gpu->bindings.storage[BINDING_SOURCE] = packed;
    for (uint32_t first = 0; first < array->count; first += page) {
        const uint32_t page_count = TRP_MIN(page, array->count - first);
        trp_gpu_bind_range(crowd->gpu, BINDING_RESULT, buffer, offset + first * item_bytes, page_count * item_bytes);
        trp_crowd_dispatch(crowd, TRP_PROGRAM_UPLOAD, (trp_gpu_job){{count, array->item_cells, first, page_count}},
                           count * array->item_cells, LINE_THREADS);
    }
}

/* Copies staged changes into the journal, which stops being whole if they do not fit. Gives where to read them from:
 * the journal if it can, since staging is across the bus. */
static trp_gpu_range add_to_journal(trp_crowd *crowd, trp_journal *journal, trp_gpu_range staged, uint32_t count)
{
    const trp_gpu_range kept = {journal->buffer.name, journal->used_bytes, staged.size};
    journal->is_whole &= journal->entry_count < TRP_JOURNAL_ENTRIES && kept.offset + kept.size <= journal->buffer.size;
    if (!journal->is_whole)
        return staged;
    trp_crowd_copy(crowd, staged, kept, false);
    journal->entries[journal->entry_count++] = (struct trp_journal_entry){kept, count};
    journal->used_bytes += TRP_ROUND_UP(kept.size, TRP_GPU_BLOCK_GRAIN);
    return kept;
}

void trp_scatter(trp_crowd *crowd, uint32_t buffer, uint64_t offset, const trp_changed_array *array)
{
    trp_gpu *gpu = crowd->gpu;
    const uint32_t per_round = items_per_round(crowd, array);
    for (uint32_t done = 0; done < array->change_count; done += per_round) {
        const uint32_t count = TRP_MIN(per_round, array->change_count - done);
        const uint32_t size = (trp_divide_up(count, 4) + count * array->item_cells) * (uint32_t)sizeof(trp_cell);
        trp_cell *staging = gpu->backend->stage(gpu, size);
        if (!staging)
            return;
        gather(crowd, staging, array, array->changes + done, count);
        trp_gpu_range packed = gpu->backend->end_staging(gpu, size);
        crowd->stats.uploaded_bytes += size;
        if (array->journal)
            packed = add_to_journal(crowd, array->journal, packed, count);
        unpack(crowd, packed, count, buffer, offset, array);
    }
}

void trp_scatter_journal(trp_crowd *crowd, uint32_t buffer, const trp_changed_array *array)
{
    const trp_journal *journal = array->journal;
    for (uint32_t i = 0; i < journal->entry_count; i++)
        unpack(crowd, journal->entries[i].packed, journal->entries[i].change_count, buffer, 0, array);
}
