#include "crowd/skipping.h"

#include "base/error.h"
#include "crowd/extras/extras.h"
#include "crowd/frame.h"
#include "crowd/programs.h"

enum {
    BUSY_GROUPS = 2048,
    SOFTWARE_BUSY_GROUPS = 4
};

static uint32_t tile_columns(const struct trp_view_layout *view)
{
    return trp_divide_up(view->width, DEPTH_TILE_SIDE);
}

static uint32_t tile_count(const struct trp_view_layout *view)
{
    return tile_columns(view) * trp_divide_up(view->height, DEPTH_TILE_SIDE);
}

/* Gives the first of them, or 0 if a shader could not see them: skipping only saves time, so it can do without. */
static uint32_t take_words(const trp_gpu *gpu, uint64_t *end, uint32_t count)
{
    if ((*end + count) * sizeof(uint32_t) > gpu->limits.max_block_bytes)
        return 0;
    *end += count;
    return (uint32_t)(*end - count);
}

static trp_status prepare_host_depth(trp_draw_state *draw, uint64_t *work_words, trp_error *err)
{
    const trp_draw_desc *desc = &draw->desc;
    for (uint32_t i = 0; i < draw->frame.view_count; i++) {
        struct trp_view_layout *view = &draw->frame.views[i];
        const bool is_elsewhere = desc->view_count > 0 && desc->views[i].framebuffer != 0;
        if (!is_elsewhere && view->depth_span > 0 && tile_count(view) <= GROUP_LIMIT * LINE_THREADS)
            view->depth_tiles = take_words(draw->crowd->gpu, work_words, tile_count(view));
    }
    return trp_crowd_build(draw->crowd, TRP_PROGRAM_DEPTH_TILES, err);
}

trp_status trp_prepare_skipping(trp_draw_state *draw, uint64_t *work_words, trp_error *err)
{
    trp_crowd *crowd = draw->crowd;
    trp_gpu *gpu = crowd->gpu;
    struct trp_frame_layout *frame = &draw->frame;
    const uint32_t depth_texture = draw->desc.depth_texture;
    if (depth_texture != 0 && !gpu->backend->host_has(gpu, TRP_GPU_TEXTURE, depth_texture))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "depth_texture %u is not a texture", depth_texture);
    frame->busy_groups = gpu->limits.is_software ? SOFTWARE_BUSY_GROUPS : BUSY_GROUPS;
    if (draw->only_culls || draw->desc.flags & TRP_DRAW_NO_SKIPPING || draw->target.flags & TRP_TARGET_NEEDS_HARDWARE)
        return TRP_OK;

    frame->flags |= FRAME_SKIPS;
    for (uint32_t i = 0; i < frame->model.material_count; i++)
        frame->flags |= crowd->model->materials[i].flags & MATERIAL_CUTOUT ? FRAME_HAS_CUTOUTS : 0;
    if (depth_texture != 0)
        TRP_TRY(prepare_host_depth(draw, work_words, err));
    if (frame->view_count > 1 || draw->pixels[0].size == 0 || draw->character_count <= frame->batch_size)
        return TRP_OK;
    frame->sifted_lists = take_words(gpu, work_words, frame->page_size);
    return trp_crowd_build(crowd, TRP_PROGRAM_SIFT, err);
}

void trp_read_host_depth(const trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    for (uint32_t i = 0; i < draw->frame.view_count; i++) {
        const struct trp_view_layout *view = &draw->frame.views[i];
        if (view->depth_tiles == 0)
            continue;
        trp_crowd_bind_view(crowd, i);
        trp_gpu_bind_map(crowd->gpu, UNIT_HOST_DEPTH, draw->desc.depth_texture, TRP_SAMPLER_TEXELS);
        trp_crowd_dispatch(crowd, TRP_PROGRAM_DEPTH_TILES, (trp_gpu_job){{tile_columns(view)}}, tile_count(view),
                           LINE_THREADS);
        trp_gpu_bind_map(crowd->gpu, UNIT_GROUND, crowd->movement.ground.name, TRP_SAMPLER_TEXELS);
    }
}

void trp_sift_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    const uint32_t later = count - draw->frame.batch_size;
    trp_extras_bind(crowd);
    trp_gpu_bind_range(crowd->gpu, BINDING_SIFTED_PIXELS, draw->pixel_buffer->name, draw->pixels[0].offset,
                       draw->pixels[0].size);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_SIFT, (trp_gpu_job){{0, first}}, later, LINE_THREADS);
    trp_gpu_bind(crowd->gpu, BINDING_PALETTES, draw->palette_buffer);
    trp_crowd_dispatch(crowd, TRP_PROGRAM_PLAN, (trp_gpu_job){{1}}, later, draw->frame.batch_size);
    trp_draw_state_end_pass(draw, TRP_PASS_CULL);
}
