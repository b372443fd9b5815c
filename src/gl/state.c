#include "gl/state.h"

typedef struct buffer_target {
    GLenum target, binding;
    GLenum start, size; /* of its indexed bindings, if it has them */
} buffer_target;

static const buffer_target TARGETS[TRP_GL_BUFFER_TARGETS] = {
    {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
     GL_SHADER_STORAGE_BUFFER_SIZE},
    {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE},
    {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING, 0, 0},
    {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING, 0, 0},
    {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING, 0, 0},
    {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING, 0, 0},
    {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, 0, 0}};
static const buffer_target *const STORAGE = &TARGETS[0];
static const buffer_target *const UNIFORMS = &TARGETS[1];

static const GLenum SWITCHES[TRP_GL_SWITCHES] = {GL_DEPTH_TEST, GL_CULL_FACE, GL_PRIMITIVE_RESTART};
static const GLenum UNPACK[TRP_GL_UNPACK_SETTINGS] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                                      GL_UNPACK_SKIP_PIXELS};
static const GLenum BLEND[TRP_GL_BLEND_SETTINGS] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                                    GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

void trp_gl_switch(const trp_gl_api *gl, GLenum capability, bool on)
{
    (on ? gl->Enable : gl->Disable)(capability);
}

static void save_ranges(const trp_gl_api *gl, const buffer_target *kind, trp_gl_range *ranges, GLuint count)
{
    for (GLuint i = 0; i < count; i++) {
        gl->GetIntegeri_v(kind->binding, i, &ranges[i].buffer);
        gl->GetInteger64i_v(kind->start, i, &ranges[i].start);
        gl->GetInteger64i_v(kind->size, i, &ranges[i].size);
    }
}

/* The host may have had the buffer of a crowd's visible lists bound, and the call may have replaced it. */
static GLuint unless_deleted(const trp_gl_api *gl, GLint buffer)
{
    return buffer != 0 && gl->IsBuffer((GLuint)buffer) ? (GLuint)buffer : 0;
}

static void restore_ranges(const trp_gl_api *gl, const buffer_target *kind, const trp_gl_range *ranges, GLuint count)
{
    for (GLuint i = 0; i < count; i++) {
        const trp_gl_range *range = &ranges[i];
        const GLuint buffer = unless_deleted(gl, range->buffer);
        if (buffer && range->size > 0)
            gl->BindBufferRange(kind->target, i, buffer, (GLintptr)range->start, (GLsizeiptr)range->size);
        else
            gl->BindBufferBase(kind->target, i, buffer);
    }
}

/* A program that the host has deleted lives only while something uses it, so our first glUseProgram would end it. */
static GLuint hold_if_deleted(const trp_gl_api *gl, GLuint program)
{
    GLint deleted = GL_FALSE;
    if (program != 0)
        gl->GetProgramiv(program, GL_DELETE_STATUS, &deleted);
    GLuint pipeline = 0;
    if (deleted) {
        gl->GenProgramPipelines(1, &pipeline);
        gl->ActiveShaderProgram(pipeline, program);
    }
    return pipeline;
}

static void save_bindings(const trp_gl_api *gl, trp_gl_state *state)
{
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    state->program_holder = hold_if_deleted(gl, (GLuint)state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    save_ranges(gl, STORAGE, state->storage, TRP_GL_STORAGE_BINDINGS);
    save_ranges(gl, UNIFORMS, state->uniforms, TRP_GL_UNIFORM_BINDINGS);
    for (uint32_t i = 0; i < TRP_GL_BUFFER_TARGETS; i++)
        gl->GetIntegerv(TARGETS[i].binding, &state->buffers[i]);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
    for (GLuint unit = 0; unit < TRP_GL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
    }
}

static void restore_bindings(const trp_gl_api *gl, const trp_gl_state *state)
{
    gl->UseProgram((GLuint)state->program);
    if (state->program_holder != 0)
        gl->DeleteProgramPipelines(1, &state->program_holder);
    gl->BindVertexArray((GLuint)state->vertex_array);
    /* Binding a range also sets its target's general binding, so those come after. */
    restore_ranges(gl, STORAGE, state->storage, TRP_GL_STORAGE_BINDINGS);
    restore_ranges(gl, UNIFORMS, state->uniforms, TRP_GL_UNIFORM_BINDINGS);
    for (uint32_t i = 0; i < TRP_GL_BUFFER_TARGETS; i++)
        gl->BindBuffer(TARGETS[i].target, unless_deleted(gl, state->buffers[i]));
    for (GLuint unit = 0; unit < TRP_GL_TEXTURE_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[unit]);
        gl->BindSampler(unit, (GLuint)state->samplers[unit]);
    }
    gl->ActiveTexture((GLenum)state->active_texture);
}

void trp_gl_save_state(const trp_gl_api *gl, trp_gl_state *state)
{
    save_bindings(gl, state);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetIntegerv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetBooleani_v(GL_COLOR_WRITEMASK, 0, state->color_mask);
    state->blend = gl->IsEnabledi(GL_BLEND, 0);
    for (uint32_t i = 0; i < TRP_GL_BLEND_SETTINGS; i++)
        gl->GetIntegeri_v(BLEND[i], 0, &state->blend_settings[i]);
    for (uint32_t i = 0; i < TRP_GL_SWITCHES; i++)
        state->switches[i] = gl->IsEnabled(SWITCHES[i]);

    for (uint32_t i = 0; i < TRP_GL_UNPACK_SETTINGS; i++) {
        gl->GetIntegerv(UNPACK[i], &state->unpack[i]);
        gl->PixelStorei(UNPACK[i], UNPACK[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->Disable(GL_PRIMITIVE_RESTART);
}

void trp_gl_restore_state(const trp_gl_api *gl, const trp_gl_state *state)
{
    restore_bindings(gl, state);
    gl->DepthFunc((GLenum)state->depth_function);
    gl->DepthMask((GLboolean)state->depth_mask);
    gl->CullFace((GLenum)state->cull_face);
    gl->FrontFace((GLenum)state->front_face);
    gl->ColorMaski(0, state->color_mask[0], state->color_mask[1], state->color_mask[2], state->color_mask[3]);
    (state->blend ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    const GLint *blend = state->blend_settings;
    gl->BlendFuncSeparatei(0, (GLenum)blend[0], (GLenum)blend[1], (GLenum)blend[2], (GLenum)blend[3]);
    gl->BlendEquationSeparatei(0, (GLenum)blend[4], (GLenum)blend[5]);
    for (uint32_t i = 0; i < TRP_GL_SWITCHES; i++)
        trp_gl_switch(gl, SWITCHES[i], state->switches[i]);
    for (uint32_t i = 0; i < TRP_GL_UNPACK_SETTINGS; i++)
        gl->PixelStorei(UNPACK[i], state->unpack[i]);
}
