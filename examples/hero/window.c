#include "window.h"

#include <stdio.h>

#include <SDL.h>

#include "common/common.h"
#include "failure/failure.h"
#include "view.h"

static const char TITLE[] = "Troupe hero: W walks, Shift runs, A and D turn, E aims, Space shoots, R reloads";
static const float OVER_THE_SHOULDER = 0.45F, DISTANCE_M = 5.5F, LONGEST_STEP_S = 0.1F;

static trp_status sdl_failure(trp_error *err)
{
    return fail_with(err, TRP_ERR_GRAPHICS, "cannot open an OpenGL 4.3 window (try --replay): %s", SDL_GetError());
}

/* Returns false to quit. A key that was tapped between two frames counts as held. */
static bool read_keys(controls *input)
{
    bool down[SDL_NUM_SCANCODES] = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            return false;
        if (event.type == SDL_KEYDOWN)
            down[event.key.keysym.scancode] = true;
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (int key = 0; key < SDL_NUM_SCANCODES; key++)
        down[key] = down[key] || held[key];

    const bool left = down[SDL_SCANCODE_A] || down[SDL_SCANCODE_LEFT];
    const bool right = down[SDL_SCANCODE_D] || down[SDL_SCANCODE_RIGHT];
    *input = (controls){.turn = (float)(left - right),
                        .forward = down[SDL_SCANCODE_W] || down[SDL_SCANCODE_UP],
                        .run = down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT],
                        .aim = down[SDL_SCANCODE_E],
                        .shoot = down[SDL_SCANCODE_SPACE],
                        .reload = down[SDL_SCANCODE_R]};
    return !down[SDL_SCANCODE_ESCAPE];
}

static trp_status run_frames(SDL_Window *window, view *picture, hero *player, trp_error *err)
{
    Uint64 before = SDL_GetPerformanceCounter();
    for (controls input; read_keys(&input);) {
        const Uint64 now = SDL_GetPerformanceCounter();
        TRY(hero_step(player, input,
                      fminf((float)(now - before) / (float)SDL_GetPerformanceFrequency(), LONGEST_STEP_S), err));
        before = now;

        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        glViewport(0, 0, width, height);
        view_draw(picture, player);
        SDL_GL_SwapWindow(window);
    }
    return TRP_OK;
}

static trp_status run_in(SDL_Window *window, hero *player, trp_error *err)
{
    SDL_GLContext context = SDL_GL_CreateContext(window);
    if (!context)
        return sdl_failure(err);
    SDL_GL_SetSwapInterval(1);
    view picture;
    trp_status status = view_open(&picture, player, OVER_THE_SHOULDER, DISTANCE_M, err);
    if (status == TRP_OK)
        status = run_frames(window, &picture, player, err);
    view_close(&picture);
    SDL_GL_DeleteContext(context);
    return status;
}

trp_status play_in_window(hero *player, trp_error *err)
{
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return sdl_failure(err);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    /* With no display, SDL would open a window that nobody can see or close. */
    const bool visible = SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
    SDL_SetError("there is no display");
    SDL_Window *window = visible ? SDL_CreateWindow(TITLE, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 600,
                                                    SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE)
                                 : NULL;
    const trp_status status = window ? run_in(window, player, err) : sdl_failure(err);
    if (window)
        SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
