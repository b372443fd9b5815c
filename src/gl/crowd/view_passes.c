#include "gl/crowd/view_passes.h"

#include "gl/crowd/frame.h"
#include "gl/crowd/programs.h"

enum {
    WORD_BYTES = 4,
    CLEAR_CELLS_PER_THREAD = 4
};

void trp_dispatch_planned(trp_crowd *crowd, const struct trp_view_layout *view, uint32_t batch, uint32_t plan_word,
                          GLbitfield readers)
{
    crowd->gl->DispatchComputeIndirect((GLintptr)(view->plans + batch * PLAN_WORDS + plan_word) * WORD_BYTES);
    crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | readers);
    crowd->stats.dispatches++;
}

static void bind_maps(const trp_gl *gl, const trp_model_material *material)
{
    for (GLuint map = 0; map < MAP_COUNT; map++) {
        if (material->textures[map] == 0)
            continue;
        gl->ActiveTexture(GL_TEXTURE0 + map);
        gl->BindTexture(GL_TEXTURE_2D, material->textures[map]);
        gl->BindSampler(map, material->samplers[map]);
    }
}

static void draw_in_hardware(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const struct trp_model_layout *layout = &crowd->model->layout;
    for (uint32_t i = 0; i < layout->material_count; i++) {
        const trp_model_material *material = &crowd->model->materials[i];
        const uintptr_t commands =
            view->commands + (batch * layout->material_count + i) * layout->level_count * COMMAND_WORDS;
        trp_crowd_use(crowd, trp_draw_state_mesh_program(draw, material), (trp_cell){{i}});
        bind_maps(crowd->gl, material);
        trp_gl_switch(crowd->gl, GL_CULL_FACE, !(material->flags & (MATERIAL_DOUBLE_SIDED | MATERIAL_FLIPS)));
        crowd->gl->MultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)(commands * WORD_BYTES),
                                             (GLsizei)layout->level_count, 0);
        crowd->stats.draw_calls++;
    }
}

static void rasterise(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_program program = trp_draw_state_raster_program(draw);
    const uint32_t run_count = crowd->is_wide[program] || draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? 1 : 2;
    for (uint32_t run = 0; run < run_count; run++) {
        trp_crowd_use(crowd, program, (trp_cell){{batch, run}});
        trp_dispatch_planned(crowd, view, batch, PLAN_RASTER, 0);
    }
}

/* OpenGL 4.3 binds a few textures at a time, so each material with maps has its own run. Any run does the others. */
static void shade(const trp_draw_state *draw, const struct trp_view_layout *view, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const trp_crowd_program program = trp_draw_state_shade_program(draw);
    bool has_run = false;
    for (uint32_t i = 0; i < crowd->model->layout.material_count && program == TRP_PROGRAM_SHADE; i++) {
        const trp_model_material *material = &crowd->model->materials[i];
        if (!(material->flags & MATERIAL_MAPS) || material->flags & MATERIAL_CUTOUT)
            continue;
        trp_crowd_use(crowd, program, (trp_cell){{i}});
        bind_maps(crowd->gl, material);
        trp_dispatch_planned(crowd, view, batch, PLAN_SHADE, 0);
        has_run = true;
    }
    if (!has_run) {
        trp_crowd_use(crowd, program, (trp_cell){{TRP_NONE}});
        trp_dispatch_planned(crowd, view, batch, PLAN_SHADE, 0);
    }
}

/* Binds a view's uniforms and pixels, and has the hardware draw into its rectangle. */
static const struct trp_view_layout *enter_view(const trp_draw_state *draw, uint32_t number)
{
    const trp_gl *gl = draw->crowd->gl;
    const struct trp_view_layout *view = &draw->frame.views[number];
    const trp_view_pixels *pixels = &draw->pixels[number];
    trp_crowd_bind_view(draw->crowd, number);
    if (pixels->size > 0)
        gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, BINDING_PIXELS, draw->crowd->shared->pixels.name,
                            (GLintptr)pixels->offset, (GLsizeiptr)pixels->size);
    gl->DepthFunc(view->flags & VIEW_REVERSED_DEPTH ? GL_GEQUAL : GL_LEQUAL);
    gl->FrontFace(view->flags & VIEW_MIRRORED ? GL_CW : GL_CCW);
    if (draw->desc.view_count > 0) {
        const trp_view *given = &draw->desc.views[number];
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                            given->framebuffer ? given->framebuffer : (GLuint)draw->host_framebuffer);
        gl->ViewportIndexedfv(
            0, (const GLfloat[]){(float)given->x, (float)given->y, (float)given->width, (float)given->height});
    }
    return view;
}

void trp_draw_view(const trp_draw_state *draw, uint32_t number, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    const struct trp_view_layout *view = enter_view(draw, number);
    draw_in_hardware(draw, view, batch);
    trp_draw_state_end_pass(draw, TRP_PASS_HARDWARE);
    if (draw->pixels[number].size == 0) {
        crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); /* the next batch overwrites the palettes */
        return;
    }
    rasterise(draw, view, batch);
    trp_draw_state_end_pass(draw, TRP_PASS_RASTER);
    if (!(draw->desc.flags & TRP_DRAW_DEPTH_ONLY))
        shade(draw, view, batch);
    trp_draw_state_end_pass(draw, TRP_PASS_SHADE);
}

/* For depth alone, shading only marks the tiles, which one run can do for all the batches. */
void trp_end_view_page(const trp_draw_state *draw, uint32_t view)
{
    if (!(draw->desc.flags & TRP_DRAW_DEPTH_ONLY) || draw->pixels[view].size == 0)
        return;
    shade(draw, enter_view(draw, view), 0);
    trp_draw_state_end_pass(draw, TRP_PASS_SHADE);
}

void trp_clear_view(const trp_draw_state *draw, uint32_t view)
{
    if (draw->pixels[view].size == 0)
        return;
    const uint32_t cells = draw->pixels[view].cleared_cells, threads = trp_divide_up(cells, CLEAR_CELLS_PER_THREAD);
    enter_view(draw, view);
    trp_crowd_use(draw->crowd, TRP_PROGRAM_CLEAR, (trp_cell){{cells}});
    trp_crowd_dispatch(draw->crowd, TRP_MIN(threads, GROUP_LIMIT * LINE_THREADS), LINE_THREADS);
    trp_draw_state_end_pass(draw, TRP_PASS_RASTER);
}

void trp_merge_view(const trp_draw_state *draw, uint32_t view)
{
    if (draw->pixels[view].size == 0)
        return;
    trp_crowd *crowd = draw->crowd;
    enter_view(draw, view);
    trp_crowd_use(crowd, TRP_PROGRAM_MERGE, (trp_cell){{0}});
    crowd->gl->Disable(GL_CULL_FACE);
    crowd->gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)(6 * draw->pixels[view].tile_count));
    crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); /* the next draw clears the pixels */
    crowd->stats.draw_calls++;
    trp_draw_state_end_pass(draw, TRP_PASS_MERGE);
}
