/* A window that draws an asset's sprites through SDL's 2D renderer. Any failure exits. */
#ifndef EXAMPLES_SDL_SPRITES_H
#define EXAMPLES_SDL_SPRITES_H

#include <SDL.h>

#include <troupe/sprite.h>

typedef struct sprite_window {
    const trp_asset *asset;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture **textures;
    int width, height;
} sprite_window;

sprite_window open_sprite_window(const char *title, int width, int height, const trp_asset *asset);
void close_sprite_window(const sprite_window *window);

/* With its pivot at `place`. */
void draw_frame(const sprite_window *window, uint32_t frame, trp_sprite_flips flips, SDL_FPoint place, float zoom);

void save_screenshot(const sprite_window *window, const char *path);

#endif
