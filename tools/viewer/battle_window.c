#include "battle_window.h"

#include <math.h>
#include <stdlib.h>

#include "headless/headless.h"
#include "output/timing.h"

enum {
    FIRST_COUNT = 100,
    LAST_COUNT = 1000000,
    TRIAL_FRAMES = 5
};

#define QUICK_FRAME_S 0.008 /* a battle several times the size may then still be smooth */
#define LONGEST_STEP_S 0.1
#define SECONDS_BETWEEN_TITLES 0.5

typedef struct battle_window {
    SDL_Window *handle;
    scene shown;
    scene_options options;
    bool paused, quit;
} battle_window;

static trp_status draw_frame(battle_window *self, double step_s, trp_error *err)
{
    int width, height;
    SDL_GL_GetDrawableSize(self->handle, &width, &height);
    glViewport(0, 0, width, height);
    return scene_step_and_draw(&self->shown, step_s, err);
}

static trp_status start(battle_window *self, trp_error *err)
{
    return scene_start(&self->shown, &self->options, window_get_function, 1, true, err);
}

/* Tries 100, 316, 1,000 and so on, until a frame is no longer quick. */
static trp_status start_as_large_as_suits(battle_window *self, trp_error *err)
{
    for (double count = FIRST_COUNT, frame_s = 0; frame_s < QUICK_FRAME_S && count < 2 * LAST_COUNT;
         count *= sqrt(10)) {
        self->options.count = (uint32_t)lround(count);
        if (start(self, err))
            return err->status;
        double seconds[TRIAL_FRAMES];
        for (uint32_t i = 0; i < TRIAL_FRAMES; i++) {
            const double start_s = seconds_now();
            if (draw_frame(self, 1 / 60.0, err))
                return err->status;
            glFinish();
            seconds[i] = seconds_now() - start_s;
        }
        frame_s = median(seconds, TRIAL_FRAMES);
        SDL_GL_SwapWindow(self->handle);
        SDL_PumpEvents();
    }
    return TRP_OK;
}

static void handle_event(battle_window *self, const SDL_Event *event)
{
    orbit *view = &self->shown.set.view;
    const SDL_Keycode key = event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : SDLK_UNKNOWN;
    self->quit |= event->type == SDL_QUIT || key == SDLK_q;
    self->paused ^= key == SDLK_SPACE;
    if (event->type == SDL_MOUSEWHEEL) {
        const float height_m = self->shown.fight.roles.height_m;
        view->distance = SDL_clamp(view->distance / powf(1.15F, (float)event->wheel.y), height_m, 1e4F * height_m);
    } else if (event->type == SDL_MOUSEMOTION && event->motion.state != 0) {
        int height;
        SDL_GetWindowSize(self->handle, NULL, &height);
        const float right = (float)event->motion.xrel / (float)height, down = (float)event->motion.yrel / (float)height;
        if (event->motion.state == SDL_BUTTON_LMASK && !(SDL_GetModState() & KMOD_SHIFT))
            orbit_turn(view, -4 * right, 4 * down);
        else
            orbit_pan(view, -right, down);
    }
}

static void update_title(const battle_window *self, double frame_s)
{
    const battle *fight = &self->shown.fight;
    char title[160];
    snprintf(title, sizeof title, "Battle of %u: %.1f ms, %llu footsteps, %llu hits - Troupe", self->options.count,
             frame_s * 1e3, (unsigned long long)fight->footsteps, (unsigned long long)fight->hits);
    SDL_SetWindowTitle(self->handle, title);
}

static trp_status run(battle_window *self, trp_error *err)
{
    if (self->options.count ? start(self, err) : start_as_large_as_suits(self, err))
        return err->status;
    for (double before_s = seconds_now(), titled_s = 0; !self->quit;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            handle_event(self, &event);
        const double now_s = seconds_now(), frame_s = now_s - before_s;
        before_s = now_s;
        if (draw_frame(self, self->paused ? 0 : fmin(frame_s, LONGEST_STEP_S), err))
            return err->status;
        SDL_GL_SwapWindow(self->handle);
        if (now_s - titled_s > SECONDS_BETWEEN_TITLES) {
            update_title(self, frame_s);
            titled_s = now_s;
        }
    }
    return TRP_OK;
}

exit_status run_battle_window(const window *screen, const scene_options *options)
{
    battle_window *self = calloc(1, sizeof *self);
    if (!self)
        return report_failure("out of memory");
    self->handle = screen->handle;
    self->options = *options;
    trp_error err;
    const bool failed = scene_load(&self->shown, options, &err) || run(self, &err);
    scene_close(&self->shown);
    free(self);
    return failed ? report_failure("%s", err.message) : EXIT_OK;
}
