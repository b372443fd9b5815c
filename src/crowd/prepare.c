/* Fits a draw to the driver's limits. */
#include "base/error.h"
#include "crowd/draw_state.h"
#include "crowd/extras/extras.h"
#include "crowd/extras/riders.h"
#include "crowd/frame.h"
#include "crowd/lighting.h"
#include "crowd/movement.h"
#include "crowd/programs.h"
#include "crowd/skipping.h"
#include "crowd/surfaces/history.h"
#include "crowd/surfaces/surfaces.h"
#include "crowd/upload/pages.h"
#include "crowd/upload/upload.h"
#include "crowd/views.h"

enum {
    WORD_BYTES = 4,
    MOST_INTERLEAVE_BITS = 10,
    FEWEST_RUNS = 8,
    MAX_PLACEMENT_STRIDE = 1 << 16
};

static trp_status find_host_placements(trp_draw_state *draw, trp_error *err)
{
    trp_gpu *gpu = draw->crowd->gpu;
    const trp_draw_desc *desc = &draw->desc;
    const uint32_t stride = desc->placement_stride ? desc->placement_stride : (uint32_t)sizeof(trp_mat34);
    if (desc->placement_offset % sizeof(trp_cell) || stride % sizeof(trp_cell) || stride < sizeof(trp_mat34) ||
        stride > MAX_PLACEMENT_STRIDE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "placement_offset and placement_stride must be multiples of 16, the stride from 48 to %d",
                        MAX_PLACEMENT_STRIDE);
    if (!gpu->backend->host_has(gpu, TRP_GPU_BUFFER, desc->placement_buffer))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "placement_buffer %u is not a buffer", desc->placement_buffer);

    const uint64_t size = gpu->backend->host_buffer_size(gpu, desc->placement_buffer);
    const uint64_t needed = desc->placement_offset + (uint64_t)(draw->character_count - 1) * stride + sizeof(trp_mat34);
    if (size < needed)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "placement_buffer has %llu bytes, and %u characters need %llu",
                        (unsigned long long)size, draw->character_count, (unsigned long long)needed);

    const uint32_t remainder = desc->placement_offset % gpu->limits.block_alignment;
    draw->placement_buffer = desc->placement_buffer;
    draw->placement_offset = desc->placement_offset - remainder;
    draw->frame.placement_start = remainder / (uint32_t)sizeof(trp_cell);
    draw->frame.placement_stride = stride / (uint32_t)sizeof(trp_cell);
    return TRP_OK;
}

/* Previous poses have scratch of their own, since twice the batches cost more than the posing. */
static uint32_t poses_each(const trp_draw_state *draw)
{
    return draw->desc.previous_cameras ? 2 : 1;
}

trp_status trp_draw_state_size_batches(trp_draw_state *draw, uint32_t thread_count, uint32_t cells_each, trp_error *err)
{
    const trp_crowd *crowd = draw->crowd;
    struct trp_frame_layout *frame = &draw->frame;
    /* A character's share of the work buffer is doubled, which leaves half of it for the batches' plans. */
    const uint64_t list_bytes = 2 * WORD_BYTES * (frame->model.level_count + 1 + frame->view_count);
    const uint64_t cells = TRP_MAX(frame->model.appearance_cells, frame->placement_stride + 1);
    const uint64_t widest = TRP_MAX(TRP_MAX(draw->character_bytes, list_bytes), cells * sizeof(trp_cell));
    const uint32_t page_limit = TRP_MIN(trp_crowd_page_limit(crowd, widest), GROUP_LIMIT * LINE_THREADS);
    frame->page_size = (uint32_t)TRP_MIN(page_limit, trp_with_headroom(draw->character_count));

    const uint64_t scratch_bytes = TRP_MIN(crowd->scratch_bytes, crowd->gpu->limits.max_block_bytes / poses_each(draw));
    const uint64_t posed_count = scratch_bytes / (cells_each * sizeof(trp_cell));
    const uint64_t needed = TRP_MIN(page_limit, trp_with_headroom(thread_count));
    const uint32_t nameable = UINT32_C(1) << (32 - frame->model.triangle_bits);
    frame->batch_size = (uint32_t)TRP_MIN(TRP_MIN(posed_count, needed), TRP_MIN(nameable, GROUP_LIMIT * POSE_THREADS));
    if (frame->batch_size == 0)
        return TRP_FAIL(err, TRP_ERR_LIMIT,
                        "scratch_bytes or max_block_bytes is too small for this crowd's characters");
    return TRP_OK;
}

