/* Dispatches, draws and timestamps. */
#include "gl/operations.h"

enum {
    COMMAND_BYTES = 20 /* of an indexed indirect draw */
};

static GLuint make_sampler(const trp_gl_api *gl, trp_gpu_sampler kind)
{
    static const GLint WRAPS[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const bool is_map = kind < TRP_SAMPLER_TEXELS;
    const trp_map map = trp_sampler_map(kind);
    const GLint filter = (is_map ? map.nearest : kind == TRP_SAMPLER_TEXELS) ? GL_NEAREST : GL_LINEAR;
    GLuint sampler = 0;
    gl->GenSamplers(1, &sampler);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, is_map ? WRAPS[map.wrap_u] : GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, is_map ? WRAPS[map.wrap_v] : GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, is_map ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
    if (kind >= TRP_SAMPLER_SHADOW) {
        gl->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->SamplerParameteri(sampler, GL_TEXTURE_COMPARE_FUNC, kind == TRP_SAMPLER_SHADOW ? GL_LEQUAL : GL_GEQUAL);
    }
    return sampler;
}

static void bind_range(const trp_gl_api *gl, GLenum target, GLuint slot, trp_gpu_range wanted, trp_gpu_range *bound)
{
    if (wanted.size == 0 || trp_gpu_same_range(wanted, *bound))
        return;
    gl->BindBufferRange(target, slot, wanted.buffer, (GLintptr)wanted.offset, (GLsizeiptr)wanted.size);
    *bound = wanted;
}

/* A shadow sampler is bound even with no map, in case the host's on that unit would clash with the shader's. */
static void bind_map(trp_gl_context *context, GLuint unit)
{
    const trp_gl_api *gl = &context->api;
    const trp_gpu_map wanted = context->gpu.bindings.maps[unit];
    trp_gpu_map *bound = &context->bound.maps[unit];
    if ((wanted.texture == 0 && wanted.sampler == 0) ||
        (wanted.texture == bound->texture && wanted.sampler == bound->sampler))
        return;
    if (context->samplers[wanted.sampler] == 0)
        context->samplers[wanted.sampler] = make_sampler(gl, wanted.sampler);
    gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->BindTexture(GL_TEXTURE_2D, wanted.texture);
    gl->BindSampler(unit, context->samplers[wanted.sampler]);
    *bound = wanted;
}

static void use_program(trp_gl_context *context, GLuint program, const trp_gpu_job *job)
{
    const trp_gl_api *gl = &context->api;
    const trp_gpu_bindings *wanted = &context->gpu.bindings;
    bind_range(gl, GL_UNIFORM_BUFFER, 0, wanted->uniforms, &context->bound.uniforms);
    for (GLuint slot = 0; slot < TRP_GPU_STORAGE_SLOTS; slot++)
        bind_range(gl, GL_SHADER_STORAGE_BUFFER, slot, wanted->storage[slot], &context->bound.storage[slot]);
    for (GLuint unit = 0; unit < TRP_GPU_TEXTURE_UNITS; unit++)
        bind_map(context, unit);
    if (program != context->program) {
        gl->UseProgram(program);
        context->program = program;
        context->job_location = gl->GetUniformLocation(program, "job");
    }
    gl->Uniform4uiv(context->job_location, 1, job->words);
}

void trp_gl_dispatch(trp_gpu *gpu, const trp_gpu_dispatch *dispatch)
{
    trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    if (!dispatch->overlaps)
        trp_gl_barrier(context,
                       GL_SHADER_STORAGE_BARRIER_BIT | (dispatch->indirect.buffer ? GL_COMMAND_BARRIER_BIT : 0U));
    use_program(context, dispatch->program, &dispatch->job);
    if (dispatch->indirect.buffer) {
        gl->BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, dispatch->indirect.buffer);
        gl->DispatchComputeIndirect((GLintptr)dispatch->indirect.offset);
    } else {
        gl->DispatchCompute(dispatch->group_count, 1, 1);
    }
    context->barriers_due = GL_ALL_BARRIER_BITS;
    context->last_was_draw = false;
}

