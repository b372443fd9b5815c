/* A third-person shooter's hero. The game is hero.c; the other files give it ground, a picture and a keyboard. */
#include <stdio.h>
#include <string.h>

#include "output/recording.h"
#include "replay.h"
#include "window.h"

static void print_event(void *user, const char *name)
{
    const hero *player = user;
    printf("%.2f s, at %.1f m/s: %s\n", player->age_s, player->speed, name);
}

int main(int argc, char **argv)
{
    const bool replays = argc > 1 && strcmp(argv[1], "--replay") == 0;
    const char *path = argc > 2 ? argv[2] : NULL;
    if (argc > (replays ? 3 : 1) || (path && !names_a_gif(path) && !names_a_png(path))) {
        fputs("usage: hero [--replay [OUT.gif|OUT.png]]\n", stderr);
        return 2;
    }

    hero player;
    trp_error err = {0};
    trp_status status = hero_open(&player, HERO_PATH, &err);
    player.on_event = print_event;
    player.user = &player;
    if (status == TRP_OK)
        status = replays ? replay(&player, path, &err) : play_in_window(&player, &err);
    hero_close(&player);
    if (status != TRP_OK)
        fprintf(stderr, "hero: %s\n", err.message);
    return status == TRP_OK ? 0 : 1;
}
