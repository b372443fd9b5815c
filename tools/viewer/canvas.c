#include "canvas.h"

#include "headless/headless.h"

static GLuint attach(const canvas *picture, GLenum attachment, GLenum format)
{
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, picture->width, picture->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

void canvas_bind(canvas *picture, int32_t width, int32_t height)
{
    if (width != picture->width || height != picture->height) {
        canvas_destroy(picture);
        *picture = (canvas){.width = width, .height = height};
        glGenFramebuffers(1, &picture->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
        picture->color = attach(picture, GL_COLOR_ATTACHMENT0, GL_RGBA8);
        picture->depth = attach(picture, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glViewport(0, 0, width, height);
}

void canvas_show(const canvas *picture, int32_t x, int32_t y, int32_t width, int32_t height)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, picture->width, picture->height, x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      width == picture->width ? GL_NEAREST : GL_LINEAR);
}

void canvas_destroy(canvas *picture)
{
    glDeleteFramebuffers(1, &picture->framebuffer);
    glDeleteRenderbuffers(1, &picture->color);
    glDeleteRenderbuffers(1, &picture->depth);
    *picture = (canvas){0};
}
