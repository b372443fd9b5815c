#include "sprites_measure.h"

#include <stdlib.h>

#include <troupe/sprite_batch.h>

#include "headless/headless.h"
#include "output/report.h"
#include "output/timing.h"
#include "stage/character_group.h"

#define STEP (TRP_TICKS_PER_SECOND / 60)

enum {
    CELL = 8,
    CELLS_ACROSS = 4,
    SIDE = CELL * CELLS_ACROSS,
    CLIPS = 4,
    PLAYER_STEPS = 240,
    WARM_UP_FRAMES = 2
};

enum scatter_purpose {
    PICK_CLIP = 600,
    PICK_PHASE,
    PICK_SPEED,
    PICK_X,
    PICK_Y
};

trp_status make_bench_sprites(trp_asset **asset, trp_error *err)
{
    /* No pixel is clear or opaque, so that every one has to be blended. */
    uint8_t pixels[SIDE * SIDE * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(32 + 192 * scatter(i, 0));
    trp_sprite_builder *builder = NULL;
    trp_status status = trp_sprite_builder_create(NULL, &builder, err);
    if (status == TRP_OK)
        status = trp_sprite_builder_add_texture(
            builder, TRP_DESC(trp_sprite_texture_desc, .width = SIDE, .height = SIDE, .pixels = pixels), err);
    for (uint32_t i = 0; i < CELLS_ACROSS * CELLS_ACROSS && status == TRP_OK; i++)
        status = trp_sprite_builder_add_frame(builder,
                                              TRP_DESC(trp_sprite_frame_desc, .x = i % CELLS_ACROSS * CELL,
                                                       .y = i / CELLS_ACROSS * CELL, .width = CELL, .height = CELL,
                                                       .duration_s = 0.06 + 0.02 * (i % 5)),
                                              err);
    for (uint32_t i = 0; i < CLIPS && status == TRP_OK; i++)
        status = trp_sprite_builder_add_clip(
            builder,
            TRP_DESC(trp_sprite_clip_desc, .mode = i % 2 ? TRP_PLAY_PING_PONG : TRP_PLAY_LOOP, .first_frame = 4 * i),
            err);
    *asset = trp_sprite_builder_finish(builder);
    return status;
}

/* Each has its own clip, phase and speed, and never ends. */
static trp_status start_player(const trp_asset *asset, uint32_t index, trp_sprite_player *player, trp_error *err)
{
    const uint32_t clip = (uint32_t)((double)scatter(index, PICK_CLIP) * trp_asset_get_info(asset)->sprite_clip_count);
    const bool turns = trp_asset_sprite_clip(asset, clip)->mode == TRP_PLAY_PING_PONG;
    return trp_sprite_play(asset, player,
                           TRP_DESC(trp_sprite_play_desc, .clip = clip, .flags = TRP_SPRITE_SET_MODE,
                                    .mode = turns ? TRP_PLAY_PING_PONG : TRP_PLAY_LOOP,
                                    .speed = 0.75F + scatter(index, PICK_SPEED) / 2,
                                    .start_s = 10 * scatter(index, PICK_PHASE)),
                           0, err);
}

trp_status measure_players(const trp_asset *asset, uint32_t count, double *ns_per_player, trp_error *err)
{
    trp_sprite_player *players = calloc(count, sizeof *players);
    if (!players)
        return out_of_memory(err);
    trp_status status = TRP_OK;
    for (uint32_t i = 0; i < count && status == TRP_OK; i++)
        status = start_player(asset, i, &players[i], err);
    double times[PLAYER_STEPS];
    for (uint32_t step = 0; step < PLAYER_STEPS; step++) {
        const double start_s = seconds_now();
        trp_sprite_advance(asset, players, count, (step + 1) * STEP);
        times[step] = seconds_now() - start_s;
    }
    *ns_per_player = median(times, PLAYER_STEPS) * 1e9 / count;
    free(players);
    return status;
}

/* Every kind stands in the same places, wholly on the screen if it fits. */
static trp_status add_sprite(trp_sprite_batch *batch, const trp_asset *asset, sprite_kind kind, uint32_t index,
                             const sprite_bench_settings *settings, trp_error *err)
{
    trp_sprite_player player = {0};
    trp_status status = start_player(asset, index, &player, err);
    if (status != TRP_OK)
        return status;
    const trp_sprite_frame *frame = trp_asset_sprite_frame(asset, player.frame);
    trp_sprite sprite = TRP_SPRITE_INIT;
    sprite.position.x = frame->pivot_x + scatter(index, PICK_X) * ((float)settings->width - (float)frame->full_width);
    sprite.position.y = frame->pivot_y + scatter(index, PICK_Y) * ((float)settings->height - (float)frame->full_height);
    status = trp_sprite_batch_place(batch, index, 1, &sprite, err);
    if (status != TRP_OK)
        return status;
    if (kind == FLIPBOOK_SPRITES)
        return trp_sprite_batch_show_flipbook(batch, index, 0, -player.playback.position, err);
    return kind == CLIP_SPRITES ? trp_sprite_batch_show_player(batch, index, &player, err)
                                : trp_sprite_batch_show_frame(batch, index, player.frame, err);
}

static trp_status make_batch(trp_gl *gl, const trp_asset *asset, const trp_flipbook_desc *grid, sprite_kind kind,
                             const sprite_bench_settings *settings, trp_sprite_batch **batch, trp_error *err)
{
    trp_status status = trp_sprite_batch_create(
        gl, asset, TRP_DESC(trp_sprite_batch_desc, .sprite_count = settings->sprites, .flipbook_count = 1), batch, err);
    if (status == TRP_OK && kind == FLIPBOOK_SPRITES) {
        trp_flipbook flipbook;
        status = trp_flipbook_init(grid, &flipbook, err);
        if (status == TRP_OK)
            status = trp_sprite_batch_set_flipbook(*batch, 0, 0, &flipbook, err);
    }
    for (uint32_t i = 0; i < settings->sprites && status == TRP_OK; i++)
        status = add_sprite(*batch, asset, kind, i, settings, err);
    return status;
}

/* The kinds take turns, so that a busy machine slows them alike. A frame runs from its clear until the GPU is idle. */
static trp_status time_batches(trp_sprite_batch *const *batches, uint32_t kinds, const sprite_bench_settings *settings,
                               sprite_draw_results *results, trp_error *err)
{
    const size_t frames = WARM_UP_FRAMES + (size_t)settings->frames;
    double *times_ms = calloc(frames * SPRITE_KINDS, sizeof *times_ms);
    if (!times_ms)
        return out_of_memory(err);
    const trp_camera camera = trp_camera_2d(0, 0, (float)settings->width, (float)settings->height);
    trp_sprite_draw_desc draw = {
        .struct_size = sizeof draw, .flags = settings->smooth ? TRP_SPRITES_SMOOTH : 0, .camera = &camera};
    trp_status status = TRP_OK;
    progress_line progress = {0};
    for (size_t frame = 0; frame < frames; frame++, draw.now += STEP) {
        progress_show(&progress, "drawing", (float)frame / (float)frames);
        for (uint32_t kind = 0; kind < kinds && status == TRP_OK; kind++) {
            const double start_s = seconds_now();
            glClear(GL_COLOR_BUFFER_BIT);
            status = trp_sprite_batch_draw(batches[kind], &draw, err);
            glFinish();
            times_ms[kind * frames + frame] = (seconds_now() - start_s) * 1000;
        }
    }
    progress_clear(&progress);
    for (uint32_t kind = 0; kind < kinds; kind++)
        results->frame_ms[kind] = median(times_ms + kind * frames + WARM_UP_FRAMES, settings->frames);
    free(times_ms);
    return status;
}

trp_status measure_sprite_draws(const trp_asset *asset, trp_flipbook_desc grid, const sprite_bench_settings *settings,
                                sprite_draw_results *results, trp_error *err)
{
    grid.struct_size = sizeof grid;
    grid.image_width = trp_asset_texture(asset, 0)->width;
    grid.image_height = trp_asset_texture(asset, 0)->height;
    const uint32_t kinds = grid.columns != 0 ? SPRITE_KINDS : FLIPBOOK_SPRITES;
    headless *context = NULL;
    trp_gl *gl = NULL;
    trp_sprite_batch *batches[SPRITE_KINDS] = {0};
    trp_status status = headless_create(settings->width, settings->height, &context, err);
    if (status == TRP_OK)
        status = trp_gl_create(TRP_DESC(trp_gl_desc, .get_function = headless_get_function), &gl, err);
    for (uint32_t kind = 0; kind < kinds && status == TRP_OK; kind++)
        status = make_batch(gl, asset, &grid, (sprite_kind)kind, settings, &batches[kind], err);
    if (status == TRP_OK) {
        snprintf(results->renderer, sizeof results->renderer, "%s", (const char *)glGetString(GL_RENDERER));
        status = time_batches(batches, kinds, settings, results, err);
    }
    for (uint32_t kind = 0; kind < kinds; kind++)
        trp_sprite_batch_destroy(batches[kind]);
    trp_gl_destroy(gl);
    headless_destroy(context);
    return status;
}
