/* The passes of a draw, in the order that crowd_state.h describes. */
#include "base/desc.h"
#include "crowd/draw_state.h"
#include "crowd/extras/extras.h"
#include "crowd/frame.h"
#include "crowd/movement.h"
#include "crowd/programs.h"
#include "crowd/skipping.h"
#include "crowd/surfaces/keep.h"
#include "crowd/surfaces/surfaces.h"
#include "crowd/upload/pages.h"
#include "crowd/view_passes.h"

enum {
    WORD_BYTES = 4
};

_Static_assert(WORK_TOTALS == 0, "totals are copied to the start of the work buffer");

static const trp_gpu_job NO_JOB = {{0}};

void trp_draw_state_bind_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    const trp_crowd *crowd = draw->crowd;
    const struct trp_frame_layout *frame = &draw->frame;
    trp_crowd_bind_page(crowd, BINDING_RECORDS, crowd->gpu_records.buffer.name, draw->character_bytes, first, count);
    trp_crowd_bind_page(crowd, BINDING_APPEARANCES, crowd->gpu_appearances.buffer.name,
                        frame->model.appearance_cells * sizeof(trp_cell), first, count);
    trp_extras_bind(crowd);
    if (draw->placement_buffer == 0)
        return;
    /* The host's buffer may end with the last matrix, short of a whole stride. */
    const uint64_t stride = frame->placement_stride * sizeof(trp_cell);
    const uint64_t size = frame->placement_start * sizeof(trp_cell) + (count - 1) * stride + sizeof(trp_mat34);
    trp_gpu_bind_range(crowd->gpu, BINDING_PLACEMENTS, draw->placement_buffer, draw->placement_offset + first * stride,
                       size);
}

static void cull_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    const uint64_t zeroed = first == 0 ? WORK_TOTALS : WORK_COUNTS;
    trp_gpu_buffer_fill(crowd->gpu, &crowd->work, zeroed * WORD_BYTES, (WORK_PLANS - zeroed) * WORD_BYTES, 0);
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_CULL, (trp_gpu_job){{count, first}}, count, LINE_THREADS);
}

static void draw_batch(const trp_draw_state *draw, uint32_t first, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    trp_extras_bind(crowd);
    trp_crowd_bind_view(crowd, 0);
    for (uint32_t run = 0, runs = trp_draw_state_runs(draw); run < runs; run++)
        trp_crowd_dispatch_planned(crowd, TRP_PROGRAM_POSE, (trp_gpu_job){{batch, first, run, runs}},
                                   trp_plan_word(&draw->frame.views[0], batch, PLAN_POSE));
    if (draw->desc.flags & TRP_DRAW_SURFACES) {
        trp_surfaces_draw_batch(draw, first, batch);
        return;
    }
    trp_draw_state_end_pass(draw, TRP_PASS_POSE);
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_draw_view(draw, view, batch);
}

static void draw_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    const uint32_t batch_count = trp_divide_up(count, draw->frame.batch_size);
    cull_page(draw, first, count);
    for (uint32_t view = 0; view < draw->frame.view_count; view++) {
        trp_crowd_bind_view(crowd, view);
        trp_crowd_dispatch(crowd, TRP_PROGRAM_PLAN, NO_JOB, batch_count, 1);
    }
    trp_draw_state_end_pass(draw, TRP_PASS_CULL);
    for (uint32_t batch = 0; batch < batch_count; batch++) {
        if (batch == 1 && draw->frame.sifted_lists != 0)
            trp_sift_page(draw, first, count);
        draw_batch(draw, first, batch);
    }
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_end_view_page(draw, view);
}

void trp_draw_state_place(const trp_draw_state *draw)
{
    trp_crowd_bind_frame(draw->crowd, &draw->frame);
    if (draw->placement_buffer != 0 && draw->desc.placement_buffer == 0)
        trp_crowd_move(draw->crowd);
}

static void start(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    trp_draw_state_place(draw);
    trp_gpu_bind(crowd->gpu, BINDING_WORK, &crowd->work);
    trp_draw_state_end_pass(draw, TRP_PASS_UPLOAD);
    crowd->has_gpu_stats = true;
    crowd->stats.compute_below_px = draw->frame.views[0].compute_below_px;
}

