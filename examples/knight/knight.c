/* A 2D knight who idles, runs and attacks. His clips, state machine, hit box and event are all in knight.troupe.json,
 * so the game only sets two parameters and listens. The arrows run, and space attacks.
 *
 *   knight [SCREENSHOT.png]    with a screenshot, he plays by himself until he has struck the post */
#include <stdio.h>
#include <string.h>

#include <troupe/troupe.h>

#include "common/example.h"
#include "common/sdl_sprites.h"

enum {
    WIDTH = 640,
    HEIGHT = 240,
    GROUND = 200,
    ZOOM = 5,
    RUN_SPEED = 240, /* screen pixels a second */
    ATTACK_STATE = 2
};

static const float QUARTER_TURN = 1.5707964F;
static const SDL_FRect POST = {90, GROUND - 80, 20, 80};

typedef struct controls {
    int run; /* -1 is left, and 1 right */
    bool attack, quit;
} controls;

typedef struct knight {
    const trp_asset *asset;
    trp_animator *animator;
    float x, heading;
    uint32_t frame;
    trp_sprite_flips flips;
    uint32_t hits;
} knight;

static controls read_keys(void)
{
    controls keys = {0};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        keys.quit |= event.type == SDL_QUIT;
        keys.attack |= event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE && !event.key.repeat;
    }
    const uint8_t *down = SDL_GetKeyboardState(NULL);
    keys.run = down[SDL_SCANCODE_RIGHT] - down[SDL_SCANCODE_LEFT];
    return keys;
}

static controls follow_script(uint32_t step)
{
    return (controls){.run = step >= 10 && step < 45 ? -1 : 0, .attack = step == 50, .quit = step == 120};
}

/* On the screen. It has no size on frames that do no harm. */
static SDL_FRect hit_box(const knight *self)
{
    const trp_sprite_frame *frame = trp_asset_sprite_frame(self->asset, self->frame);
    const trp_sprite_slice *slice =
        trp_asset_sprite_slice(self->asset, trp_asset_find_sprite_slice(self->asset, "hit box", self->frame));
    if (!slice)
        return (SDL_FRect){0};
    const float left = (float)slice->x - frame->pivot_x, width = (float)slice->width;
    return (SDL_FRect){self->x + ZOOM * (self->flips & TRP_FLIP_X ? -left - width : left),
                       GROUND + ZOOM * ((float)slice->y - frame->pivot_y), ZOOM * width, ZOOM * (float)slice->height};
}

static void update(knight *self, controls keys, double step_s)
{
    trp_error err;
    check(trp_animator_set_parameter(self->animator, 0, "running", (float)(keys.run != 0), &err), &err);
    if (keys.attack)
        check(trp_animator_set_parameter(self->animator, 0, "attack", 1, &err), &err);
    check(trp_animator_advance(self->animator, trp_ticks_from_seconds(step_s), &err), &err);

    trp_layer_status body = {.struct_size = sizeof body};
    check(trp_animator_get_layer(self->animator, 0, 0, &body, &err), &err);
    if (keys.run != 0 && body.state != ATTACK_STATE) {
        self->heading = (float)keys.run * QUARTER_TURN;
        self->x += (float)(keys.run * RUN_SPEED * step_s);
    }
    check(trp_animator_get_sprite(self->animator, 0, 0, self->heading, &self->frame, &self->flips, &err), &err);

    for (const trp_event *event; (event = trp_animator_poll_event(self->animator, 0)) != NULL;) {
        const SDL_FRect box = hit_box(self);
        if (event->kind == TRP_EVENT_STATE)
            printf("%s\n", event->name);
        else if (strcmp(event->name, "strike") == 0 && SDL_HasIntersectionF(&box, &POST))
            printf("hit %u\n", ++self->hits);
    }
}

static void draw(const sprite_window *window, const knight *self)
{
    SDL_SetRenderDrawColor(window->renderer, 51, 76, 102, 255);
    SDL_RenderClear(window->renderer);
    SDL_SetRenderDrawColor(window->renderer, 60, 110, 60, 255);
    SDL_RenderFillRect(window->renderer, &(SDL_Rect){0, GROUND, WIDTH, HEIGHT - GROUND});
    SDL_SetRenderDrawColor(window->renderer, self->hits % 2 ? 230 : 130, 90, 50, 255);
    SDL_RenderFillRectF(window->renderer, &POST);
    draw_frame(window, self->frame, self->flips, (SDL_FPoint){self->x, GROUND}, ZOOM);
    const SDL_FRect box = hit_box(self);
    SDL_SetRenderDrawColor(window->renderer, 255, 220, 0, 255);
    if (box.w > 0)
        SDL_RenderDrawRectF(window->renderer, &box);
}

int main(int argc, char **argv)
{
    const char *screenshot = argc > 1 ? argv[1] : NULL;
    trp_error err;
    trp_asset *asset;
    check(trp_asset_load(KNIGHT_PATH, NULL, &asset, &err), &err);
    knight self = {.asset = asset, .x = WIDTH * 0.5F, .heading = QUARTER_TURN};
    check(trp_animator_create(asset, TRP_DESC(trp_animator_desc, .character_count = 1), &self.animator, &err), &err);
    check(trp_animator_watch(self.animator, 0, NULL, &err), &err);

    const sprite_window window = open_sprite_window("Knight", WIDTH, HEIGHT, asset);
    uint64_t then_ms = SDL_GetTicks64();
    controls keys = {0};
    for (uint32_t step = 0; !keys.quit; step++) {
        const uint64_t now_ms = SDL_GetTicks64();
        keys = screenshot ? follow_script(step) : read_keys();
        /* A hitch must not skip the one frame that has the hit box. */
        update(&self, keys, screenshot ? 1.0 / 60 : (double)SDL_min(now_ms - then_ms, 50) / 1000);
        then_ms = now_ms;
        draw(&window, &self);
        if (screenshot && self.hits != 0) {
            save_screenshot(&window, screenshot);
            keys.quit = true;
        }
        SDL_RenderPresent(window.renderer);
    }
    close_sprite_window(&window);
    trp_animator_destroy(self.animator);
    trp_asset_destroy(asset);
    return 0;
}
