#include "viewer.h"

#include <math.h>

#include "headless/headless.h"
#include "timing.h"

static void steer(stage *set, const SDL_Event *event, float width, float height)
{
    const SDL_MouseMotionEvent *motion = &event->motion;
    if (event->type == SDL_MOUSEMOTION && (motion->state & SDL_BUTTON_LMASK)) {
        set->view.yaw -= 4 * (float)motion->xrel / height;
        set->view.pitch = SDL_clamp(set->view.pitch + 4 * (float)motion->yrel / height, -1.57F, 1.57F);
    } else if (event->type == SDL_MOUSEMOTION && motion->state != 0) {
        orbit_pan(&set->view, (float)-motion->xrel / height, (float)motion->yrel / height);
    } else if (event->type == SDL_MOUSEWHEEL) {
        set->view.distance *= powf(0.88F, (float)event->wheel.y);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_f) {
        orbit_frame(&set->view, set->covered, width / height);
    }
}

exit_status run_viewer(const window *screen, const scene_options *options)
{
    int width, height;
    SDL_GL_GetDrawableSize(screen->handle, &width, &height);
    scene shown;
    bool fine = scene_load(&shown, options) &&
                scene_start(&shown, options, window_get_function, (float)width / (float)height, true);
    double last_s = seconds_now();
    while (fine && !SDL_QuitRequested()) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            steer(&shown.set, &event, (float)width, (float)height);
        SDL_GL_GetDrawableSize(screen->handle, &width, &height);
        glViewport(0, 0, width, height);
        const double now_s = seconds_now();
        trp_error err;
        fine = scene_step_and_draw(&shown, now_s - last_s, &err) == TRP_OK;
        if (!fine)
            report_failure("%s", err.message);
        last_s = now_s;
        SDL_GL_SwapWindow(screen->handle);
    }
    scene_close(&shown);
    return fine ? EXIT_OK : EXIT_FAILED;
}
