#include "crowd/timing/raster_trial.h"

#include <math.h>

#include "base/error.h"
#include "crowd/view_passes.h"

enum {
    TRIANGLES_RUN = TRP_TRIAL_RUNS - 1,
    GRID_SIDE = 8,
    VIEW_SIDE = 1024 /* in pixels, and one metre */
};

_Static_assert(TRP_TRIAL_CHARACTERS == GRID_SIDE * GRID_SIDE, "the characters fill the grid");

/* Across a character's bounds. They are far apart, so that noise seldom changes the choice from one run to the next. */
static const float SIZES_PX[TRP_TRIAL_SIZES] = {512, 2048};
static const float TINY_PX = 32;
static const double CLEAR_WIN = 0.8;

/* Watchdogs allow two seconds or more. So few characters also make a card seem slower than it is. */
static const double DISPATCH_NS = 2.5e8;

static uint32_t run_number(uint32_t size, bool in_compute, uint32_t repeat)
{
    return 4 * size + 2 * repeat + in_compute;
}

static void place_grid(const trp_draw_state *real, const trp_gpu_buffer *buffer, float size_px)
{
    const float *bounds = real->frame.bounds, scale = size_px / VIEW_SIDE / (2 * bounds[3]);
    trp_mat34 placements[TRP_TRIAL_CHARACTERS];
    for (uint32_t i = 0; i < TRP_TRIAL_CHARACTERS; i++) {
        const uint32_t row = i / GRID_SIDE, column = i % GRID_SIDE;
        const float x = ((float)column + 0.5F) / GRID_SIDE - 0.5F, y = ((float)row + 0.5F) / GRID_SIDE - 0.5F;
        placements[i] = (trp_mat34){{{scale, 0, 0, x - scale * bounds[0]},
                                     {0, scale, 0, y - scale * bounds[1]},
                                     {0, 0, scale, -scale * bounds[2]}}};
    }
    trp_gpu_buffer_write(real->crowd->gpu, buffer, 0, sizeof placements, placements);
}

static uint32_t count_active(const trp_crowd *crowd)
{
    const trp_records records = trp_animator_records(crowd->animator);
    uint32_t count = 0;
    for (size_t i = 0; i < TRP_TRIAL_CHARACTERS; i++) {
        const trp_layer_record *first = (const void *)&records.bytes[i * records.layer_count * records.layer_bytes];
        count += !(first->flags & TRP_LAYER_INACTIVE);
    }
    return count;
}

static trp_status prepare_run(trp_crowd *crowd, const trp_gpu_buffer *placements, trp_raster raster,
                              trp_draw_flags flags, trp_draw_state *draw)
{
    const trp_camera camera = trp_camera_orthographic((trp_vec3){0, 0, 3}, (trp_vec3){0, 0, 0}, 1, 1, 1, 5);
    *draw = (trp_draw_state){.crowd = crowd,
                             .desc = {.flags = flags | TRP_DRAW_DEPTH_ONLY | TRP_DRAW_NO_SKIPPING,
                                      .camera = &camera,
                                      .raster = raster,
                                      .placement_buffer = placements->name},
                             .target = {{0, 0, VIEW_SIDE, VIEW_SIDE}, .depth_range = {0, 1}},
                             .is_trial = true};
    const trp_status status = trp_draw_state_prepare(draw, NULL);
    draw->desc.camera = NULL;
    return status;
}

static void write_timestamp(trp_crowd *crowd, uint32_t run, uint32_t end)
{
    crowd->gpu->backend->write_timestamp(crowd->gpu, &crowd->trial.timestamps[run][end], false);
}

static trp_status time_run(trp_crowd *crowd, const trp_gpu_buffer *placements, uint32_t run)
{
    trp_draw_state draw;
    TRP_TRY(prepare_run(crowd, placements, run % 2 ? TRP_RASTER_COMPUTE : TRP_RASTER_HARDWARE, 0, &draw));
    write_timestamp(crowd, run, 0);
    trp_draw_state_run(&draw);
    write_timestamp(crowd, run, 1);
    return TRP_OK;
}

/* The raster pass alone, where triangles are all that it has to do. */
static trp_status time_triangles(trp_crowd *crowd, const trp_gpu_buffer *placements)
{
    trp_draw_state draw;
    TRP_TRY(prepare_run(crowd, placements, TRP_RASTER_COMPUTE, TRP_DRAW_FULL_DETAIL, &draw));
    trp_draw_state_run(&draw);
    draw.route = TRP_ROUTE_AT_END;
    write_timestamp(crowd, TRIANGLES_RUN, 0);
    trp_draw_view(&draw, 0, 0);
    write_timestamp(crowd, TRIANGLES_RUN, 1);
    const uint32_t drawn = TRP_MIN(count_active(crowd), draw.frame.batch_size);
    crowd->trial.triangles = (double)drawn * crowd->model->level_triangles[0];
    return TRP_OK;
}

