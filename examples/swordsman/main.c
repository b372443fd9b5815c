/* An action game's hero. The game is swordsman.c and knockdown.c; the other files give it data, physics and a picture.
 */
#include <stdio.h>
#include <string.h>

#include "common/common.h"
#include "common/scene/sdl_window.h"
#include "knockdown.h"
#include "output/recording.h"
#include "script.h"
#include "view.h"

static const char TITLE[] =
    "Troupe swordsman: W, Shift, A and D move, Space attacks, E lunges, Q changes hands, K falls";

typedef struct game {
    swordsman player;
    knockdown ragdoll;
    view picture;
} game;

static void print_event(void *user, const trp_event *event)
{
    const swordsman *player = user;
    if (event->kind == TRP_EVENT_STATE)
        printf("%5.2f s, with %3.0f damage done: %s\n", player->now.age_s, player->now.damage, event->name);
}

static commands read_keys(const window *screen)
{
    const bool *down = screen->down, *pressed = screen->pressed;
    return (commands){.turn = (float)(down[SDL_SCANCODE_A] - down[SDL_SCANCODE_D]),
                      .forward = down[SDL_SCANCODE_W],
                      .run = down[SDL_SCANCODE_LSHIFT] || down[SDL_SCANCODE_RSHIFT],
                      .lunge = pressed[SDL_SCANCODE_E],
                      .attack = pressed[SDL_SCANCODE_SPACE],
                      .change_hands = pressed[SDL_SCANCODE_Q],
                      .knock_down = pressed[SDL_SCANCODE_K]};
}

static trp_status play(game *self, trp_error *err)
{
    window screen;
    trp_status status = window_open(&screen, TITLE, err);
    if (status == TRP_OK) {
        status = view_open(&self->picture, &self->player, err);
        while (status == TRP_OK && window_next_frame(&screen)) {
            status = knockdown_step(&self->ragdoll, read_keys(&screen), screen.step_s, err);
            view_draw(&self->picture, &self->player, screen.step_s);
        }
        view_close(&self->picture);
    }
    window_close(&screen);
    return status;
}

static trp_status follow_script(game *self, float step_s, trp_error *err)
{
    return knockdown_step(&self->ragdoll, script_commands(self->player.now.age_s, step_s), step_s, err);
}

static trp_status draw_next(void *scene, double step_s, trp_error *err)
{
    game *self = scene;
    TRY(follow_script(self, (float)step_s, err));
    view_draw(&self->picture, &self->player, (float)step_s);
    return TRP_OK;
}

/* A GIF gets the whole bout, and a PNG its end. */
static trp_status replay(game *self, const char *path, trp_error *err)
{
    const bool animated = path && names_a_gif(path);
    while (!animated && self->player.now.age_s < BOUT_SECONDS)
        TRY(follow_script(self, 1.0F / GIF_FRAMES_PER_SECOND, err));
    if (!path)
        return TRP_OK;
    recorder camera;
    trp_status status = recorder_open(&camera, BACKEND_GL, 400, 250, true, err);
    if (status == TRP_OK) {
        status = view_open(&self->picture, &self->player, err);
        if (status == TRP_OK)
            status = recorder_record(&camera, animated ? BOUT_SECONDS : 0, draw_next, self, err);
        view_close(&self->picture);
    }
    if (status == TRP_OK)
        status = recorder_save(&camera, path, err);
    recorder_close(&camera);
    return status;
}

int main(int argc, char **argv)
{
    const bool replays = argc > 1 && strcmp(argv[1], "--replay") == 0;
    const char *path = argc > 2 ? argv[2] : NULL;
    if (argc > (replays ? 3 : 1) || (path && !names_a_gif(path) && !names_a_png(path))) {
        fputs("usage: swordsman [--replay [OUT.gif|OUT.png]]\n", stderr);
        return 2;
    }
    game self = {0};
    trp_error err = {0};
    trp_status status = swordsman_open(&self.player, SWORDSMAN_PATH, NULL, &err);
    self.player.on_event = print_event;
    self.player.user = &self.player;
    if (status == TRP_OK)
        status = knockdown_open(&self.ragdoll, &self.player, &err);
    if (status == TRP_OK)
        status = replays ? replay(&self, path, &err) : play(&self, &err);
    swordsman_close(&self.player);
    knockdown_close(&self.ragdoll);
    if (status != TRP_OK)
        fprintf(stderr, "swordsman: %s\n", err.message);
    return status == TRP_OK ? 0 : 1;
}
