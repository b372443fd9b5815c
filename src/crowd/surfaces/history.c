#include "crowd/surfaces/history.h"

#include "base/error.h"
#include "crowd/frame.h"
#include "crowd/programs.h"
#include "crowd/upload.h"

enum {
    WORD_BYTES = 4
};

void trp_history_fit_frame(const trp_crowd *crowd, struct trp_frame_layout *frame)
{
    const trp_crowd_history *history = &crowd->surfaces.history;
    frame->surfaces.previous_count = history->count;
    frame->surfaces.serial = history->serial;
    frame->surfaces.previous_posed = frame->model.posed_cells;
    /* A modifier that has been added since takes more scratch now than it did then. */
    frame->model.posed_cells += history->count > 0 ? history->frame.surfaces.previous_posed : frame->model.posed_cells;
}

/* The previous pose's program is built for the extras that were kept, which may lack a feature that the crowd has now.
 */
static void adopt_features(trp_crowd *crowd)
{
    trp_crowd_history *history = &crowd->surfaces.history;
    if (history->features != crowd->extras.features)
        trp_gpu_program_destroy(crowd->gpu, &crowd->programs[TRP_PROGRAM_POSE_PREVIOUS]);
    history->features = crowd->extras.features;
}

static trp_status grow(trp_gpu *gpu, trp_gpu_buffer *buffer, uint64_t size, trp_error *err)
{
    return trp_gpu_buffer_reserve(gpu, buffer, size, buffer->size, err);
}

trp_status trp_history_prepare(const trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    const uint64_t winner_cells = trp_divide_up(WINNERS_LIST + 2 * draw->frame.batch_size, 4);
    const uint64_t room = trp_with_headroom(draw->character_count);
    TRP_TRY(grow(crowd->gpu, &history->records, room * draw->character_bytes, err));
    TRP_TRY(grow(crowd->gpu, &history->placements, room * sizeof(trp_mat34), err));
    TRP_TRY(grow(crowd->gpu, &history->extras, crowd->extras.buffer.size, err));
    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &history->winners, winner_cells * sizeof(trp_cell), 0, err));
    if (history->count == 0)
        adopt_features(crowd);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_FIND_WINNERS, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_POSE_PREVIOUS, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, err));

    /* Nothing else in the draw poses with no view, so this copy of the uniforms lasts. */
    struct trp_frame_layout previous = history->frame;
    previous.view_count = 0;
    previous.surfaces = draw->frame.surfaces;
    previous.model.posed_cells = draw->frame.model.posed_cells;
    previous.model.interleave_bits = draw->frame.model.interleave_bits;
    trp_crowd_bind_frame(crowd, &previous);
    return TRP_OK;
}

void trp_history_start_batch(const trp_draw_state *draw)
{
    trp_gpu *gpu = draw->crowd->gpu;
    const trp_gpu_buffer *winners = &draw->crowd->surfaces.history.winners;
    trp_clear_cells(draw->crowd, winners->name, 0, (uint32_t)(winners->size / sizeof(trp_cell)));
    trp_gpu_bind(gpu, BINDING_WINNERS, winners);
}

void trp_history_pose_winners(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    trp_gpu *gpu = crowd->gpu;
    const trp_crowd_history *history = &crowd->surfaces.history;
    const trp_gpu_bindings for_drawing = gpu->bindings;
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_bind_page(crowd, BINDING_RECORDS, history->records.name, draw->character_bytes, first, count);
    trp_crowd_bind_page(crowd, BINDING_PLACEMENTS, history->placements.name, sizeof(trp_mat34), first, count);
    trp_gpu_bind(gpu, BINDING_EXTRAS, &history->extras);
    trp_gpu_bind(gpu, BINDING_WORK, &history->winners);
    trp_crowd_bind_view(crowd, VIEW_LIMIT);
    for (uint32_t run = 0, runs = trp_draw_state_runs(draw); run < runs; run++) {
        trp_gpu_run(gpu, &(trp_gpu_dispatch){crowd->programs[TRP_PROGRAM_POSE_PREVIOUS],
                                             {{0, first, run, runs}},
                                             .indirect = {history->winners.name, 0, WINNERS_COUNT * WORD_BYTES}});
        crowd->stats.dispatches++;
    }
    gpu->bindings = for_drawing;
    trp_draw_state_end_pass(draw, TRP_PASS_POSE);
}

void trp_history_keep(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    trp_crowd_history *history = &crowd->surfaces.history;
    history->count = draw->character_count;
    history->serial++;
    if (history->count == 0)
        return;
    for (uint32_t first = 0; first < history->count; first += draw->frame.page_size) {
        const uint32_t count = TRP_MIN(draw->frame.page_size, history->count - first);
        trp_draw_state_bind_page(draw, first, count);
        trp_crowd_bind_page(crowd, BINDING_KEPT, history->placements.name, sizeof(trp_mat34), first, count);
        trp_crowd_dispatch(crowd, TRP_PROGRAM_KEEP_PLACEMENTS, (trp_gpu_job){{count, first}}, count, LINE_THREADS);
    }
    trp_gpu_buffer_copy(crowd->gpu, &crowd->gpu_records.buffer, 0, &history->records,
                        (uint64_t)history->count * draw->character_bytes);
    trp_gpu_buffer_copy(crowd->gpu, &crowd->extras.buffer, 0, &history->extras, crowd->extras.buffer.size);
    history->frame = draw->frame;
    adopt_features(crowd);
    trp_draw_state_end_pass(draw, TRP_PASS_UPLOAD);
}