/* A batch is then a whole number of runs. They are short enough that one which held everyone still does. */
static void interleave(struct trp_frame_layout *frame, uint32_t character_count)
{
    const uint32_t least_size = character_count <= frame->batch_size ? character_count : 0;
    uint32_t bits = 0;
    while (bits < MOST_INTERLEAVE_BITS && frame->batch_size >> (bits + 1) >= FEWEST_RUNS)
        bits++;
    while (frame->batch_size >> bits << bits < least_size)
        bits--;
    frame->model.interleave_bits = bits;
    frame->batch_size = frame->batch_size >> bits << bits;
}

/* Enough for a whole batch at full detail. */
static void count_slices(trp_draw_state *draw)
{
    struct trp_frame_layout *frame = &draw->frame;
    const struct trp_level_layout *finest = &frame->model.levels[0];
    const uint32_t rounds = trp_divide_up(frame->batch_size, finest->characters_per_group) * finest->cluster_count;
    frame->slice_rounds = draw->crowd->trial.triangles_per_dispatch / RASTER_TRIANGLES;
    frame->slice_count = TRP_MAX(trp_divide_up(rounds, frame->slice_rounds), 1);
}

static trp_status reserve_work(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    struct trp_frame_layout *frame = &draw->frame;
    const uint64_t batch_count = trp_divide_up(frame->page_size, frame->batch_size);
    const uint64_t plan_words = batch_count * PLAN_WORDS;
    const uint64_t command_words = batch_count * frame->model.material_count * frame->model.level_count * COMMAND_WORDS;
    const uint64_t view_words = plan_words + command_words + frame->batch_size;
    const uint64_t lists = WORK_PLANS + frame->view_count * view_words;
    uint64_t end = lists + frame->batch_size + (uint64_t)frame->model.level_count * frame->page_size;
    if (batch_count > GROUP_LIMIT || end * WORD_BYTES > crowd->gpu->limits.max_block_bytes)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the crowd would take %llu batches: raise scratch_bytes",
                        (unsigned long long)batch_count);
    for (uint32_t i = 0; i < frame->view_count; i++) {
        struct trp_view_layout *view = &frame->views[i];
        view->plans = (uint32_t)(WORK_PLANS + i * view_words);
        view->commands = (uint32_t)(view->plans + plan_words);
        view->hardware_list = (uint32_t)(view->commands + command_words);
    }
    frame->cutout_list = (uint32_t)lists;
    frame->visible_lists = frame->cutout_list + frame->batch_size;
    TRP_TRY(trp_prepare_skipping(draw, &end, err));
    return trp_gpu_buffer_reserve(crowd->gpu, &crowd->work, end * WORD_BYTES, 0, err);
}

/* The built-in lighting's sRGB is made for eight bits a channel, which are quicker to merge. */
static bool keeps_floats(const trp_draw_state *draw)
{
    const trp_draw_flags flags = draw->desc.flags;
    return !(flags & (TRP_DRAW_DEPTH_ONLY | TRP_DRAW_SURFACES)) &&
           (draw->crowd->shading_source || (flags & TRP_DRAW_LINEAR_OUTPUT));
}

/* Where a shader cannot see a whole view's pixels, the hardware draws everything in it. */
static trp_status reserve_pixels(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    uint64_t end = 0;
    for (uint32_t i = 0; i < draw->frame.view_count; i++) {
        struct trp_view_layout *view = &draw->frame.views[i];
        const uint32_t tile_count = view->tile_columns * trp_divide_up(view->height, TILE_SIDE);
        const uint64_t pixel_count = (uint64_t)view->width * view->height,
                       cleared_cells = (pixel_count + tile_count + 1) / 2;
        const uint64_t color_cells = keeps_floats(draw) ? (pixel_count + 1) / 2 : 0;
        const uint64_t size = (cleared_cells + color_cells) * sizeof(trp_cell);
        const bool is_needed = draw->route == TRP_ROUTE_INTO_PIXELS, fits = size <= crowd->gpu->limits.max_block_bytes;
        if (is_needed && !fits)
            return TRP_FAIL(err, TRP_ERR_LIMIT, "a view of %u by %u takes %llu bytes, and a shader can see %llu",
                            view->width, view->height, (unsigned long long)size,
                            (unsigned long long)crowd->gpu->limits.max_block_bytes);
        view->compute_below_px = fits ? view->compute_below_px : 0;
        if (view->compute_below_px == 0 && !is_needed)
            continue;
        draw->pixels[i] =
            (trp_view_pixels){TRP_ROUND_UP(end, TRP_GPU_BLOCK_GRAIN), size, tile_count, (uint32_t)cleared_cells};
        view->colors = color_cells > 0 ? (uint32_t)(2 * cleared_cells) : 0;
        end = draw->pixels[i].offset + size;
    }
    const bool must_last = crowd->gpu->limits.defers_draws && !(draw->desc.flags & TRP_DRAW_SURFACES);
    draw->pixel_buffer = must_last ? &crowd->own_pixels : &crowd->shared->pixels;
    return trp_gpu_buffer_reserve(crowd->gpu, draw->pixel_buffer, end, 0, err);
}

