/* A crowd in a deferred Vulkan renderer with temporal anti-aliasing. A click selects the character under the cursor,
 * which then glows. With a third word it needs no display: it draws a few frames, clicks once, and saves the last.
 *
 *   deferred mannequin.troupe walk [PICTURE.png] */
#include <stdio.h>

#include "common/common.h"
#include "common/example.h"
#include "deferred/display.h"
#include "deferred/renderer.h"

enum {
    RINGS = 8,
    RING_SIZE = 24,
    CHARACTERS = RINGS * RING_SIZE,
    SCRIPTED_FRAMES = 8
};

typedef struct game {
    trp_asset *asset;
    trp_animator *animator;
    trp_gpu *gpu;
    trp_crowd *crowd;
    trp_ticks now;
    uint32_t selected;
} game;

typedef struct input {
    int x, y;
    bool clicks, quits;
    trp_ticks step;
} input;

static game open_game(const example_options *options, const vulkan_device *device)
{
    game made = {.selected = TRP_NONE};
    trp_error err;
    check(trp_asset_load(options->path, NULL, &made.asset, &err), &err);
    const uint32_t clip = found(trp_asset_find_clip(made.asset, options->clip), options->clip);
    check(trp_animator_create(
              made.asset,
              TRP_DESC(trp_animator_desc, .character_count = CHARACTERS, .layer_count = 1, .slots_per_layer = 2),
              &made.animator, &err),
          &err);
    const trp_vk_desc desc = vulkan_describe(device);
    check(trp_vk_create(&desc, &made.gpu, &err), &err);
    check(trp_crowd_create(made.gpu, made.animator, NULL, &made.crowd, &err), &err);
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const float start_s = (float)(fmod(i * 0.618034, 1) * trp_asset_clip(made.asset, clip)->duration_s);
        const trp_play_desc play = {sizeof play, clip, .flags = TRP_PLAY_CUT, .start_s = start_s};
        check(trp_animator_play(made.animator, i, &play, &err), &err);
        check(trp_crowd_set_tint(made.crowd, i, i / RING_SIZE % 2 ? (trp_vec3){0.2F, 0.45F, 1} : (trp_vec3){1, 1, 1},
                                 &err),
              &err);
    }
    return made;
}

static void close_game(const game *self)
{
    trp_crowd_destroy(self->crowd);
    trp_gpu_destroy(self->gpu);
    trp_animator_destroy(self->animator);
    trp_asset_destroy(self->asset);
}

/* They walk round the dome in rings, which take turns to go clockwise. */
static void step_game(game *self, trp_ticks step)
{
    static const float TURN = 6.2831853F;
    trp_mat34 placements[CHARACTERS];
    self->now += step;
    for (uint32_t i = 0; i < CHARACTERS; i++) {
        const uint32_t ring = i / RING_SIZE;
        const float radius = 4 + 1.3F * (float)ring, way = ring % 2 ? 1 : -1;
        const float walked = (float)fmod(1.3 * (double)self->now / TRP_TICKS_PER_SECOND / radius, TURN);
        const float angle = TURN * ((float)i + 0.4F * (float)ring) / RING_SIZE + way * walked;
        placements[i] = upright_at((trp_vec3){radius * sinf(angle), 0, radius * cosf(angle)}, angle + way * TURN / 4);
    }
    trp_error err;
    check(trp_animator_advance(self->animator, step, &err), &err);
    check(trp_crowd_place(self->crowd, 0, CHARACTERS, placements, &err), &err);
}

/* crowd.frag takes a character's first value as its glow. */
static void select_character(game *self, const uint32_t under_cursor[2])
{
    trp_error err;
    if (self->selected != TRP_NONE)
        check(trp_crowd_set_values(self->crowd, self->selected, 1, (const float[4]){0}, &err), &err);
    self->selected = under_cursor[0] > 0 ? under_cursor[0] - 1 : TRP_NONE;
    if (self->selected == TRP_NONE)
        return;
    check(trp_crowd_set_values(self->crowd, self->selected, 1, (const float[4]){1}, &err), &err);
    printf("character %u, mesh %u\n", self->selected, under_cursor[1]);
}

static input read_input(const display *screen, const game *state, uint32_t frame)
{
    if (!screen->window)
        return (input){354, 228, .clicks = frame == 1, .quits = frame == SCRIPTED_FRAMES,
                       .step = TRP_TICKS_PER_SECOND / 60};
    input read = {.step = trp_ticks_from_seconds((double)SDL_GetTicks64() / 1000) - state->now};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        read.clicks |= event.type == SDL_MOUSEBUTTONDOWN;
        read.quits |= event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    }
    SDL_GetMouseState(&read.x, &read.y);
    return read;
}

static void draw_frame(display *screen, renderer *view, game *state, const input *player)
{
    VkImageView picture = begin_picture(screen);
    if (!picture) {
        SDL_Delay(20);
        return;
    }
    if (!view->frame || view->size.width != screen->size.width || view->size.height != screen->size.height) {
        if (view->device)
            close_renderer(view);
        *view = open_renderer(&screen->device, screen->commands, screen->size, screen->format);
    }
    const float seconds = (float)state->now / TRP_TICKS_PER_SECOND,
                aspect = (float)view->size.width / (float)view->size.height;
    const trp_vec3 eye = {15 * sinf(0.05F * seconds), 5, 15 * cosf(0.05F * seconds)};
    const trp_camera camera = trp_camera_perspective(eye, (trp_vec3){0, -1, 0}, 0.7F, aspect, 0.5F, 200);
    view->frame->seconds = seconds;
    view->frame->cursor[0] = player->x;
    view->frame->cursor[1] = player->y;
    render(view, screen->commands, state->gpu, state->crowd, &camera, picture);
    end_picture(screen);
    if (player->clicks)
        select_character(state, view->frame->under_cursor);
}

int main(int argc, char **argv)
{
    const example_options options = read_options(argc, argv);
    display screen;
    open_display(&screen, !options.screenshot);
    game state = open_game(&options, &screen.device);
    renderer view = {0};
    for (uint32_t frame = 0;; frame++) {
        const input player = read_input(&screen, &state, frame);
        if (player.quits)
            break;
        step_game(&state, player.step);
        draw_frame(&screen, &view, &state, &player);
    }
    if (options.screenshot)
        save_picture(&screen, options.screenshot);
    if (view.device)
        close_renderer(&view);
    close_game(&state);
    close_display(&screen);
    return 0;
}
