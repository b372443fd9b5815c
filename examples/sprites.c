/* Sprites through SDL's 2D renderer. Troupe says which frame shows and where its corners are, and SDL draws them.
 * Three sprites play one clip: as it is, mirrored, and at twice the speed.
 *
 *   troupe sheet mannequin.troupe --clip run -o sheet.png
 *   troupe bake sheet.json -o sheet.troupe    (or your own Aseprite file, atlas or GIF)
 *   sprites sheet.troupe run_90 */
#include <SDL.h>

#include <troupe/troupe.h>

#include "common/example.h"
#include "output/image_output.h"

enum {
    WIDTH = 600,
    HEIGHT = 240,
    SPRITES = 3
};

static SDL_Texture *upload_texture(SDL_Renderer *renderer, const trp_texture *image)
{
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             (int)image->width, (int)image->height);
    if (!texture || SDL_UpdateTexture(texture, NULL, image->pixels, (int)image->width * 4) != 0)
        give_up(image->name, SDL_GetError());
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

/* The corners undo the atlas's trimming and rotation, so the pivot stays at `place` from frame to frame. */
static void draw_frame(SDL_Renderer *renderer, SDL_Texture *const *textures, const trp_sprite_frame *frame,
                       trp_sprite_flips flips, SDL_FPoint place, float zoom)
{
    trp_sprite_corner corners[4];
    trp_sprite_frame_quad(frame, flips, corners);
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (SDL_Vertex){.position = {place.x + zoom * corners[i].x, place.y + zoom * corners[i].y},
                                   .color = {255, 255, 255, 255},
                                   .tex_coord = {corners[i].u, corners[i].v}};
    SDL_RenderGeometry(renderer, textures[frame->texture], vertices, 4, (const int[]){0, 1, 2, 0, 2, 3}, 6);
}

static void draw(SDL_Renderer *renderer, SDL_Texture *const *textures, const trp_asset *asset,
                 const trp_sprite_player *players)
{
    /* The first frame's full picture sets a whole zoom, and goes in the middle of each sprite's part of the window. */
    const trp_sprite_frame *first = trp_asset_sprite_frame(asset, 0);
    const uint32_t zoom = SDL_max(1, WIDTH / SPRITES / SDL_max(first->full_width, first->full_height));
    const float right = (float)zoom * (first->pivot_x - (float)first->full_width / 2);
    const float down = (float)zoom * (first->pivot_y - (float)first->full_height / 2);

    SDL_SetRenderDrawColor(renderer, 51, 76, 102, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < SPRITES; i++) {
        const bool mirrored = i == 1;
        const SDL_FPoint place = {((float)i + 0.5F) * WIDTH / SPRITES + (mirrored ? -right : right),
                                  HEIGHT * 0.5F + down};
        draw_frame(renderer, textures, trp_asset_sprite_frame(asset, players[i].frame), mirrored ? TRP_FLIP_X : 0,
                   place, (float)zoom);
    }
}

static void save_screenshot(SDL_Renderer *renderer, const char *path)
{
    static uint8_t pixels[HEIGHT * WIDTH * 4];
    if (SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, WIDTH, HEIGHT}, SDL_PIXELFORMAT_RGBA32, pixels, WIDTH * 4) !=
        0)
        give_up(path, SDL_GetError());
    trp_error err;
    check(write_png(path, pixels, WIDTH, HEIGHT, &err), &err);
}

static void play(SDL_Renderer *renderer, SDL_Texture *const *textures, const trp_asset *asset,
                 const example_options *options)
{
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
        draw(renderer, textures, asset, players);
        if (options->screenshot && now == SCREENSHOT_TIME) {
            save_screenshot(renderer, options->screenshot);
            running = false;
        }
        SDL_RenderPresent(renderer);
    }
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    trp_error err;
    trp_asset *asset;
    check(trp_asset_load(options.path, NULL, &asset, &err), &err);

    SDL_Window *window = SDL_CreateWindow("Sprites", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, 0);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    const uint32_t texture_count = trp_asset_get_info(asset)->texture_count;
    SDL_Texture **textures = SDL_calloc(texture_count, sizeof(SDL_Texture *));
    if (!renderer || !textures)
        give_up("cannot open a window", SDL_GetError());
    for (uint32_t i = 0; i < texture_count; i++)
        textures[i] = upload_texture(renderer, trp_asset_texture(asset, i));

    play(renderer, textures, asset, &options);

    SDL_free(textures);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    trp_asset_destroy(asset);
    return 0;
}
