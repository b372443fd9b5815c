/* A window with an OpenGL 4.3 context, and a keyboard. */
#ifndef EXAMPLES_SDL_WINDOW_H
#define EXAMPLES_SDL_WINDOW_H

#include <SDL.h>
#include <troupe/base.h>

typedef struct window {
    SDL_Window *sdl;
    SDL_GLContext context;
    Uint64 last_count;
    float step_s;                    /* since the last frame */
    bool pressed[SDL_NUM_SCANCODES]; /* since then */
    bool down[SDL_NUM_SCANCODES];    /* a key that was tapped between two frames counts as held */
} window;

/* Close it whether or not this succeeds. */
trp_status window_open(window *self, const char *title, trp_error *err);
void window_close(const window *self);

/* Shows what has been drawn, reads the keys and the clock, and sets the viewport. Returns false to quit. */
bool window_next_frame(window *self);

#endif
