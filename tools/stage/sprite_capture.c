#include "sprite_capture.h"

#include <math.h>
#include <stdlib.h>

#include "failure/failure.h"
#include "headless/headless.h"

enum {
    MOST_SAMPLES_ACROSS = 4,
    LONGEST_SIDE = 8192, /* in samples */
    MARGIN_PX = 2
};

static trp_status make_framebuffer(sprite_capture *self, trp_error *err)
{
    static const GLenum FORMATS[] = {GL_RGBA8, GL_DEPTH_COMPONENT32F};
    static const GLenum ATTACHMENTS[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    const GLsizei width = (GLsizei)(self->width * self->samples_across);
    const GLsizei height = (GLsizei)(self->height * self->samples_across);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &self->host_framebuffers[0]);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &self->host_framebuffers[1]);
    glGetIntegerv(GL_VIEWPORT, self->host_viewport);
    glGenFramebuffers(1, &self->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, self->framebuffer);
    glGenRenderbuffers(2, self->renderbuffers);
    for (size_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, self->renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, FORMATS[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, ATTACHMENTS[i], GL_RENDERBUFFER, self->renderbuffers[i]);
    }
    glViewport(0, 0, width, height);
    self->samples = calloc((size_t)width * (size_t)height, 4);
    if (!self->samples || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return out_of_memory(err);
    return TRP_OK;
}

trp_status sprite_capture_open(sprite_capture *self, box reach, float pixels_per_m, float tilt, trp_error *err)
{
    /* However it turns, the character stays within an upright cylinder about its origin. */
    const float radius = hypotf(fmaxf(-reach.low.x, reach.high.x), fmaxf(-reach.low.z, reach.high.z));
    const float slant = radius * fabsf(sinf(tilt));
    const float side = ceilf(radius * pixels_per_m) + MARGIN_PX;
    const float above = ceilf((fmaxf(reach.high.y, 0) * cosf(tilt) + slant) * pixels_per_m) + MARGIN_PX;
    const float below = ceilf((fmaxf(-reach.low.y, 0) * cosf(tilt) + slant) * pixels_per_m) + MARGIN_PX;
    const float longest = fmaxf(2 * side, above + below);
    *self = (sprite_capture){0};
    if (!(longest <= LONGEST_SIDE))
        return fail_with(err, TRP_ERR_LIMIT,
                         "a frame would be over 8192 pixels across: the size is too large, or the character strays "
                         "far from its origin");
    *self = (sprite_capture){.width = (uint32_t)(2 * side),
                             .height = (uint32_t)(above + below),
                             .pivot_x = (uint32_t)side,
                             .pivot_y = (uint32_t)above,
                             .pixels_per_m = pixels_per_m,
                             .tilt = tilt,
                             .depth_m = 2 * (radius + fmaxf(-reach.low.y, reach.high.y)),
                             .samples_across = (uint32_t)fminf(LONGEST_SIDE / longest, MOST_SAMPLES_ACROSS)};
    return make_framebuffer(self, err);
}

void sprite_capture_close(sprite_capture *self)
{
    if (self->framebuffer) {
        const int32_t *viewport = self->host_viewport;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)self->host_framebuffers[0]);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)self->host_framebuffers[1]);
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
        glDeleteFramebuffers(1, &self->framebuffer);
        glDeleteRenderbuffers(2, self->renderbuffers);
    }
    free(self->samples);
    *self = (sprite_capture){0};
}

static trp_camera camera_of(const sprite_capture *self, float turn)
{
    const float level = cosf(self->tilt) * self->depth_m;
    const trp_vec3 eye = {-sinf(turn) * level, sinf(self->tilt) * self->depth_m, cosf(turn) * level};
    const float width = (float)self->width, height = (float)self->height;
    trp_camera camera = trp_camera_orthographic(eye, (trp_vec3){0, 0, 0}, height / self->pixels_per_m, width / height,
                                                0, 2 * self->depth_m);
    camera.projection[13] = 1 - 2 * (float)self->pivot_y / height;
    return camera;
}

/* Samples were drawn over nothing, so they are premultiplied, and their sums divide into a straight colour. */
static void resolve(const sprite_capture *self, size_t x, size_t y, uint8_t pixel[4])
{
    const uint32_t across = self->samples_across, count = across * across;
    uint32_t sums[4] = {0};
    for (size_t i = 0; i < count; i++) {
        const size_t row = (self->height - 1 - y) * across + i / across, column = x * across + i % across;
        for (size_t channel = 0; channel < 4; channel++)
            sums[channel] += self->samples[(row * self->width * across + column) * 4 + channel];
    }
    for (size_t channel = 0; channel < 3; channel++)
        pixel[channel] = sums[3] == 0 ? 0 : (uint8_t)fminf(255.0F * (float)sums[channel] / (float)sums[3] + 0.5F, 255);
    pixel[3] = (uint8_t)((sums[3] + count / 2) / (count != 0 ? count : 1));
}

trp_status sprite_capture_take(const sprite_capture *self, trp_crowd *crowd, float turn, uint8_t *pixels,
                               trp_error *err)
{
    const trp_camera camera = camera_of(self, turn);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    const trp_status status = trp_crowd_draw(
        crowd, TRP_DESC(trp_draw_desc, .flags = TRP_DRAW_FULL_DETAIL, .camera = &camera, .raster = TRP_RASTER_HARDWARE),
        err);
    glReadPixels(0, 0, (GLsizei)(self->width * self->samples_across), (GLsizei)(self->height * self->samples_across),
                 GL_RGBA, GL_UNSIGNED_BYTE, self->samples);
    for (size_t y = 0; y < self->height; y++) {
        for (size_t x = 0; x < self->width; x++)
            resolve(self, x, y, pixels + (y * self->width + x) * 4);
    }
    return status;
}
