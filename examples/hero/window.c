#include "window.h"

#include "common/scene/sdl_window.h"
#include "view.h"

static const char TITLE[] = "Troupe hero: W walks, Shift runs, A and D turn, E aims, Space shoots, R reloads";
static const float OVER_THE_SHOULDER = 0.45F, DISTANCE_M = 5.5F;

static controls read_keys(const bool *down)
{
    const bool left = down[SDL_SCANCODE_A] || down[SDL_SCANCODE_LEFT];
    const bool right = down[SDL_SCANCODE_D] || down[SDL_SCANCODE_RIGHT];
    return (controls){.turn = (float)(left - right),
                      .forward = down[SDL_SCANCODE_W] || down[SDL_SCANCODE_UP],
                      .run = down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT],
                      .aim = down[SDL_SCANCODE_E],
                      .shoot = down[SDL_SCANCODE_SPACE],
                      .reload = down[SDL_SCANCODE_R]};
}

trp_status play_in_window(hero *player, trp_error *err)
{
    window screen;
    trp_status status = window_open(&screen, TITLE, err);
    if (status == TRP_OK) {
        view picture;
        status = view_open(&picture, player, OVER_THE_SHOULDER, DISTANCE_M, err);
        while (status == TRP_OK && window_next_frame(&screen)) {
            status = hero_step(player, read_keys(screen.down), screen.step_s, err);
            view_draw(&picture, player);
        }
        view_close(&picture);
    }
    window_close(&screen);
    return status;
}
