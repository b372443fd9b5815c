/* graphics.h in the current OpenGL context. */
#include <stdlib.h>

#include "failure/failure.h"
#include "headless/program.h"

struct graphics_painter {
    GLuint program, vertex_array, uniforms;
    GLuint textures[PAINTER_TEXTURES];
    painter_desc desc;
};

/* While a shadow map is the target. */
static struct {
    GLint framebuffer, viewport[4];
} picture;

static const char *renderer(void)
{
    return (const char *)glGetString(GL_RENDERER);
}

static void get_size(uint32_t *width, uint32_t *height)
{
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    *width = (uint32_t)viewport[2];
    *height = (uint32_t)viewport[3];
}

static void clear(const float *rgba, const float *depth)
{
    if (rgba)
        glClearBufferfv(GL_COLOR, 0, rgba);
    if (depth)
        glClearBufferfv(GL_DEPTH, 0, depth);
}

static trp_status record(trp_error *err)
{
    (void)err;
    return TRP_OK;
}

static trp_status finish(trp_error *err)
{
    (void)err;
    glFinish();
    return TRP_OK;
}

static trp_status make_texture(uint32_t width, uint32_t height, const float *values, graphics_texture *texture,
                               trp_error *err)
{
    (void)err;
    *texture = (graphics_texture){.width = width, .height = height};
    glGenTextures(1, &texture->name);
    glBindTexture(GL_TEXTURE_2D, texture->name);
    glTexStorage2D(GL_TEXTURE_2D, 1, values ? GL_R32F : GL_DEPTH_COMPONENT32F, (GLsizei)width, (GLsizei)height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    if (values) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)width, (GLsizei)height, GL_RED, GL_FLOAT, values);
        return TRP_OK;
    }
    GLint bound;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &texture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, texture->framebuffer);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture->name, 0);
    glDrawBuffer(GL_NONE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    return TRP_OK;
}

static void free_texture(graphics_texture *texture)
{
    glDeleteFramebuffers(1, &texture->framebuffer);
    glDeleteTextures(1, &texture->name);
    *texture = (graphics_texture){0};
}

static void enter_shadow_map(const graphics_texture *map)
{
    if (!map) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)picture.framebuffer);
        glViewport(picture.viewport[0], picture.viewport[1], picture.viewport[2], picture.viewport[3]);
        return;
    }
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture.framebuffer);
    glGetIntegerv(GL_VIEWPORT, picture.viewport);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, (GLsizei)map->width, (GLsizei)map->height);
    clear(NULL, &(const float){1});
}

static trp_status make_painter(const painter_desc *desc, graphics_painter **painter, trp_error *err)
{
    graphics_painter *made = *painter = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory(err);
    made->desc = *desc;
    for (uint32_t i = 0; i < PAINTER_TEXTURES && desc->textures[i]; i++) {
        made->textures[i] = desc->textures[i]->name;
        glBindTexture(GL_TEXTURE_2D, made->textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE,
                        desc->compares[i] ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    }
    glGenVertexArrays(1, &made->vertex_array);
    glGenBuffers(1, &made->uniforms);
    return link_program(desc->glsl[0], desc->glsl[1], &made->program, err);
}

static void free_painter(graphics_painter *painter)
{
    if (!painter)
        return;
    glDeleteProgram(painter->program);
    glDeleteVertexArrays(1, &painter->vertex_array);
    glDeleteBuffers(1, &painter->uniforms);
    free(painter);
}

static void bind_textures(const GLuint textures[PAINTER_TEXTURES])
{
    for (GLuint i = 0; i < PAINTER_TEXTURES; i++) {
        glActiveTexture(GL_TEXTURE1 + i);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
    }
    glActiveTexture(GL_TEXTURE0);
}

static void paint(const graphics_painter *painter, const void *uniforms, uint32_t vertex_count, uint32_t strip_count)
{
    glUseProgram(painter->program);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, painter->uniforms);
    glBufferData(GL_UNIFORM_BUFFER, painter->desc.uniform_bytes, uniforms, GL_STREAM_DRAW);
    bind_textures(painter->textures);
    glBindVertexArray(painter->vertex_array);
    (painter->desc.uses_depth ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, (GLsizei)vertex_count, (GLsizei)strip_count);
    bind_textures((const GLuint[PAINTER_TEXTURES]){0});
}

const graphics_api opengl_graphics = {BACKEND_GL,   renderer,         trp_gl_create, trp_gpu_destroy, get_size,
                                      clear,        record,           glFlush,       finish,          make_texture,
                                      free_texture, enter_shadow_map, make_painter,  free_painter,    paint};
