#include "headless/gbuffer/gbuffer.h"

#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/program.h"

extern const unsigned char gbuffer_vert[], gbuffer_usual_frag[], gbuffer_exact_frag[];
extern const size_t gbuffer_vert_size, gbuffer_usual_frag_size, gbuffer_exact_frag_size;

enum {
    USUAL_TARGETS = 4,
    EXACT_TARGETS = sizeof(gbuffer_pixel) / sizeof(float[4])
};

struct gbuffer {
    GLsizei width, height;
    GLuint framebuffer, vertex_array, program;
    GLuint targets[EXACT_TARGETS], depth;
    GLsizei target_count;
};

static void attach(const gbuffer *self, GLenum attachment, GLenum format, GLuint *renderbuffer)
{
    glGenRenderbuffers(1, renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *renderbuffer);
}

/* Gives the framebuffer that was bound. */
static GLuint bind(const gbuffer *self, GLenum target, GLenum binding)
{
    GLint bound = 0;
    glGetIntegerv(binding, &bound);
    glBindFramebuffer(target, self->framebuffer);
    return (GLuint)bound;
}

trp_status gbuffer_create(gbuffer_kind kind, uint32_t width, uint32_t height, gbuffer **made, trp_error *err)
{
    static const GLenum USUAL_FORMATS[USUAL_TARGETS] = {GL_RGBA8, GL_RGB10_A2, GL_RGBA8, GL_RG16F};
    gbuffer *self = *made = calloc(1, sizeof *self);
    if (!self)
        return out_of_memory(err);
    const bool is_exact = kind == GBUFFER_EXACT;
    *self = (gbuffer){(GLsizei)width, (GLsizei)height, .target_count = is_exact ? EXACT_TARGETS : USUAL_TARGETS};
    glGenVertexArrays(1, &self->vertex_array);
    glGenFramebuffers(1, &self->framebuffer);
    const GLuint bound = bind(self, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING);
    GLenum attachments[EXACT_TARGETS];
    for (GLsizei i = 0; i < self->target_count; i++) {
        attachments[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        attach(self, attachments[i], is_exact ? GL_RGBA32F : USUAL_FORMATS[i], &self->targets[i]);
    }
    attach(self, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, &self->depth);
    glDrawBuffers(self->target_count, attachments);
    const bool is_complete = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound);
    if (!is_complete)
        return out_of_memory(err);
    return link_program(SHADER_TEXT(gbuffer_vert),
                        is_exact ? SHADER_TEXT(gbuffer_exact_frag) : SHADER_TEXT(gbuffer_usual_frag), &self->program,
                        err);
}

void gbuffer_destroy(gbuffer *self)
{
    if (!self)
        return;
    glDeleteProgram(self->program);
    glDeleteVertexArrays(1, &self->vertex_array);
    glDeleteFramebuffers(1, &self->framebuffer);
    glDeleteRenderbuffers(self->target_count, self->targets);
    glDeleteRenderbuffers(1, &self->depth);
    free(self);
}

void gbuffer_fill(const gbuffer *self, const trp_crowd *crowd, uint32_t view_count)
{
    const GLuint bound = bind(self, GL_DRAW_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER_BINDING);
    glClearColor(0, 0, 0, 0);
    glClearDepth(1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(self->program);
    glBindVertexArray(self->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, trp_crowd_surface_buffer(crowd));
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, (GLsizei)view_count);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, bound);
}

void gbuffer_read(const gbuffer *self, gbuffer_pixel *pixels)
{
    const GLuint bound = bind(self, GL_READ_FRAMEBUFFER, GL_READ_FRAMEBUFFER_BINDING);
    const size_t count = (size_t)self->width * (size_t)self->height;
    float(*target)[4] = malloc(count * sizeof *target);
    for (uint32_t i = 0; target && i < EXACT_TARGETS; i++) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + i);
        glReadPixels(0, 0, self->width, self->height, GL_RGBA, GL_FLOAT, target);
        for (size_t pixel = 0; pixel < count; pixel++)
            memcpy((char *)&pixels[pixel] + i * sizeof *target, target[pixel], sizeof *target);
    }
    free(target);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, bound);
}
