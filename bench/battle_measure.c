#include "battle_measure.h"

#include <stdio.h>
#include <stdlib.h>

#include "battle_calls.h"
#include "demo/battle/battle_view.h"
#include "failure/failure.h"
#include "output/image_output.h"
#include "output/timing.h"

enum {
    MOST_FRAMES = 2000,
    SETTLING_FRAMES = 2 * FRAME_RATE, /* by then as many attacks end as begin */
    CASCADE_SIDE = 2048
};

static const double STEP_S = 1.0 / FRAME_RATE;

typedef struct battle_run {
    const battle_settings *settings;
    battle fight;
    battle_view view;
    trp_camera camera;
    size_t crowd_bytes;
    double whole[MOST_FRAMES], cpu[MOST_FRAMES], stages[BATTLE_STAGES][MOST_FRAMES];
    uint32_t frames;
} battle_run;

/* In the middle of what is near enough to the corner for its shadow to show. */
static trp_status draw_shadows(battle_run *run, trp_error *err)
{
    const float away_m = 14 * run->fight.roles.height_m;
    return battle_draw_shadows(&run->view, (trp_vec3){away_m, 0, away_m}, err);
}

static trp_status draw(battle_run *run, trp_error *err)
{
    if (!run->settings->context)
        return TRP_OK;
    clear_frame();
    graphics->flush();
    const bool failed = draw_shadows(run, err) || battle_draw_armies(&run->view, &run->camera, err);
    graphics->flush();
    return failed ? err->status : TRP_OK;
}

static trp_status run_stage(battle_run *run, battle_stage stage, trp_error *err)
{
    switch (stage) {
    case STAGE_ORDERS:
        return battle_give_orders(&run->fight, err);
    case STAGE_ADVANCE:
        return trp_animator_advance(run->fight.troops.animator, TRP_TICKS_PER_SECOND / FRAME_RATE, err);
    case STAGE_DRAW:
        return draw(run, err);
    case STAGE_EVENTS:
        return battle_read_events(&run->fight, err);
    default:
        return battle_ask_positions(&run->fight, err);
    }
}

static trp_status time_frame(battle_run *run, trp_error *err)
{
    battle_choose_orders(&run->fight, STEP_S);
    const double start = seconds_now();
    double before = start;
    for (battle_stage stage = 0; stage < BATTLE_STAGES; stage++) {
        if (run_stage(run, stage, err))
            return err->status;
        const double after = seconds_now();
        run->stages[stage][run->frames] = (after - before) * 1e3;
        before = after;
    }
    if (run->settings->context && graphics->finish(err))
        return err->status;
    run->cpu[run->frames] = (before - start) * 1e3;
    run->whole[run->frames++] = (seconds_now() - start) * 1e3;
    return TRP_OK;
}

static trp_status settle(battle_run *run, trp_error *err)
{
    trp_status status = TRP_OK;
    for (uint32_t frame = 0; frame < SETTLING_FRAMES && status == TRP_OK; frame++)
        status = battle_step(&run->fight, STEP_S, err);
    return status;
}

/* At least one frame. */
static trp_status time_for(battle_run *run, double seconds, trp_error *err)
{
    const double end = seconds_now() + seconds;
    trp_status status;
    run->frames = 0;
    run->fight.footsteps = run->fight.hits = 0;
    do
        status = time_frame(run, err);
    while (status == TRP_OK && run->frames < MOST_FRAMES && seconds_now() < end);
    return status;
}

static trp_status time_frames(battle_run *run, battle_row *row, trp_error *err)
{
    const gpu_settings *settings = &run->settings->gpu;
    if (time_for(run, 0, err) || time_for(run, warm_up_seconds(settings, run->whole[0]), err) ||
        time_for(run, settings->seconds_per_row, err))
        return err->status;
    row->frames = run->frames;
    row->frame_ms = median(run->whole, run->frames);
    row->frame_99th_ms = percentile(run->whole, run->frames, 99);
    row->cpu_ms = median(run->cpu, run->frames);
    for (battle_stage stage = 0; stage < BATTLE_STAGES; stage++)
        row->stage_ms[stage] = median(run->stages[stage], run->frames);
    row->footsteps = (double)run->fight.footsteps / run->frames;
    row->hits = (double)run->fight.hits / run->frames;
    return TRP_OK;
}

