#include "crowd/surfaces/surfaces.h"

#include <string.h>

#include "base/error.h"
#include "crowd/programs.h"
#include "crowd/surfaces/header.h"
#include "crowd/surfaces/history.h"
#include "crowd/upload/pages.h"
#include "crowd/upload/upload.h"
#include "crowd/view_passes.h"
#include "crowd/views.h"
#include "gpu/camera.h"

enum {
    PIXEL_WORDS = 16,
    VIEW_GRAIN_CELLS = TRP_GPU_BLOCK_GRAIN / sizeof(trp_cell)
};

_Static_assert(PIXEL_WORDS % VIEW_GRAIN_CELLS == 0, "each view starts where any driver can bind a block");
_Static_assert(TILE_SIDE == 32, "hosts count their tiles by it");

/* A view's tiles have a word each. They come just before its depths, so that one pass clears both. */
static uint32_t tile_cells(const struct trp_view_layout *view)
{
    const uint32_t tile_count = view->tile_columns * trp_divide_up(view->height, TILE_SIDE);
    return trp_divide_up(tile_count, 4 * VIEW_GRAIN_CELLS) * VIEW_GRAIN_CELLS;
}

/* Of a plane that has a word for each pixel. */
static uint64_t plane_cells(const trp_surface_header *header)
{
    return ((uint64_t)header->width * header->height + 3) / 4;
}

uint32_t trp_crowd_surface_buffer(const trp_crowd *crowd)
{
    return crowd ? crowd->surfaces.buffer.name : 0;
}

/* The previous camera gets this frame's jitter, which then cancels out of the motion. */
static trp_status set_matrices(trp_draw_state *draw, const trp_gpu_target *target, uint32_t number, trp_error *err)
{
    struct trp_view_layout view = draw->frame.views[number];
    struct trp_surface_view_layout *surfaces = &draw->frame.surfaces.views[number];
    trp_world_to_pixel(&view, target, surfaces->world_to_pixel);
    if (draw->desc.previous_cameras) {
        TRP_TRY(trp_camera_check(&draw->desc.previous_cameras[number], err));
        trp_view_set_camera(&view, &draw->desc.previous_cameras[number], draw->desc.jitter_px, draw->crowd->gpu,
                            target);
    }
    trp_world_to_pixel(&view, target, surfaces->previous_world_to_pixel);
    return TRP_OK;
}

static trp_status empty_buffer(trp_crowd *crowd, const trp_surface_header headers[VIEW_LIMIT], uint64_t size,
                               trp_error *err)
{
    trp_crowd_surfaces *own = &crowd->surfaces;
    TRP_TRY(trp_crowd_build(crowd, TRP_PROGRAM_CLEAR, err));
    TRP_TRY(trp_gpu_buffer_reserve(crowd->gpu, &own->buffer, size, 0, err));
    memcpy(own->headers, headers, sizeof own->headers);
    trp_gpu_buffer_write(crowd->gpu, &own->buffer, 0, sizeof own->headers, headers);
    for (const trp_surface_header *header = headers; header != headers + VIEW_LIMIT; header++) {
        const uint32_t cells = header->first_cell - header->first_tile_cell + (uint32_t)plane_cells(header);
        if (cells > 0)
            trp_clear_cells(crowd, own->buffer.name, header->first_tile_cell * sizeof(trp_cell), cells);
    }
    return TRP_OK;
}

trp_status trp_surfaces_start(trp_draw_state *draw, const trp_gpu_target *target, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd *owner = draw->desc.surface_owner;
    trp_surface_header headers[VIEW_LIMIT] = {{0}};
    uint64_t end = (uint64_t)VIEW_LIMIT * TRP_SURFACE_HEADER_CELLS;
    for (uint32_t i = 0; i < draw->frame.view_count; i++) {
        const struct trp_view_layout *view = &draw->frame.views[i];
        draw->frame.surfaces.views[i].first_tile_cell = (uint32_t)end;
        end += tile_cells(view);
        draw->frame.surfaces.views[i].first_cell = (uint32_t)end;
        TRP_TRY(set_matrices(draw, target, i, err));
        headers[i] = trp_surface_header_of(view, &draw->frame.surfaces.views[i]);
        end += PIXEL_WORDS * plane_cells(&headers[i]);
    }
    if (end * sizeof(trp_cell) > crowd->gpu->limits.max_block_bytes)
        return TRP_FAIL(
            err, TRP_ERR_LIMIT,
            "the surfaces take %llu bytes, at 64 a pixel, and a shader can see %llu: draw the picture in parts",
            (unsigned long long)(end * sizeof(trp_cell)), (unsigned long long)crowd->gpu->limits.max_block_bytes);
    if (!owner)
        return empty_buffer(crowd, headers, end * sizeof(trp_cell), err);
    if (owner == crowd || owner->gpu != crowd->gpu || owner->surfaces.buffer.name == 0 ||
        memcmp((const void *)headers, (const void *)owner->surfaces.headers, sizeof headers) != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "surface_owner must be another crowd of the same trp_gpu, which has drawn surfaces with the "
                        "same views, cameras and jitter");
    return TRP_OK;
}

trp_status trp_surfaces_prepare(trp_draw_state *draw, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    draw->frame.surfaces.flags =
        (crowd->values.count > 0 ? SURFACES_HAVE_VALUES : 0) | (draw->desc.surface_owner ? SURFACES_ARE_SHARED : 0);
    if (crowd->values.count > 0)
        TRP_TRY(trp_crowd_upload_dirty_array(crowd, &crowd->gpu_values, &crowd->values, err));
    return TRP_OK;
}

/* In a large crowd every view's depths are settled first, so that only those who show are posed a second time. */
void trp_surfaces_draw_batch(const trp_draw_state *draw, uint32_t first, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    trp_gpu *gpu = crowd->gpu;
    const struct trp_frame_layout *frame = &draw->frame;
    const uint32_t count = TRP_MIN(frame->page_size, draw->character_count - first);
    const bool finds_winners = frame->surfaces.flags & SURFACES_FIND_WINNERS;
    if (frame->surfaces.previous_count > 0 && !finds_winners)
        trp_history_pose(draw, first, count, batch);
    trp_draw_state_end_pass(draw, TRP_PASS_POSE);
    const trp_gpu_bindings for_posing = gpu->bindings;
    const trp_crowd *owner = draw->desc.surface_owner ? draw->desc.surface_owner : crowd;
    trp_gpu_bind(gpu, BINDING_SURFACES, &owner->surfaces.buffer);
    if (frame->surfaces.flags & SURFACES_HAVE_VALUES)
        trp_crowd_bind_page(crowd, BINDING_VALUES, crowd->gpu_values.buffer.name, sizeof(trp_cell), first, count);
    if (finds_winners)
        trp_gpu_bind(gpu, BINDING_WINNERS, &crowd->surfaces.history.winners);
    for (uint32_t view = 0; view < frame->view_count; view++)
        trp_settle_view(draw, view, batch);
    if (finds_winners) {
        trp_history_pose(draw, first, count, batch);
        trp_draw_state_end_pass(draw, TRP_PASS_POSE);
    }
    for (uint32_t view = 0; view < frame->view_count; view++)
        trp_leave_view_surfaces(draw, view, batch);
    gpu->bindings = for_posing;
}
