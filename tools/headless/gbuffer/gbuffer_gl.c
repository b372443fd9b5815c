#include "failure/failure.h"
#include "headless/gbuffer/gbuffer_api.h"
#include "headless/program.h"

DECLARE_SHADER(gbuffer_vert);
DECLARE_SHADER(gbuffer_usual_frag);
DECLARE_SHADER(gbuffer_exact_frag);

typedef struct gl_gbuffer {
    gbuffer base;
    GLuint framebuffer, vertex_array, program;
    GLuint targets[EXACT_TARGETS], depth;
} gl_gbuffer;

static void attach(const gbuffer *base, GLenum attachment, GLenum format, GLuint *renderbuffer)
{
    glGenRenderbuffers(1, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, (GLsizei)base->width, (GLsizei)base->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

/* Gives the framebuffer that was bound. */
static GLuint bind_framebuffer(const gbuffer *base)
{
    GLint bound = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    glBindFramebuffer(GL_FRAMEBUFFER, ((const gl_gbuffer *)base)->framebuffer);
    return (GLuint)bound;
}

static trp_status open_targets(gbuffer *base, trp_error *err)
{
    static const GLenum USUAL_FORMATS[EXACT_TARGETS] = {GL_RGBA8, GL_RGB10_A2, GL_RGBA8, GL_RG16F};
    gl_gbuffer *self = (gl_gbuffer *)base;
    glGenVertexArrays(1, &self->vertex_array);
    glGenFramebuffers(1, &self->framebuffer);
    const GLuint bound = bind_framebuffer(base);
    GLenum attachments[EXACT_TARGETS];
    for (uint32_t i = 0; i < base->target_count; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(base, attachments[i], base->is_exact ? GL_RGBA32F : USUAL_FORMATS[i], &self->targets[i]);
    }
    attach(base, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, &self->depth);
    glDrawBuffers((GLsizei)base->target_count, attachments);
    const bool is_complete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
    if (!is_complete)
        return out_of_memory(err);
    return link_program(SHADER_TEXT(gbuffer_vert),
                        base->is_exact ? SHADER_TEXT(gbuffer_exact_frag) : SHADER_TEXT(gbuffer_usual_frag),
                        &self->program, err);
}

static void close_targets(gbuffer *base)
{
    const gl_gbuffer *self = (gl_gbuffer *)base;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(EXACT_TARGETS, self->targets);
    glDeleteRenderbuffers(1, &self->depth);
}

static void clear(const gbuffer *base)
{
    const GLuint bound = bind_framebuffer(base);
    for (uint32_t i = base->first_cleared; i < base->target_count; i++)
        glClearBufferfv(GL_COLOR, (GLint)i, (const GLfloat[4]){0});
    glClearBufferfv(GL_DEPTH, 0, &(const GLfloat){1});
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
}

static void fill(const gbuffer *base, trp_gpu *gpu, uint32_t surfaces, uint32_t tile_count)
{
    (void)gpu;
    const gl_gbuffer *self = (const gl_gbuffer *)base;
    const GLuint bound = bind_framebuffer(base);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, surfaces);
    glUniform2ui(0, base->width, base->height);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)tile_count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
}

static void read_target(const gbuffer *base, uint32_t target, float *rgba)
{
    const GLuint bound = bind_framebuffer(base);
    glReadBuffer(GL_COLOR_ATTACHMENT0 + target);
    glReadPixels(0, 0, (GLsizei)base->width, (GLsizei)base->height, GL_RGBA, GL_FLOAT, rgba);
    glBindFramebuffer(GL_FRAMEBUFFER, bound);
}

const gbuffer_api gbuffer_gl = {sizeof(gl_gbuffer), open_targets, close_targets, clear, fill, read_target};
