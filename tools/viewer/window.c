#include "window.h"

#include "output/report.h"

#define NO_DISPLAY "there is no display (%s)"

enum {
    LEAST_WIDTH = 480,
    LEAST_HEIGHT = 270
};

static bool is_set(const char *variable)
{
    const char *value = SDL_getenv(variable);
    return value && value[0] != '\0';
}

static trp_status find_display(trp_error *err)
{
    const bool driver_chosen = is_set("SDL_VIDEODRIVER");
    if (!driver_chosen && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        return fail_with(err, TRP_ERR_NOT_FOUND, NO_DISPLAY, "neither DISPLAY nor WAYLAND_DISPLAY is set");

    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return fail_with(err, TRP_ERR_NOT_FOUND, NO_DISPLAY, SDL_GetError());
    /* When no server answers, SDL falls back on a driver whose windows nobody can see. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!driver_chosen && (SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0))
        return fail_with(err, TRP_ERR_NOT_FOUND, NO_DISPLAY, "the one that the environment names does not answer");
    return TRP_OK;
}

trp_status window_open(window *opened, uint32_t width, uint32_t height, trp_error *err)
{
    *opened = (window){0};
    const trp_status status = find_display(err);
    if (status != TRP_OK)
        return status;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    opened->handle = SDL_CreateWindow("Troupe", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, (int)width,
                                      (int)height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    opened->context = opened->handle ? SDL_GL_CreateContext(opened->handle) : NULL;
    if (!opened->context)
        return fail_with(err, TRP_ERR_GRAPHICS, "the display gives no window with OpenGL 4.3 (%s)", SDL_GetError());
    SDL_SetWindowMinimumSize(opened->handle, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_GL_SetSwapInterval(1);
    return TRP_OK;
}

void window_close(window *opened)
{
    if (opened->context)
        SDL_GL_DeleteContext(opened->context);
        /* Unloading Mesa's driver strands a few of its own blocks, which a leak check would blame on us. */
#ifndef TRP_SANITIZED
    if (opened->handle)
        SDL_DestroyWindow(opened->handle);
    SDL_Quit();
#endif
    *opened = (window){0};
}

trp_gl_function window_get_function(const char *name)
{
    /* ISO C has no cast from an object pointer to a function pointer. */
    const union {
        void *object;
        trp_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}