/* In a frame of its own, since timing the passes slows them. */
static trp_status time_passes(battle_run *run, battle_row *row, trp_error *err)
{
    run->view.draw.flags = TRP_DRAW_TIMED;
    row->shadows.struct_size = row->picture.struct_size = sizeof row->picture;
    clear_frame();
    graphics->flush();
    const bool failed = battle_step(&run->fight, STEP_S, err) || draw_shadows(run, err) ||
                        trp_crowd_get_stats(run->view.crowd, &row->shadows, err) ||
                        battle_draw_armies(&run->view, &run->camera, err) ||
                        trp_crowd_get_stats(run->view.crowd, &row->picture, err);
    row->gpu_bytes = trp_gpu_memory_bytes(run->view.gl);
    return failed ? err->status : TRP_OK;
}

/* With the ground, which is the host's to draw and so is no part of the frames. */
static trp_status save_picture(battle_run *run, const battle_row *row, trp_error *err)
{
    const gpu_settings *settings = &run->settings->gpu;
    char path[4096];
    snprintf(path, sizeof path, "%s-%u.png", settings->picture_prefix, row->characters);
    uint8_t *pixels = calloc((size_t)settings->width * settings->height, 4);
    if (!pixels)
        return out_of_memory(err);
    battle_draw_ground(&run->view, &run->camera);
    trp_status status = battle_draw_armies(&run->view, &run->camera, err);
    headless_read(run->settings->context, pixels);
    if (status == TRP_OK)
        status = write_png(path, pixels, settings->width, settings->height, err);
    free(pixels);
    return status;
}

/* Each block starts with its size. */
static void *allocate_counted(void *user, size_t size)
{
    max_align_t *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    *(size_t *)user += *(size_t *)block = size;
    return block + 1;
}

static void release_counted(void *user, void *bytes)
{
    max_align_t *block = (max_align_t *)bytes - 1;
    *(size_t *)user -= *(size_t *)block;
    free(block);
}

static trp_status open_view(battle_run *run, trp_error *err)
{
    const gpu_settings *settings = &run->settings->gpu;
    const trp_allocator counted = {allocate_counted, release_counted, &run->crowd_bytes};
    const trp_status status =
        battle_view_open(&run->view, &run->fight, headless_get_function, &counted, CASCADE_SIDE, err);
    run->view.draw.raster = settings->raster;
    run->camera = corner_camera(run->fight.roles.height_m, (float)settings->width / (float)settings->height);
    return status;
}

static double cpu_bytes(const battle_run *run)
{
    const trp_ground_desc *ground = &run->fight.ground;
    const soldiers *troops = &run->fight.troops;
    const size_t shared = run->crowd_bytes + (size_t)ground->columns * ground->rows * sizeof *ground->heights;
    return (double)trp_animator_character_bytes(troops->animator) + (double)shared / troops->count;
}

trp_status measure_battle(const battle_assets *assets, const battle_settings *settings, battle_row *row, trp_error *err)
{
    battle_run *run = calloc(1, sizeof *run);
    if (!run)
        return out_of_memory(err);
    run->settings = settings;
    trp_thread_pool *pool = NULL;
    const bool draws = settings->context != NULL;
    bool failed = trp_thread_pool_create(TRP_DESC(trp_thread_pool_desc, .thread_count = row->threads), &pool, err) ||
                  battle_open(&run->fight, assets, row->characters, trp_thread_pool_scheduler(pool), err) ||
                  (draws && open_view(run, err)) || settle(run, err) || time_frames(run, row, err) ||
                  (draws && time_passes(run, row, err)) ||
                  (settings->gpu.picture_prefix && save_picture(run, row, err)) ||
                  time_soldier_calls(&run->fight, &row->blend_point_ns, &row->root_motion_ns, err);
    row->cpu_bytes = failed ? 0 : cpu_bytes(run);
    battle_view_close(&run->view);
    battle_close(&run->fight);
    free(run);
    failed =
        failed || time_placing(assets->body, row->characters, trp_thread_pool_scheduler(pool), &row->placement_ns, err);
    trp_thread_pool_destroy(pool);
    return failed ? err->status : TRP_OK;
}
