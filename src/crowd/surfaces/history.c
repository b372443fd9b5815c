#include "crowd/surfaces/history.h"

#include "base/error.h"
#include "crowd/frame.h"
#include "crowd/programs.h"
#include "crowd/surfaces/keep.h"
#include "crowd/upload/pages.h"

enum {
    /* So few leave most of a card idle. They are all posed as they were while they are posed as they are, which is
     * quicker than waiting to see who wins a pixel. */
    FEW_CHARACTERS = 16384
};

static trp_status prepare_to_find_winners(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    trp_gpu_buffer *winners = &crowd->surfaces.history.winners;
    const uint32_t mark_cells = trp_divide_up(draw->frame.batch_size, POSE_THREADS) * POSE_THREADS / 4;
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_FIND_WINNERS, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_POSE_PREVIOUS_WINNERS, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_CLEAR, err));
    if (winners->size < mark_cells * sizeof(trp_cell)) {
        TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, winners, mark_cells * sizeof(trp_cell), 0, err));
        trp_clear_cells(crowd, winners->name, 0, mark_cells);
    }
    draw->frame.surfaces.flags |= draw->frame.surfaces.previous_count > 0 ? SURFACES_FIND_WINNERS : 0;
    return TRP_OK;
}

trp_status trp_history_prepare(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_history *history = &crowd->surfaces.history;
    struct trp_frame_layout *frame = &draw->frame;
    frame->surfaces.previous_count = history->count;
    frame->surfaces.serial = history->serial;
    TRP_TRY(trp_history_prepare_to_keep(draw, err));
    if (draw->character_count > TRP_MIN(TRP_MIN(frame->page_size, frame->batch_size), FEW_CHARACTERS))
        TRP_TRY(prepare_to_find_winners(draw, err));
    else
        TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_POSE_PREVIOUS, err));
    frame->surfaces.previous_poses = (frame->batch_size >> frame->model.interleave_bits) * frame->model.posed_cells;

    /* Nothing else in the draw poses with no view, so this copy of the uniforms lasts. */
    struct trp_frame_layout previous = history->frame;
    previous.view_count = 0;
    previous.views[0].plans = frame->views[0].plans;
    previous.surfaces = frame->surfaces;
    previous.model.posed_cells = frame->model.posed_cells;
    previous.model.interleave_bits = frame->model.interleave_bits;
    trp_crowd_bind_frame(crowd, &previous);
    return TRP_OK;
}

void trp_history_pose(const trp_draw_state *draw, uint32_t first, uint32_t count, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    trp_gpu *gpu = crowd->gpu;
    const trp_crowd_history *history = &crowd->surfaces.history;
    const bool finds_winners = draw->frame.surfaces.flags & SURFACES_FIND_WINNERS;
    const trp_crowd_program program = finds_winners ? TRP_PROGRAM_POSE_PREVIOUS_WINNERS : TRP_PROGRAM_POSE_PREVIOUS;
    const trp_gpu_bindings for_drawing = gpu->bindings;
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_bind_page(crowd, BINDING_RECORDS, history->records.name, draw->character_bytes, first, count);
    trp_crowd_bind_page(crowd, BINDING_PLACEMENTS, history->placements.name, sizeof(trp_mat34), first, count);
    trp_gpu_bind(gpu, BINDING_EXTRAS, &history->extras);
    trp_gpu_bind(gpu, BINDING_WORK, finds_winners ? &history->winners : &crowd->work);
    trp_crowd_bind_view(crowd, VIEW_LIMIT);
    const uint32_t threads = TRP_MIN(count - batch * draw->frame.batch_size, draw->frame.batch_size);
    for (uint32_t run = 0, runs = trp_draw_state_runs(draw); run < runs; run++) {
        const trp_gpu_job job = {{0, first, run, runs}};
        if (finds_winners || run > 0)
            trp_crowd_dispatch(crowd, program, job, threads, POSE_THREADS);
        else
            trp_crowd_dispatch_beside(crowd, program, job, threads, POSE_THREADS);
    }
    gpu->bindings = for_drawing;
}