static trp_hardware_route choose_route(const trp_draw_state *draw)
{
    if (draw->is_trial || draw->desc.flags & TRP_DRAW_SURFACES)
        return TRP_ROUTE_INTO_PIXELS;
    if (!draw->crowd->gpu->limits.defers_draws)
        return TRP_ROUTE_BY_BATCH;
    const uint32_t at_once = TRP_MIN(draw->frame.page_size, draw->frame.batch_size);
    return draw->character_count <= at_once ? TRP_ROUTE_AT_END : TRP_ROUTE_INTO_PIXELS;
}

static trp_status reserve_palettes(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    /* A draw of surfaces leaves them for the shadow pass of the next frame. */
    if (draw->route != TRP_ROUTE_AT_END && !(draw->desc.flags & TRP_DRAW_SURFACES))
        trp_gpu_buffer_destroy(crowd->gpu, &crowd->own_palettes);
    draw->palette_buffer = draw->route == TRP_ROUTE_AT_END ? &crowd->own_palettes : &crowd->shared->palettes;
    const uint64_t pose_count = (uint64_t)draw->frame.batch_size * poses_each(draw);
    const uint64_t size = pose_count * draw->frame.model.posed_cells * sizeof(trp_cell);
    return trp_gpu_buffer_reserve(crowd->gpu, draw->palette_buffer, size, 0, err);
}

static trp_status build_view_programs(const trp_draw_state *draw, uint32_t view, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    if (draw->pixels[view].size > 0)
        TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_CLEAR, err));
    if (draw->pixels[view].size > 0 && !(draw->desc.flags & TRP_DRAW_SURFACES))
        TRP_TRY(trp_crowd_build(crowd, trp_draw_state_merge_program(draw), err));
    if (draw->frame.views[view].compute_below_px == 0)
        return TRP_OK;
    TRP_TRY(trp_crowd_build(crowd, trp_draw_state_raster_program(draw), err));
    return trp_crowd_build(crowd, trp_draw_state_shade_program(draw), err);
}

static trp_status build_programs(const trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_PLAN, err));
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_POSE, err));
    for (uint32_t i = 0; i < crowd->model->layout.material_count; i++)
        TRP_TRY(trp_crowd_build(crowd, trp_draw_state_mesh_program(draw, &crowd->model->materials[i]), err));
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        TRP_TRY(build_view_programs(draw, view, err));
    return TRP_OK;
}

static trp_status upload(trp_draw_state *draw, bool with_placements, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    const bool own_placements = with_placements && draw->desc.placement_buffer == 0;
    if (draw->is_trial) {
        draw->placement_buffer = draw->desc.placement_buffer;
        draw->frame.placement_stride = crowd->placements.item_cells;
    } else if (with_placements && !own_placements) {
        TRP_TRY(find_host_placements(draw, err));
    }
    TRP_TRY(trp_crowd_upload_changes(crowd, err));
    if (own_placements) {
        TRP_TRY(trp_crowd_upload_placements(crowd, err));
        draw->placement_buffer = crowd->gpu_placements.buffer.name;
        draw->frame.placement_stride = crowd->placements.item_cells;
    }
    return TRP_OK;
}

static trp_status prepare_poses(trp_draw_state *draw, bool with_placements, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    struct trp_frame_layout *frame = &draw->frame;
    const trp_records records = trp_animator_records(crowd->animator);
    draw->character_bytes = records.layer_count * records.layer_bytes;
    TRP_TRY(upload(draw, with_placements, err));
    trp_crowd_start_frame(crowd, frame);
    TRP_TRY(trp_extras_update(crowd, frame, err));
    if (with_placements)
        TRP_TRY(trp_seat_riders(crowd, err));
    frame->steps_per_run = trp_crowd_steps_per_run(crowd);
    if (frame->steps_per_run == 0)
        return TRP_OK;
    frame->scratch_extent = trp_frame_add_scratch(frame, 3);
    if (frame->extras.chain_count > frame->steps_per_run)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the modifiers depend on %u joints, and this driver's loops end after %u",
                        frame->extras.chain_count, frame->steps_per_run);
    return TRP_OK;
}