static trp_status run_trial(const trp_draw_state *real, trp_gpu_buffer *placements)
{
    trp_crowd *crowd = real->crowd;
    TRP_TRY(trp_gpu_buffer_create(crowd->gpu, TRP_TRIAL_CHARACTERS * sizeof(trp_mat34), NULL, placements, NULL));
    for (uint32_t size = 0; size < TRP_TRIAL_SIZES; size++) {
        place_grid(real, placements, SIZES_PX[size]);
        for (uint32_t run = run_number(size, false, 0); run <= run_number(size, true, 1); run++)
            TRP_TRY(time_run(crowd, placements, run));
    }
    place_grid(real, placements, TINY_PX);
    return time_triangles(crowd, placements);
}

static bool is_wanted(const trp_draw_state *draw)
{
    const trp_crowd *crowd = draw->crowd;
    const bool chooses = draw->desc.raster == TRP_RASTER_AUTO && draw->desc.compute_below_px == 0;
    return crowd->trial.stage == TRP_TRIAL_DUE && crowd->gpu->limits.has_timestamps &&
           !crowd->gpu->limits.is_software && draw->character_count >= TRP_TRIAL_CHARACTERS &&
           (chooses || draw->frame.slice_count > 1) && draw->frame.views[0].compute_below_px > 0 &&
           draw->frame.bounds[3] > 0 && 2 * count_active(crowd) >= TRP_TRIAL_CHARACTERS;
}

bool trp_trial_start(const trp_draw_state *draw)
{
    if (!is_wanted(draw))
        return false;
    trp_crowd *crowd = draw->crowd;
    trp_gpu_buffer placements = {0};
    const trp_status status = run_trial(draw, &placements);
    trp_gpu_buffer_destroy(crowd->gpu, &placements);
    crowd->trial.stage = trp_crowd_take_failure(crowd, status, NULL) == TRP_OK ? TRP_TRIAL_RUNNING : TRP_TRIAL_OVER;
    trp_trial_collect(crowd);
    return true;
}

static trp_status read_times(const trp_crowd *crowd, double *nanoseconds)
{
    for (uint32_t run = 0; run < TRP_TRIAL_RUNS; run++) {
        uint64_t ends[2] = {0};
        for (uint32_t i = 0; i < 2; i++)
            TRP_TRY(crowd->gpu->backend->read_timestamp(crowd->gpu, crowd->trial.timestamps[run][i], &ends[i], NULL));
        nanoseconds[run] = (double)(ends[1] - ends[0]);
    }
    return TRP_OK;
}

/* The first may have found the card idle, or a shader not quite built. */
static double quicker_run(const double *nanoseconds, uint32_t size, bool in_compute)
{
    return fmin(nanoseconds[run_number(size, in_compute, 0)], nanoseconds[run_number(size, in_compute, 1)]);
}

void trp_trial_collect(trp_crowd *crowd)
{
    trp_raster_trial *trial = &crowd->trial;
    const trp_gpu_backend *backend = crowd->gpu->backend;
    if (trial->stage != TRP_TRIAL_RUNNING ||
        (backend->has_reached && !backend->has_reached(crowd->gpu, trial->timestamps[TRIANGLES_RUN][1])))
        return;
    double nanoseconds[TRP_TRIAL_RUNS];
    const trp_status status = read_times(crowd, nanoseconds);
    trial->stage = TRP_TRIAL_OVER;
    trp_trial_destroy(crowd);
    if (status != TRP_OK || nanoseconds[TRIANGLES_RUN] == 0)
        return;
    for (uint32_t size = 0; size < TRP_TRIAL_SIZES; size++) {
        if (quicker_run(nanoseconds, size, true) < CLEAR_WIN * quicker_run(nanoseconds, size, false))
            trial->compute_below_px = SIZES_PX[size];
    }
    const double affordable = fmin(trial->triangles * DISPATCH_NS / nanoseconds[TRIANGLES_RUN], UINT32_MAX);
    trial->triangles_per_dispatch = TRP_MAX(trial->triangles_per_dispatch, (uint32_t)affordable);
}

void trp_trial_destroy(trp_crowd *crowd)
{
    for (uint32_t i = 0; i < 2 * TRP_TRIAL_RUNS; i++) {
        uint32_t *timestamp = &crowd->trial.timestamps[i / 2][i % 2];
        if (*timestamp != 0)
            crowd->gpu->backend->destroy(crowd->gpu, TRP_GPU_TIMESTAMP, *timestamp);
        *timestamp = 0;
    }
}
