/* Keeps what a frame was posed from. Shaders do the copying: on an H200 the driver's copy took twenty times as long. */
#include "crowd/surfaces/keep.h"

#include <string.h>

#include "base/error.h"
#include "crowd/programs.h"
#include "crowd/upload.h"

enum {
    LISTED_SHARE = 8 /* of the layers; when more have changed, all are copied */
};

/* The previous pose's programs are built for the kept extras, which may lack a feature that the crowd has now. */
static void adopt_features(trp_crowd *crowd)
{
    trp_crowd_history *history = &crowd->surfaces.history;
    if (history->features != crowd->extras.features)
        trp_crowd_drop_previous_programs(crowd);
    history->features = crowd->extras.features;
}

static trp_status grow(trp_gpu *gpu, trp_gpu_buffer *buffer, uint64_t size, trp_error *err)
{
    return trp_gpu_buffer_reserve(gpu, buffer, size, buffer->size, err);
}

static trp_status grow_list(const trp_gpu *gpu, trp_crowd_history *history, uint64_t layer_count, trp_error *err)
{
    const uint32_t capacity =
        (uint32_t)TRP_MIN(layer_count / LISTED_SHARE, gpu->limits.staging_bytes / sizeof(uint32_t));
    if (capacity > history->stale_capacity) {
        uint32_t *stale = trp_alloc(&gpu->allocator, capacity, sizeof *stale);
        if (!stale)
            return TRP_FAIL_MEMORY(err);
        trp_free(&gpu->allocator, history->stale);
        history->stale = stale;
        history->stale_capacity = capacity;
        history->are_all_stale = true;
    }
    return TRP_OK;
}

trp_status trp_history_prepare_to_keep(const trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    const uint64_t room = trp_with_headroom(draw->character_count);
    TRP_TRY(grow(crowd->gpu, &history->records, room * draw->character_bytes, err));
    TRP_TRY(grow(crowd->gpu, &history->placements, room * sizeof(trp_mat34), err));
    TRP_TRY(grow(crowd->gpu, &history->extras, crowd->extras.buffer.size, err));
    TRP_TRY(grow_list(crowd->gpu, history, room * trp_animator_records(crowd->animator).layer_count, err));
    if (history->count == 0)
        adopt_features(crowd);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_KEEP_CELLS, err));
    return trp_crowd_build(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, err);
}

/* Each copy comes after that of the placements, and need not wait for it. */
static void keep_cells(trp_crowd *crowd, trp_gpu_job job)
{
    const uint32_t threads = TRP_MIN(job.words[0] * job.words[1], GROUP_LIMIT * LINE_THREADS);
    if (threads > 0)
        trp_crowd_dispatch_beside(crowd, TRP_PROGRAM_KEEP_CELLS, job, threads, LINE_THREADS);
}

static void keep_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_history *history = &crowd->surfaces.history;
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_bind_page(crowd, BINDING_KEPT, history->placements.name, sizeof(trp_mat34), first, count);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, (trp_gpu_job){{count, first}}, count, LINE_THREADS);

    const trp_records records = trp_animator_records(crowd->animator);
    const uint32_t layers = records.layer_count, cells = records.layer_bytes / (uint32_t)sizeof(trp_cell);
    trp_crowd_bind_page(crowd, BINDING_KEPT, history->records.name, draw->character_bytes, first, count);
    if (history->are_all_stale || first + count > history->count)
        keep_cells(crowd, (trp_gpu_job){{count * layers, cells}});
    else
        keep_cells(crowd, (trp_gpu_job){{history->stale_count, cells, first * layers, count * layers}});
}

static void bind_stale_list(trp_gpu *gpu, const trp_crowd_history *history)
{
    const uint32_t size = history->stale_count * (uint32_t)sizeof *history->stale;
    void *staging = size > 0 && !history->are_all_stale ? gpu->backend->stage(gpu, size) : NULL;
    if (!staging)
        return;
    memcpy(staging, history->stale, size);
    gpu->bindings.storage[BINDING_KEPT_LIST] = gpu->backend->end_staging(gpu, size);
}

void trp_history_keep(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    if (draw->character_count > 0) {
        bind_stale_list(crowd->gpu, history);
        for (uint32_t first = 0; first < draw->character_count; first += draw->frame.page_size)
            keep_page(draw, first, TRP_MIN(draw->frame.page_size, draw->character_count - first));
        trp_gpu_bind(crowd->gpu, BINDING_RECORDS, &crowd->extras.buffer);
        trp_gpu_bind(crowd->gpu, BINDING_KEPT, &history->extras);
        keep_cells(crowd, (trp_gpu_job){{(uint32_t)(crowd->extras.buffer.size / sizeof(trp_cell)), 1}});
        adopt_features(crowd);
        trp_draw_state_end_pass(draw, TRP_PASS_UPLOAD);
    }
    history->frame = draw->frame;
    history->count = draw->character_count;
    history->serial++;
    history->stale_count = 0;
    history->are_all_stale = false;
}
