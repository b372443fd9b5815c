#include "headless/headless.h"

#include <stdlib.h>
#include <string.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "failure/failure.h"
#include "headless/vulkan/host.h"

enum {
    MAX_DEVICES = 16
};

struct headless {
    bool is_vulkan; /* then the rest is unused */
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, color, depth;
    GLsizei width, height;
};

static bool open_display(headless *self, EGLenum platform, void *native)
{
    /* clang-format off */
    static const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    /* clang-format on */
    self->display = eglGetPlatformDisplay(platform, native, NULL);
    if (self->display == EGL_NO_DISPLAY || !eglInitialize(self->display, NULL, NULL))
        return false;
    eglBindAPI(EGL_OPENGL_API);
    self->context = eglCreateContext(self->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (self->context != EGL_NO_CONTEXT && eglMakeCurrent(self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
        return true;
    eglTerminate(self->display);
    return false;
}

static bool open_device(headless *self, bool software)
{
    const PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_display(self, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static GLuint attach_renderbuffer(const headless *self, GLenum attachment, GLenum format)
{
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, self->width, self->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static trp_status make_framebuffer(headless *self, uint32_t width, uint32_t height, trp_error *err)
{
    GLint max_side = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &max_side);
    if (width == 0 || height == 0 || width > (uint32_t)max_side || height > (uint32_t)max_side)
        return fail_with(err, TRP_ERR_LIMIT, "a picture of %u x %u is outside the driver's limits of 1 to %d a side",
                         width, height, max_side);
    self->width = (GLsizei)width;
    self->height = (GLsizei)height;
    glGenFramebuffers(1, &self->framebuffer);
    headless_bind(self);
    self->color = attach_renderbuffer(self, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    self->depth = attach_renderbuffer(self, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F);
    if (glGetError() != GL_NO_ERROR || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fail_with(err, TRP_ERR_MEMORY, "out of GPU memory for the picture");
    return TRP_OK;
}

trp_status headless_create(uint32_t width, uint32_t height, headless **context, trp_error *err)
{
    headless *self = calloc(1, sizeof *self);
    if (!self)
        return out_of_memory(err);
    if (!open_device(self, false) && !open_device(self, true) &&
        !open_display(self, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) {
        free(self);
        return fail_with(err, TRP_ERR_GRAPHICS,
                         "EGL offers no OpenGL 4.3 context: install a graphics driver, or Mesa for software rendering");
    }
    const trp_status status = make_framebuffer(self, width, height, err);
    if (status == TRP_OK)
        *context = self;
    else
        headless_destroy(self);
    return status;
}

trp_status headless_create_on(graphics_backend backend, uint32_t width, uint32_t height, headless **context,
                              trp_error *err)
{
    static headless on_vulkan = {.is_vulkan = true};
    if (backend == BACKEND_GL)
        return headless_create(width, height, context, err);
    const trp_status status = vulkan_host_open(width, height, err);
    if (status == TRP_OK)
        *context = &on_vulkan;
    return status;
}

void headless_destroy(headless *context)
{
    if (context && context->is_vulkan)
        vulkan_host_close();
    if (!context || context->is_vulkan)
        return;
    glDeleteFramebuffers(1, &context->framebuffer);
    glDeleteRenderbuffers(1, &context->color);
    glDeleteRenderbuffers(1, &context->depth);
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    /* The display stays initialised: it is one for the whole process, and other contexts may live on it. */
    eglDestroyContext(context->display, context->context);
    free(context);
}

trp_gl_function headless_get_function(const char *name)
{
    return eglGetProcAddress(name);
}

void headless_bind(const headless *context)
{
    glBindFramebuffer(GL_FRAMEBUFFER, context->framebuffer);
    glViewport(0, 0, context->width, context->height);
}

void headless_read(const headless *context, uint8_t *pixels)
{
    if (context->is_vulkan) {
        vulkan_host_read(pixels);
        return;
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, context->framebuffer);
    glReadPixels(0, 0, context->width, context->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    const size_t row_bytes = (size_t)context->width * 4;
    uint8_t *top = pixels, *bottom = pixels + row_bytes * (size_t)(context->height - 1);
    for (; top < bottom; top += row_bytes, bottom -= row_bytes) {
        for (size_t i = 0; i < row_bytes; i++) {
            const uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}
