#include "sdl_window.h"

#include <math.h>

#include "failure/failure.h"
#include "headless/headless.h"

static const float LONGEST_STEP_S = 0.1F;

static trp_status sdl_failure(trp_error *err)
{
    return fail_with(err, TRP_ERR_GRAPHICS, "cannot open an OpenGL 4.3 window (try --replay): %s", SDL_GetError());
}

trp_status window_open(window *self, const char *title, trp_error *err)
{
    *self = (window){0};
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return sdl_failure(err);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    /* With no display, SDL would open a window that nobody can see or close. */
    SDL_SetError("there is no display");
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0)
        self->sdl = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 600,
                                     SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    self->context = self->sdl ? SDL_GL_CreateContext(self->sdl) : NULL;
    if (!self->context)
        return sdl_failure(err);
    SDL_GL_SetSwapInterval(1);
    return TRP_OK;
}

void window_close(const window *self)
{
    if (self->context)
        SDL_GL_DeleteContext(self->context);
    if (self->sdl)
        SDL_DestroyWindow(self->sdl);
    SDL_Quit();
}

bool window_next_frame(window *self)
{
    if (self->last_count != 0)
        SDL_GL_SwapWindow(self->sdl);
    SDL_zeroa(self->pressed);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN && !event.key.repeat)
            self->pressed[event.key.keysym.scancode] = true;
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        self->down[key] = self->pressed[key] || held[key];

    const Uint64 now = SDL_GetPerformanceCounter(), before = self->last_count != 0 ? self->last_count : now;
    self->step_s = fminf((float)(now - before) / (float)SDL_GetPerformanceFrequency(), LONGEST_STEP_S);
    self->last_count = now;
    int width, height;
    SDL_GL_GetDrawableSize(self->sdl, &width, &height);
    glViewport(0, 0, width, height);
    return !self->down[SDL_SCANCODE_ESCAPE];
}
