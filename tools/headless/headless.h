/* A graphics context with no display, and a picture to draw into. Including this declares OpenGL itself. */
#ifndef HEADLESS_HEADLESS_H
#define HEADLESS_HEADLESS_H

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "headless/graphics.h"

typedef struct headless headless;

/* Takes a graphics card if there is one and software otherwise, and makes the context current on this thread. Its
 * framebuffer, of RGBA8 and float depth, is bound and fills the viewport. Errors: TRP_ERR_GRAPHICS, _LIMIT, _MEMORY. */
trp_status headless_create(uint32_t width, uint32_t height, headless **context, trp_error *err);
/* The same on either API. Only one on Vulkan may be open at a time. */
trp_status headless_create_on(graphics_backend backend, uint32_t width, uint32_t height, headless **context,
                              trp_error *err);
void headless_destroy(headless *context);

/* For trp_gl_desc. */
trp_gl_function headless_get_function(const char *name);

/* Binds OpenGL's framebuffer again and fills the viewport with it. */
void headless_bind(const headless *context);

/* Waits for the picture and copies it as width * height RGBA pixels, top row first. */
void headless_read(const headless *context, uint8_t *pixels);

#endif
