#include "crowd/view_passes.h"

#include "crowd/frame.h"
#include "crowd/programs.h"

enum {
    COMMAND_BYTES = COMMAND_WORDS * sizeof(uint32_t)
};

static void bind_maps(trp_gpu *gpu, const trp_model_material *material)
{
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        if (material->maps[map].texture != 0)
            gpu->bindings.maps[map] = material->maps[map];
    }
}

/* Binds a view's uniforms and pixels. */
static const struct trp_view_layout *enter_view(const trp_draw_state *draw, uint32_t number)
{
    const trp_view_pixels *pixels = &draw->pixels[number];
    trp_crowd_bind_view(draw->crowd, number);
    if (pixels->size > 0)
        trp_gpu_bind_range(draw->crowd->gpu, BINDING_PIXELS, draw->pixel_buffer->name, pixels->offset, pixels->size);
    return &draw->frame.views[number];
}

/* The start of a draw into a view's rectangle of the target. */
static trp_gpu_draw draw_into_target(const trp_draw_state *draw, const struct trp_view_layout *view)
{
    trp_gpu_draw into = {.state = TRP_RENDER_DEPTH_TEST | TRP_RENDER_DEPTH_WRITE};
    into.state |= draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? 0 : TRP_RENDER_COLOR;
    into.state |= view->flags & VIEW_REVERSED_DEPTH ? TRP_RENDER_REVERSED_DEPTH : 0;
    if (draw->desc.view_count > 0) {
        const trp_view *given = &draw->desc.views[view->number];
        into.viewport = (trp_gpu_rectangle){given->x, given->y, given->width, given->height};
        into.framebuffer = given->framebuffer;
    }
    return into;
}

static void draw_materials(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch,
                           trp_gpu_draw meshes)
{
    trp_crowd *crowd = draw->crowd;
    const struct trp_model_layout *layout = &crowd->model->layout;
    const trp_render_state state = meshes.state | (view->flags & VIEW_MIRRORED ? TRP_RENDER_CLOCKWISE : 0);
    const bool settles_depths = state & TRP_RENDER_NO_TARGET && meshes.job.words[1] == 0; /* in any order */
    meshes.index_buffer = crowd->model->buffer.name;
    meshes.instance_buffer = crowd->work.name;
    for (uint32_t i = 0; i < layout->material_count; i++) {
        const trp_model_material *material = &crowd->model->materials[i];
        const uint64_t first = (uint64_t)(batch * layout->material_count + i) * layout->level_count;
        meshes.program = crowd->programs[trp_draw_state_mesh_program(draw, material)];
        meshes.job.words[0] = i;
        meshes.overlaps = settles_depths && i > 0;
        meshes.state = state | (material->flags & (MATERIAL_DOUBLE_SIDED | MATERIAL_FLIPS) ? 0 : TRP_RENDER_CULL);
        meshes.indirect = (trp_gpu_range){crowd->work.name, view->commands * sizeof(uint32_t) + first * COMMAND_BYTES,
                                          (uint64_t)layout->level_count * COMMAND_BYTES};
        bind_maps(crowd->gpu, material);
        trp_gpu_render(crowd->gpu, &meshes);
        crowd->stats.draw_calls++;
    }
}

static void draw_into_pixels(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch,
                             uint32_t run)
{
    draw_materials(draw, view, batch,
                   (trp_gpu_draw){.job = {{0, run}},
                                  .state = TRP_RENDER_NO_TARGET,
                                  .viewport = {0, 0, view->width, view->height}});
    trp_draw_state_end_pass(draw, TRP_PASS_HARDWARE);
}

/* Into the pixels, one run settles the depths and a second has the winners write their colours. */
static void draw_in_hardware(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    if (draw->route == TRP_ROUTE_INTO_PIXELS) {
        for (uint32_t run = 0; run < (draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? 1 : 2); run++)
            draw_into_pixels(draw, view, batch, run);
    } else {
        draw_materials(draw, view, batch, draw_into_target(draw, view));
        trp_draw_state_end_pass(draw, TRP_PASS_HARDWARE);
    }
}

