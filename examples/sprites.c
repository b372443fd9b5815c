/* Sprites through SDL's 2D renderer. Troupe says which frame shows and where its corners are, and SDL draws them
 * (common/sdl_sprites.c). Three sprites play one clip: as it is, mirrored, and at twice the speed.
 *
 *   troupe sheet mannequin.troupe --clip run -o sheet.png
 *   troupe bake sheet.json -o sheet.troupe    (or your own Aseprite file, atlas or GIF)
 *   sprites sheet.troupe run_90 */
#include <troupe/troupe.h>

#include "common/example.h"
#include "common/sdl_sprites.h"

enum {
    WIDTH = 600,
    HEIGHT = 240,
    SPRITES = 3
};

static void draw(const sprite_window *window, const trp_sprite_player *players)
{
    /* The first frame's full picture sets a whole zoom, and goes in the middle of each sprite's part of the window. */
    const trp_sprite_frame *first = trp_asset_sprite_frame(window->asset, 0);
    const uint32_t zoom = SDL_max(1, WIDTH / SPRITES / SDL_max(first->full_width, first->full_height));
    const float right = (float)zoom * (first->pivot_x - (float)first->full_width / 2);
    const float down = (float)zoom * (first->pivot_y - (float)first->full_height / 2);

    SDL_SetRenderDrawColor(window->renderer, 51, 76, 102, 255);
    SDL_RenderClear(window->renderer);
    for (int i = 0; i < SPRITES; i++) {
        const bool mirrored = i == 1;
        const SDL_FPoint place = {((float)i + 0.5F) * WIDTH / SPRITES + (mirrored ? -right : right),
                                  HEIGHT * 0.5F + down};
        draw_frame(window, players[i].frame, mirrored ? TRP_FLIP_X : 0, place, (float)zoom);
    }
}

static void play(const sprite_window *window, const example_options *options)
{
    const trp_asset *asset = window->asset;
    const uint32_t clip = found(trp_asset_find_sprite_clip(asset, options->clip), options->clip);
    trp_error err;
    trp_ticks now = 0;
    trp_sprite_player players[SPRITES] = {0};
    for (int i = 0; i < SPRITES; i++) {
        const trp_sprite_play_desc *desc = TRP_DESC(trp_sprite_play_desc, .clip = clip, .speed = i == 2 ? 2 : 1);
        check(trp_sprite_play(asset, &players[i], desc, now, &err), &err);
    }

    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            running = running && event.type != SDL_QUIT;
        now += next_step(options, now, (double)SDL_GetTicks64() / 1000);
        trp_sprite_advance(asset, players, SPRITES, now);
        draw(window, players);
        if (options->screenshot && now == SCREENSHOT_TIME) {
            save_screenshot(window, options->screenshot);
            running = false;
        }
        SDL_RenderPresent(window->renderer);
    }
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    trp_error err;
    trp_asset *asset;
    check(trp_asset_load(options.path, NULL, &asset, &err), &err);

    const sprite_window window = open_sprite_window("Sprites", WIDTH, HEIGHT, asset);
    play(&window, &options);
    close_sprite_window(&window);
    trp_asset_destroy(asset);
    return 0;
}
