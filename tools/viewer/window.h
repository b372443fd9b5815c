/* A resizable window with an OpenGL 4.3 context. */
#ifndef VIEWER_WINDOW_H
#define VIEWER_WINDOW_H

#include <SDL.h>

#include <troupe/gl.h>

typedef struct window {
    SDL_Window *handle;
    SDL_GLContext context;
} window;

/* Makes the context current. Close it whether or not this succeeds.
 * Errors: TRP_ERR_NOT_FOUND if there is no display; _GRAPHICS if there is one, but without OpenGL 4.3. */
trp_status window_open(window *opened, uint32_t width, uint32_t height, trp_error *err);
void window_close(window *opened);

/* For trp_gl_desc. */
trp_gl_function window_get_function(const char *name);

#endif