static void set_render_state(const trp_gl_api *gl, trp_render_state state)
{
    const GLboolean color = state & TRP_RENDER_COLOR ? GL_TRUE : GL_FALSE;
    gl->ColorMaski(0, color, color, color, color);
    (state & TRP_RENDER_BLEND ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    if (state & TRP_RENDER_BLEND) {
        gl->BlendFuncSeparatei(0, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        gl->BlendEquationSeparatei(0, GL_FUNC_ADD, GL_FUNC_ADD);
    }
    trp_gl_switch(gl, GL_DEPTH_TEST, state & TRP_RENDER_DEPTH_TEST);
    gl->DepthMask(state & TRP_RENDER_DEPTH_WRITE ? GL_TRUE : GL_FALSE);
    gl->DepthFunc(state & TRP_RENDER_REVERSED_DEPTH ? GL_GEQUAL : GL_LEQUAL);
    trp_gl_switch(gl, GL_CULL_FACE, state & TRP_RENDER_CULL);
    gl->CullFace(GL_BACK);
    gl->FrontFace(state & TRP_RENDER_CLOCKWISE ? GL_CW : GL_CCW);
}

/* A vertex array would keep its buffers alive once they are freed, so they are attached for one draw at a time. */
static void attach_buffers(trp_gl_context *context, GLuint indices, GLuint instances)
{
    const trp_gl_api *gl = &context->api;
    const bool is_new = context->vertex_array == 0;
    if (is_new)
        gl->GenVertexArrays(1, &context->vertex_array);
    gl->BindVertexArray(context->vertex_array);
    if (is_new) {
        gl->VertexAttribIFormat(0, 1, GL_UNSIGNED_INT, 0);
        gl->VertexBindingDivisor(0, 1);
    }
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    gl->BindVertexBuffer(0, instances, 0, sizeof(uint32_t));
    (instances ? gl->EnableVertexAttribArray : gl->DisableVertexAttribArray)(0);
}

static void issue(trp_gl_context *context, const trp_gpu_draw *draw)
{
    const trp_gl_api *gl = &context->api;
    attach_buffers(context, draw->index_buffer, draw->instance_buffer);
    if (draw->indirect.buffer) {
        gl->BindBuffer(GL_DRAW_INDIRECT_BUFFER, draw->indirect.buffer);
        gl->MultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, (const void *)(uintptr_t)draw->indirect.offset,
                                      (GLsizei)(draw->indirect.size / COMMAND_BYTES), 0);
    } else if (draw->index_buffer) {
        gl->DrawElementsInstanced(GL_TRIANGLES, (GLsizei)draw->vertex_count, GL_UNSIGNED_SHORT, NULL,
                                  (GLsizei)draw->instance_count);
    } else {
        gl->DrawArrays(GL_TRIANGLES, 0, (GLsizei)draw->vertex_count);
    }
    attach_buffers(context, 0, 0);
}

/* It only grows, since the viewport bounds what is drawn. */
static void grow_empty_framebuffer(trp_gl_context *context, trp_gpu_rectangle viewport)
{
    const trp_gl_api *gl = &context->api;
    trp_gl_empty_framebuffer *empty = &context->empty;
    if (viewport.width <= empty->width && viewport.height <= empty->height)
        return;
    empty->width = TRP_MAX(empty->width, viewport.width);
    empty->height = TRP_MAX(empty->height, viewport.height);
    gl->FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_WIDTH, (GLint)empty->width);
    gl->FramebufferParameteri(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_DEFAULT_HEIGHT, (GLint)empty->height);
}

/* They are kept from one draw to the next, since a change of framebuffer makes the GPU finish with the last. */
static void borrow_target(trp_gl_context *context, const trp_gpu_draw *draw)
{
    const trp_gl_api *gl = &context->api;
    trp_gl_loan *loan = &context->loan;
    const trp_gpu_rectangle to = draw->viewport;
    if (!loan->is_open) {
        gl->GetFloati_v(GL_VIEWPORT, 0, loan->viewport);
        gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &loan->framebuffer);
        loan->is_open = true;
    }
    if (draw->state & TRP_RENDER_NO_TARGET) {
        if (context->empty.name == 0)
            gl->GenFramebuffers(1, &context->empty.name);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, context->empty.name);
        grow_empty_framebuffer(context, to);
    } else {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, draw->framebuffer ? draw->framebuffer : (GLuint)loan->framebuffer);
    }
    gl->ViewportIndexedfv(0, (const GLfloat[]){(float)to.x, (float)to.y, (float)to.width, (float)to.height});
}

void trp_gl_return_target(trp_gl_context *context)
{
    if (!context->loan.is_open)
        return;
    context->api.ViewportIndexedfv(0, context->loan.viewport);
    context->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)context->loan.framebuffer);
    context->loan.is_open = false;
}

void trp_gl_draw(trp_gpu *gpu, const trp_gpu_draw *draw)
{
    trp_gl_context *context = trp_gl_of(gpu);
    /* Draws into the target write no buffers, so one need not wait for another. */
    const bool only_reads = !(draw->state & TRP_RENDER_NO_TARGET);
    if (!draw->overlaps && !(only_reads && context->last_was_draw))
        trp_gl_barrier(context,
                       GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
    use_program(context, draw->program, &draw->job);
    set_render_state(&context->api, draw->state);
    if (draw->viewport.width > 0)
        borrow_target(context, draw);
    else
        trp_gl_return_target(context);
    const bool lifts_scissor = !only_reads && context->api.IsEnabledi(GL_SCISSOR_TEST, 0);
    if (lifts_scissor)
        context->api.Disablei(GL_SCISSOR_TEST, 0);
    issue(context, draw);
    if (lifts_scissor)
        context->api.Enablei(GL_SCISSOR_TEST, 0);
    /* One with no target writes buffers as a dispatch does, so whatever follows must wait for it. */
    context->barriers_due |=
        only_reads ? GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT : GL_ALL_BARRIER_BITS;
    context->last_was_draw = only_reads;
}

void trp_gl_write_timestamp(trp_gpu *gpu, uint32_t *timestamp, bool in_target)
{
    (void)in_target;
    const trp_gl_api *gl = &trp_gl_of(gpu)->api;
    if (*timestamp == 0)
        gl->GenQueries(1, timestamp);
    gl->QueryCounter(*timestamp, GL_TIMESTAMP);
}

trp_status trp_gl_read_timestamp(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err)
{
    (void)err;
    const trp_gl_context *context = trp_gl_of(gpu);
    const trp_gl_api *gl = &context->api;
    /* While a query buffer is bound, results are written into it. */
    GLint query_buffer = 0;
    if (context->has_query_buffers)
        gl->GetIntegerv(GL_QUERY_BUFFER_BINDING, &query_buffer);
    if (query_buffer != 0)
        gl->BindBuffer(GL_QUERY_BUFFER, 0);
    gl->GetQueryObjectui64v(timestamp, GL_QUERY_RESULT, nanoseconds);
    if (query_buffer != 0)
        gl->BindBuffer(GL_QUERY_BUFFER, (GLuint)query_buffer);
    return TRP_OK;
}
