/* Keeps what a frame was posed from. */
#include "crowd/surfaces/keep.h"

#include "base/error.h"
#include "crowd/programs.h"
#include "crowd/upload/pages.h"
#include "crowd/upload/scatter.h"

enum {
    JOURNAL_SHARE = 16,          /* of the records' bytes; when more have changed, all are copied */
    JOURNAL_FROM_BYTES = 2 << 20 /* fewer are copied in less time than it takes to start a dispatch */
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

static trp_status grow_journal(trp_gpu *gpu, trp_journal *journal, uint64_t size, trp_error *err)
{
    journal->is_whole &= size <= journal->buffer.size;
    return trp_gpu_buffer_reserve(gpu, &journal->buffer, size, 0, err);
}

trp_status trp_history_prepare_to_keep(const trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    const uint64_t room = trp_with_headroom(draw->character_count);
    TRP_TRY(grow(crowd->gpu, &history->records, room * draw->character_bytes, err));
    TRP_TRY(grow(crowd->gpu, &history->placements, room * sizeof(trp_mat34), err));
    TRP_TRY(grow(crowd->gpu, &history->extras, crowd->extras.buffer.size, err));
    if (history->records.size >= JOURNAL_FROM_BYTES)
        TRP_TRY(grow_journal(crowd->gpu, &history->journal, history->records.size / JOURNAL_SHARE, err));
    if (history->count == 0)
        adopt_features(crowd);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_COPY, err));
    return trp_crowd_build(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, err);
}

/* The copies come after that of the placements, and need not wait for it. */
static void keep_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_history *history = &crowd->surfaces.history;
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_bind_page(crowd, BINDING_KEPT, history->placements.name, sizeof(trp_mat34), first, count);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, (trp_gpu_job){{count, first}}, count, LINE_THREADS);
    const trp_gpu_range page = crowd->gpu->bindings.storage[BINDING_RECORDS];
    if (!history->journal.is_whole)
        trp_crowd_copy(crowd, page, (trp_gpu_range){history->records.name, page.offset, page.size}, true);
}

static void keep_changes(const trp_draw_state *draw)
{
    trp_crowd_history *history = &draw->crowd->surfaces.history;
    const trp_records records = trp_animator_records(draw->crowd->animator);
    const trp_changed_array layers = {.item_cells = records.layer_bytes / (uint32_t)sizeof(trp_cell),
                                      .count = draw->character_count * records.layer_count,
                                      .journal = &history->journal};
    trp_scatter_journal(draw->crowd, history->records.name, &layers);
}

void trp_history_keep(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    if (draw->character_count > 0) {
        for (uint32_t first = 0; first < draw->character_count; first += draw->frame.page_size)
            keep_page(draw, first, TRP_MIN(draw->frame.page_size, draw->character_count - first));
        trp_crowd_copy(crowd, trp_gpu_whole(&crowd->extras.buffer), trp_gpu_whole(&history->extras), true);
        if (history->journal.is_whole)
            keep_changes(draw);
        adopt_features(crowd);
        trp_draw_state_end_pass(draw, TRP_PASS_UPLOAD);
    }
    history->frame = draw->frame;
    history->count = draw->character_count;
    history->serial++;
    history->journal = (trp_journal){.buffer = history->journal.buffer, .is_whole = history->count > 0};
}