trp_status trp_draw_state_prepare_poses(trp_draw_state *draw, bool with_placements, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    draw->desc.placement_buffer = crowd->placement_buffer;
    draw->desc.placement_offset = crowd->placement_offset;
    draw->desc.placement_stride = crowd->placement_stride;
    trp_crowd_count_characters(crowd);
    draw->character_count = crowd->character_count;
    return draw->character_count > 0 ? prepare_poses(draw, with_placements, err) : TRP_OK;
}

static trp_status prepare(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    struct trp_frame_layout *frame = &draw->frame;
    TRP_TRY(trp_gpu_check_round(crowd->gpu, crowd->drawn_round, "crowd", err));
    if (!draw->is_trial)
        TRP_TRY(crowd->gpu->backend->get_target(crowd->gpu, &draw->target, err));
    TRP_TRY(trp_crowd_set_views(crowd, &draw->desc, &draw->target, frame, err));
    trp_gpu_bind_map(crowd->gpu, UNIT_SHADOW, 0, TRP_SAMPLER_SHADOW);
    if (!draw->only_culls && !(draw->desc.flags & (TRP_DRAW_DEPTH_ONLY | TRP_DRAW_SURFACES)))
        TRP_TRY(trp_crowd_set_lighting(crowd, &draw->desc, &draw->target, frame, err));

    crowd->stats = (trp_crowd_stats){0};
    crowd->has_gpu_stats = false;
    trp_timer_start(crowd->gpu, &crowd->timer, draw->desc.flags & TRP_DRAW_TIMED);
    if (draw->desc.flags & TRP_DRAW_SURFACES)
        TRP_TRY(trp_surfaces_start(draw, &draw->target, err));
    trp_crowd_count_characters(crowd);
    draw->character_count = frame->views[0].width > 0 && frame->views[0].height > 0 ? crowd->character_count : 0;
    if (draw->character_count == 0)
        return TRP_OK;

    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &crowd->frame, TRP_FRAME_BYTES(frame->view_count), 0, err));
    TRP_TRY(prepare_poses(draw, true, err));
    if (draw->is_trial) {
        draw->character_count = TRP_TRIAL_CHARACTERS;
    } else {
        crowd->placement_buffer = draw->desc.placement_buffer;
        crowd->placement_offset = draw->desc.placement_offset;
        crowd->placement_stride = draw->desc.placement_stride;
    }
    if (draw->desc.flags & TRP_DRAW_SURFACES)
        TRP_TRY(trp_surfaces_prepare(draw, err));
    TRP_TRY(trp_draw_state_size_batches(draw, draw->character_count, frame->model.posed_cells, err));
    interleave(frame, draw->character_count);
    count_slices(draw);
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_CULL, err));
    if (draw->only_culls)
        return reserve_work(draw, err);
    draw->route = choose_route(draw);
    trp_crowd_take_idle_scratch(crowd);
    TRP_TRY(reserve_palettes(draw, err));
    TRP_TRY(reserve_pixels(draw, err));
    TRP_TRY(reserve_work(draw, err));
    if (draw->desc.previous_cameras)
        TRP_TRY(trp_history_prepare(draw, err));
    return build_programs(draw, err);
}

/* A growing buffer needs its old and new sizes at once, and one that grew for a larger crowd or picture may be in the
 * way, so a draw that runs out of memory tries once more from nothing. */
trp_status trp_draw_state_prepare(trp_draw_state *draw, trp_error *err)
{
    const trp_draw_state fresh = *draw;
    trp_error first_failure;
    trp_status status = trp_crowd_take_failure(draw->crowd, prepare(draw, &first_failure), &first_failure);
    if (status != TRP_ERR_MEMORY) {
        if (status != TRP_OK && err)
            *err = first_failure;
        return status;
    }
    trp_crowd_release_buffers(draw->crowd);
    *draw = fresh;
    status = trp_crowd_take_failure(draw->crowd, prepare(draw, err), err);
    if (status == TRP_ERR_MEMORY)
        trp_crowd_release_buffers(draw->crowd);
    return status;
}
