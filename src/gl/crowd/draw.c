/* The passes of a draw, in the order that crowd_state.h describes. */
#include "base/desc.h"
#include "gl/crowd/draw_state.h"
#include "gl/crowd/extras/extras.h"
#include "gl/crowd/frame.h"
#include "gl/crowd/movement.h"
#include "gl/crowd/programs.h"
#include "gl/crowd/upload.h"
#include "gl/crowd/view_passes.h"

enum {
    WORD_BYTES = 4
};

_Static_assert(WORK_TOTALS == 0, "totals are copied to the start of the work buffer");

static const trp_cell NO_JOB = {{0}};

static void zero_work(const trp_crowd *crowd, uint32_t first_word, uint32_t end_word)
{
    const trp_gl *gl = crowd->gl;
    /* The host's shaders may still be reading the lists that trp_crowd_cull gave it. */
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, crowd->work.name);
    gl->ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, first_word * WORD_BYTES,
                           (end_word - first_word) * WORD_BYTES, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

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
    crowd->gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, BINDING_PLACEMENTS, draw->placement_buffer,
                               (GLintptr)(draw->placement_offset + first * stride), (GLsizeiptr)size);
}

static void cull_page(const trp_draw_state *draw, uint32_t first, uint32_t count)
{
    trp_crowd *crowd = draw->crowd;
    zero_work(crowd, first == 0 ? WORK_TOTALS : WORK_COUNTS, WORK_PLANS);
    trp_draw_state_bind_page(draw, first, count);
    trp_crowd_use(crowd, TRP_PROGRAM_CULL, (trp_cell){{count, first}});
    trp_crowd_dispatch(crowd, count, LINE_THREADS);
    crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void draw_batch(const trp_draw_state *draw, uint32_t first, uint32_t batch)
{
    trp_crowd *crowd = draw->crowd;
    trp_extras_bind(crowd);
    trp_crowd_bind_view(crowd, 0);
    for (uint32_t run = 0, runs = trp_draw_state_runs(draw); run < runs; run++) {
        trp_crowd_use(crowd, TRP_PROGRAM_POSE, (trp_cell){{batch, first, run, runs}});
        trp_dispatch_planned(crowd, &draw->frame.views[0], batch, PLAN_POSE,
                             GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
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
    trp_crowd_use(crowd, TRP_PROGRAM_PLAN, NO_JOB);
    for (uint32_t view = 0; view < draw->frame.view_count; view++) {
        trp_crowd_bind_view(crowd, view);
        trp_crowd_dispatch(crowd, batch_count, 1);
    }
    crowd->gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
    trp_draw_state_end_pass(draw, TRP_PASS_CULL);
    for (uint32_t batch = 0; batch < batch_count; batch++)
        draw_batch(draw, first, batch);
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_end_view_page(draw, view);
}

static void set_draw_state(const trp_draw_state *draw)
{
    const trp_crowd *crowd = draw->crowd;
    const trp_gl *gl = crowd->gl;
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_PALETTES, crowd->shared->palettes.name);
    gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, crowd->work.name);
    gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, crowd->work.name);
    gl->BindVertexArray(crowd->vertex_array);
    gl->BindVertexBuffer(0, crowd->work.name, 0, WORD_BYTES);

    const GLboolean color = draw->desc.flags & TRP_DRAW_DEPTH_ONLY ? GL_FALSE : GL_TRUE;
    gl->ColorMaski(0, color, color, color, color);
    gl->Disablei(GL_BLEND, 0);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthMask(GL_TRUE);
    gl->CullFace(GL_BACK);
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
    crowd->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, BINDING_WORK, crowd->work.name);
    trp_draw_state_end_pass(draw, TRP_PASS_UPLOAD);
    crowd->has_gpu_stats = true;
}

static void run_passes(trp_draw_state *draw)
{
    trp_crowd *crowd = draw->crowd;
    if (draw->desc.view_count > 0) {
        crowd->gl->GetFloati_v(GL_VIEWPORT, 0, draw->host_viewport);
        crowd->gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &draw->host_framebuffer);
    }
    start(draw);
    set_draw_state(draw);
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_clear_view(draw, view);
    for (uint32_t first = 0; first < draw->character_count; first += draw->frame.page_size)
        draw_page(draw, first, TRP_MIN(draw->frame.page_size, draw->character_count - first));
    for (uint32_t view = 0; view < draw->frame.view_count; view++)
        trp_merge_view(draw, view);
    if (draw->desc.view_count > 0) {
        crowd->gl->ViewportIndexedfv(0, draw->host_viewport);
        crowd->gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)draw->host_framebuffer);
    }
    /* A vertex array would keep the buffer alive once it is freed, and take a new one of the same name for it. */
    crowd->gl->BindVertexBuffer(0, 0, 0, WORD_BYTES);
}

trp_status trp_crowd_draw(trp_crowd *crowd, const trp_draw_desc *desc, trp_error *err)
{
    if (!crowd)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the crowd is NULL");
    trp_draw_state draw = {.crowd = crowd};
    TRP_TRY(TRP_DESC_COPY(trp_draw_desc, &draw.desc, desc, err));
    trp_gl_state state;
    trp_gl_save_state(crowd->gl, &state);
    const trp_status status = trp_draw_state_prepare(&draw, state.viewport, err);
    if (status == TRP_OK && draw.character_count > 0)
        run_passes(&draw);
    trp_gl_restore_state(crowd->gl, &state);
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
    trp_gl_buffer_copy(crowd->gl, &crowd->work, WORK_COUNTS * WORD_BYTES, &crowd->work, LEVEL_LIMIT * WORD_BYTES);
    crowd->gl->MemoryBarrier(GL_ALL_BARRIER_BITS);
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
    trp_gl_state state;
    trp_gl_save_state(crowd->gl, &state);
    trp_status status = trp_draw_state_prepare(&draw, state.viewport, err);
    if (status == TRP_OK)
        status = cull(&draw, &known, err);
    trp_gl_restore_state(crowd->gl, &state);
    if (status == TRP_OK)
        trp_result_fill(lists, &known, sizeof known);
    return status;
}
