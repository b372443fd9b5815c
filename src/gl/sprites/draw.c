/* A draw uploads what changed, turns each sprite into a quad in one dispatch, and draws them all in one call. */
#include "base/desc.h"
#include "base/math3d.h"
#include "gl/camera.h"
#include "gl/program.h"
#include "gl/sprites/batch.h"
#include "gl/sprites/order.h"
#include "gl/state.h"

enum {
    FULL_SHADER_FLAGS = TRP_SPRITES_SMOOTH | TRP_SPRITES_CUTOUT | TRP_SPRITES_LINEAR_OUTPUT,
    KNOWN_FLAGS = FULL_SHADER_FLAGS | TRP_SPRITES_DEPTH_TEST | TRP_SPRITES_FAR_TO_NEAR
};

_Static_assert(SPRITES_SMOOTH == TRP_SPRITES_SMOOTH && SPRITES_CUTOUT == TRP_SPRITES_CUTOUT &&
                   SPRITES_LINEAR_OUTPUT == TRP_SPRITES_LINEAR_OUTPUT && sizeof(trp_sprite_view) == 112,
               "as the shaders have them");

static trp_status check_draw(const trp_sprite_draw_desc *desc, trp_error *err)
{
    if (desc->flags & ~(trp_sprite_draw_flags)KNOWN_FLAGS || desc->facing > TRP_FACING_Z)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the draw has an unknown flag or facing");
    if (!(desc->alpha_cutoff >= 0 && desc->alpha_cutoff <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "alpha_cutoff must be from 0 to 1");
    return trp_camera_check(desc->camera, err);
}

static bool blends_cells(const trp_sprite_batch *batch)
{
    for (uint32_t i = 0; i < batch->flipbook_count; i++) {
        if (batch->flipbooks[i].book.flags & TRP_FLIPBOOK_BLEND)
            return true;
    }
    return false;
}

static trp_status find_programs(trp_sprite_batch *batch, trp_sprite_draw_flags flags, GLuint *drawing, trp_error *err)
{
    const trp_program_source prepare = {.compute = "sprite_prepare.comp"};
    if (!batch->prepare_program)
        TRP_TRY(trp_gl_build_program(batch->gl, &prepare, &batch->prepare_program, err));

    const bool plain = !(flags & FULL_SHADER_FLAGS) && !blends_cells(batch);
    const trp_program_source quads = {
        .vertex = "sprite_quad.vert", .fragment = "sprite_quad.frag", .defines = plain ? "#define PLAIN\n" : NULL};
    GLuint *program = plain ? &batch->plain_program : &batch->full_program;
    if (!*program)
        TRP_TRY(trp_gl_build_program(batch->gl, &quads, program, err));
    *drawing = *program;
    return TRP_OK;
}

static void upload_changes(trp_sprite_batch *batch)
{
    const trp_sprite_storage *storage = &batch->storage;
    for (uint32_t first = 0; first < batch->count; first += TRP_SPRITES_PER_UPLOAD) {
        uint32_t end = first;
        for (; end < batch->count && storage->changed[end / TRP_SPRITES_PER_UPLOAD]; end += TRP_SPRITES_PER_UPLOAD)
            storage->changed[end / TRP_SPRITES_PER_UPLOAD] = false;
        if (end != first)
            trp_gl_buffer_write(batch->gl, &storage->record_buffer, first * sizeof *storage->records,
                                (TRP_MIN(end, batch->count) - first) * sizeof *storage->records,
                                &storage->records[first]);
        first = end;
    }
    if (batch->flipbooks_changed)
        trp_gl_buffer_write(batch->gl, &batch->flipbook_buffer, 0, batch->flipbook_buffer.size, batch->flipbooks);
    batch->flipbooks_changed = false;
}

/* The direction in the world that the view turns into one of the eye's axes. */
static trp_vec3 eye_axis(const trp_camera *camera, uint32_t axis)
{
    return trp_vec3_normalize((trp_vec3){camera->view[axis], camera->view[4 + axis], camera->view[8 + axis]});
}

static void upload_order(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc)
{
    const trp_sprite_storage *storage = &batch->storage;
    const bool by_depth = desc->flags & TRP_SPRITES_FAR_TO_NEAR;
    if (!batch->needs_sorting && !by_depth)
        return;
    for (uint32_t i = 0; i < batch->count; i++)
        storage->sorted[i] = i;
    if (by_depth) {
        const trp_vec3 towards_eye = eye_axis(desc->camera, 2);
        for (uint32_t i = 0; i < batch->count; i++)
            storage->depths[i] = trp_vec3_dot(storage->records[i].position, towards_eye);
        trp_sort_by_keys(storage->sorted, storage->spare, storage->depths, batch->count);
    }
    trp_sort_by_keys(storage->sorted, storage->spare, storage->orders, batch->count);
    trp_gl_buffer_write(batch->gl, &storage->order_buffer, 0, batch->count * sizeof *storage->sorted, storage->sorted);
    batch->needs_sorting = by_depth;
}

static void upload_view(const trp_sprite_batch *batch, const trp_sprite_draw_desc *desc)
{
    const trp_camera *camera = desc->camera;
    trp_sprite_view view = {.right = {1, 0, 0},
                            .count = batch->count,
                            .down = {0, -1, 0},
                            .flags = desc->flags,
                            .now = desc->now,
                            .alpha_cutoff = desc->alpha_cutoff};
    trp_camera_world_to_clip(camera, view.world_to_clip);
    const trp_vec3 right = eye_axis(camera, 0);
    if (desc->facing == TRP_FACING_SCREEN) {
        /* 2D games often turn y over in the projection. */
        view.right = right;
        view.down = trp_vec3_scale(eye_axis(camera, 1), camera->projection[5] < 0 ? 1.0F : -1.0F);
    } else if (desc->facing == TRP_FACING_UPRIGHT && (right.x != 0 || right.z != 0)) {
        view.right = trp_vec3_normalize((trp_vec3){right.x, 0, right.z});
    }
    trp_gl_buffer_write(batch->gl, &batch->view_buffer, 0, sizeof view, &view);
}

static void prepare_quads(const trp_sprite_batch *batch)
{
    const trp_gl *gl = batch->gl;
    gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, batch->view_buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_QUADS, batch->storage.quad_buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_RECORDS, batch->storage.record_buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_ORDER, batch->storage.order_buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_TABLE, batch->atlas.table.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_PAGES, batch->atlas.page_buffer.name);
    gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, SPRITE_BINDING_FLIPBOOKS, batch->flipbook_buffer.name);
    gl->UseProgram(batch->prepare_program);
    gl->DispatchCompute((batch->count + SPRITE_THREADS - 1) / SPRITE_THREADS, 1, 1);
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

