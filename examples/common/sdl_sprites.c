#include "common/sdl_sprites.h"

#include "common/example.h"
#include "output/image_output.h"

static SDL_Texture *upload_texture(SDL_Renderer *renderer, const trp_texture *image)
{
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             (int)image->width, (int)image->height);
    if (!texture || SDL_UpdateTexture(texture, NULL, image->pixels, (int)image->width * 4) != 0)
        give_up(image->name, SDL_GetError());
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

sprite_window open_sprite_window(const char *title, int width, int height, const trp_asset *asset)
{
    sprite_window made = {.asset = asset, .width = width, .height = height};
    made.window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, 0);
    made.renderer = made.window ? SDL_CreateRenderer(made.window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    const uint32_t texture_count = trp_asset_get_info(asset)->texture_count;
    made.textures = SDL_calloc(texture_count, sizeof(SDL_Texture *));
    if (!made.renderer || !made.textures)
        give_up("cannot open a window", SDL_GetError());
    for (uint32_t i = 0; i < texture_count; i++)
        made.textures[i] = upload_texture(made.renderer, trp_asset_texture(asset, i));
    return made;
}

void close_sprite_window(const sprite_window *window)
{
    SDL_free(window->textures);
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->window);
    SDL_Quit();
}

/* The corners undo the atlas's trimming and rotation, so the pivot stays at `place` from frame to frame. */
void draw_frame(const sprite_window *window, uint32_t frame, trp_sprite_flips flips, SDL_FPoint place, float zoom)
{
    const trp_sprite_frame *shown = trp_asset_sprite_frame(window->asset, frame);
    trp_sprite_corner corners[4];
    trp_sprite_frame_quad(shown, flips, corners);
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (SDL_Vertex){.position = {place.x + zoom * corners[i].x, place.y + zoom * corners[i].y},
                                   .color = {255, 255, 255, 255},
                                   .tex_coord = {corners[i].u, corners[i].v}};
    SDL_RenderGeometry(window->renderer, window->textures[shown->texture], vertices, 4, (const int[]){0, 1, 2, 0, 2, 3},
                       6);
}

void save_screenshot(const sprite_window *window, const char *path)
{
    const SDL_Rect all = {0, 0, window->width, window->height};
    uint8_t *pixels = SDL_calloc((size_t)all.w * (size_t)all.h, 4);
    if (!pixels || SDL_RenderReadPixels(window->renderer, &all, SDL_PIXELFORMAT_RGBA32, pixels, all.w * 4) != 0)
        give_up(path, SDL_GetError());
    trp_error err;
    check(write_png(path, pixels, (uint32_t)all.w, (uint32_t)all.h, &err), &err);
    SDL_free(pixels);
}