void trp_draw_state_run(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    start(draw);
    trp_gpu_bind(crowd->gpu, BINDING_PALETTES, draw->palette_buffer);
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_clear_view(draw, view);
    trp_read_host_depth(draw);
    for (uint32_t first = 0; first < draw->character_count; first += draw->frame.page_size)
        draw_page(draw, first, TRP_MIN(draw->frame.page_size, draw->character_count - first));
}

static void run_passes(const trp_draw_state *draw)
{
    trp_draw_state_run(draw);
    if (draw->desc.flags & TRP_DRAW_SURFACES)
        return;
    trp_timer_enter_target(draw->crowd->gpu, &draw->crowd->timer);
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_finish_view(draw, view);
}

static trp_status prepare_with_trial(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    const trp_draw_state fresh = *draw;
    trp_trial_collect(crowd);
    TRP_TRY(trp_draw_state_prepare(draw, err));
    const uint64_t uploaded_bytes = crowd->stats.uploaded_bytes;
    if (!trp_trial_start(draw))
        return TRP_OK;
    *draw = fresh;
    TRP_TRY(trp_draw_state_prepare(draw, err));
    crowd->stats.uploaded_bytes += uploaded_bytes;
    return TRP_OK;
}

trp_status trp_crowd_draw(trp_crowd *crowd, const trp_draw_desc *desc, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    trp_draw_state draw = {.crowd = crowd};
    TRP_TRY(TRP_DESC_COPY(trp_draw_desc, &draw.desc, desc, err));
    trp_gpu_begin(crowd->gpu);
    trp_status status = prepare_with_trial(&draw, err);
    if (status == TRP_OK && draw.character_count > 0)
        run_passes(&draw);
    if (status == TRP_OK && draw.desc.previous_cameras)
        trp_history_keep(&draw);
    status = trp_gpu_end(crowd->gpu, trp_crowd_take_failure(crowd, status, err), err);
    if (status == TRP_OK && draw.character_count > 0 && !(draw.desc.flags & TRP_DRAW_SURFACES))
        crowd->drawn_round = crowd->gpu->round;
    return status;
}

static trp_status cull(const trp_draw_state *draw, trp_visible_lists *lists, trp_error *err)
{
    const trp_crowd *crowd = draw->crowd;
    const struct trp_frame_layout *frame = &draw->frame;
    if (draw->character_count > frame->page_size)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "on this driver trp_crowd_cull takes %u characters at most",
                        frame->page_size);
    if (draw->character_count == 0)
        return TRP_OK;

    start(draw);
    cull_page(draw, 0, draw->character_count);
    trp_gpu_buffer_copy(crowd->gpu, &crowd->work, WORK_COUNTS * WORD_BYTES, &crowd->work, LEVEL_LIMIT * WORD_BYTES);
    trp_draw_state_end_pass(draw, TRP_PASS_CULL);
    lists->buffer = crowd->work.name;
    lists->level_count = frame->model.level_count;
    for (uint32_t level = 0; level < lists->level_count; level++) {
        lists->count_offset[level] = (WORK_COUNTS + level) * WORD_BYTES;
        lists->list_offset[level] = (frame->visible_lists + level * frame->page_size) * WORD_BYTES;
    }
    return TRP_OK;
}

trp_status trp_crowd_cull(trp_crowd *crowd, const trp_draw_desc *desc, trp_visible_lists *lists, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    TRP_TRY(trp_result_check(lists, "trp_visible_lists", err));
    trp_visible_lists known = {0};
    trp_draw_state draw = {.crowd = crowd, .only_culls = true};
    TRP_TRY(TRP_DESC_COPY(trp_draw_desc, &draw.desc, desc, err));
    draw.desc.flags &= ~(trp_draw_flags)TRP_DRAW_SURFACES;
    draw.desc.previous_cameras = NULL;
    draw.desc.surface_owner = NULL;
    trp_gpu_begin(crowd->gpu);
    trp_status status = trp_draw_state_prepare(&draw, err);
    if (status == TRP_OK)
        status = cull(&draw, &known, err);
    status = trp_gpu_end(crowd->gpu, trp_crowd_take_failure(crowd, status, err), err);
    if (status == TRP_OK)
        trp_result_fill(lists, &known, sizeof known);
    return status;
}