static void draw_quads(const trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, GLuint program)
{
    const trp_gl *gl = batch->gl;
    const bool cutout = desc->flags & TRP_SPRITES_CUTOUT;
    gl->Disable(GL_CULL_FACE);
    trp_gl_switch(gl, GL_DEPTH_TEST, cutout || (desc->flags & TRP_SPRITES_DEPTH_TEST));
    gl->DepthFunc(trp_camera_depth_function(desc->camera));
    gl->DepthMask(cutout);
    gl->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    /* Colours are premultiplied and an additive sprite has no alpha, so one setting blends both kinds. */
    (cutout ? gl->Disablei : gl->Enablei)(GL_BLEND, 0);
    gl->BlendFuncSeparatei(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->BlendEquationSeparatei(0, GL_FUNC_ADD, GL_FUNC_ADD);

    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, batch->atlas.texture.name);
    gl->BindSampler(0, 0);
    gl->UseProgram(program);
    gl->BindVertexArray(batch->vertex_array);
    gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)(TRP_MIN(batch->count, SPRITES_PER_INSTANCE) * TRP_SPRITE_INDICES),
                              GL_UNSIGNED_SHORT, NULL,
                              (GLsizei)((batch->count + SPRITES_PER_INSTANCE - 1) / SPRITES_PER_INSTANCE));
    gl->MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); /* the next draw overwrites the quads */
}

trp_status trp_sprite_batch_draw(trp_sprite_batch *batch, const trp_sprite_draw_desc *desc, trp_error *err)
{
    if (!batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "batch is NULL");
    trp_sprite_draw_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_draw_desc, &given, desc, err));
    TRP_TRY(check_draw(&given, err));
    if (batch->count == 0)
        return TRP_OK;
    GLuint program = 0;
    TRP_TRY(find_programs(batch, given.flags, &program, err));

    trp_gl_state host;
    trp_gl_save_state(batch->gl, &host);
    upload_changes(batch);
    upload_order(batch, &given);
    upload_view(batch, &given);
    prepare_quads(batch);
    draw_quads(batch, &given, program);
    trp_gl_restore_state(batch->gl, &host);
    return TRP_OK;
}