static void rasterise(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_program program = trp_draw_state_raster_program(draw);
    const uint32_t run_count = crowd->is_wide[program] || draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? 1 : 2;
    for (uint32_t run = 0; run < run_count; run++) {
        for (uint32_t slice = 0; slice < draw->frame.slice_count; slice++)
            trp_crowd_dispatch_planned(crowd, program, (trp_gpu_job){{batch, run, slice}},
                                       trp_plan_word(view, batch, slice == 0 ? PLAN_RASTER : PLAN_LATER_SLICES));
    }
    trp_draw_state_end_pass(draw, TRP_PASS_RASTER);
}

/* A shader sees a few textures at a time, so each material with maps has its own run. Any run does the others. */
static void shade(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_program program = trp_draw_state_shade_program(draw);
    const uint32_t plan = trp_plan_word(view, batch, PLAN_SHADE);
    bool has_run = false;
    for (uint32_t i = 0; i < crowd->model->layout.material_count && program != TRP_PROGRAM_SHADE_DEPTH; i++) {
        const trp_model_material *material = &crowd->model->materials[i];
        if (!(material->flags & MATERIAL_MAPS) || material->flags & MATERIAL_CUTOUT)
            continue;
        bind_maps(crowd->gpu, material);
        trp_crowd_dispatch_planned(crowd, program, (trp_gpu_job){{i}}, plan);
        has_run = true;
    }
    if (!has_run)
        trp_crowd_dispatch_planned(crowd, program, (trp_gpu_job){{TRP_NONE}}, plan);
    trp_draw_state_end_pass(draw, TRP_PASS_SHADE);
}

void trp_draw_view(const trp_draw_state *draw, uint32_t number, uint32_t batch)
{
    const struct trp_view_layout *view = enter_view(draw, number);
    if (draw->route != TRP_ROUTE_AT_END)
        draw_in_hardware(draw, view, batch);
    if (view->compute_below_px == 0)
        return;
    rasterise(draw, view, batch);
    if (!(draw->desc.flags & TRP_DRAW_DEPTH_ONLY))
        shade(draw, view, batch);
}

void trp_settle_view(const trp_draw_state *draw, uint32_t number, uint32_t batch)
{
    const struct trp_view_layout *view = enter_view(draw, number);
    if (view->compute_below_px > 0)
        rasterise(draw, view, batch);
    draw_into_pixels(draw, view, batch, 0);
    if (view->compute_below_px == 0 || !(draw->frame.surfaces.flags & SURFACES_FIND_WINNERS))
        return;
    trp_crowd_dispatch_planned(draw->crowd, TRP_PROGRAM_FIND_WINNERS, (trp_gpu_job){{0}},
                               trp_plan_word(view, batch, PLAN_SHADE));
    trp_draw_state_end_pass(draw, TRP_PASS_SHADE);
}

void trp_leave_view_surfaces(const trp_draw_state *draw, uint32_t number, uint32_t batch)
{
    const struct trp_view_layout *view = enter_view(draw, number);
    draw_into_pixels(draw, view, batch, 1);
    if (view->compute_below_px > 0)
        shade(draw, view, batch);
}

/* For depth alone, shading only marks the tiles, which one run can do for all the batches. */
void trp_end_view_page(const trp_draw_state *draw, uint32_t view)
{
    if (draw->desc.flags & TRP_DRAW_DEPTH_ONLY && draw->frame.views[view].compute_below_px > 0)
        shade(draw, enter_view(draw, view), 0);
}

void trp_clear_view(const trp_draw_state *draw, uint32_t view)
{
    if (draw->pixels[view].size == 0)
        return;
    trp_clear_cells(draw->crowd, draw->pixel_buffer->name, draw->pixels[view].offset, draw->pixels[view].cleared_cells);
    trp_draw_state_end_pass(draw, TRP_PASS_RASTER);
}

void trp_finish_view(const trp_draw_state *draw, uint32_t number)
{
    trp_crowd *crowd = draw->crowd;
    const struct trp_view_layout *view = enter_view(draw, number);
    if (draw->route == TRP_ROUTE_AT_END)
        draw_in_hardware(draw, view, 0);
    if (draw->pixels[number].size == 0)
        return;
    trp_gpu_draw merge = draw_into_target(draw, view);
    merge.program = crowd->programs[trp_draw_state_merge_program(draw)];
    merge.vertex_count = 6 * draw->pixels[number].tile_count;
    merge.instance_count = 1;
    trp_gpu_render(crowd->gpu, &merge);
    crowd->stats.draw_calls++;
    trp_draw_state_end_pass(draw, TRP_PASS_MERGE);
}
