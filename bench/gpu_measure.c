#include "gpu_measure.h"

#include <math.h>
#include <string.h>

#include "output/timing.h"

enum {
    MOST_FRAMES = 2000,
    TIMED_FRAMES = 15,
    TURNS = 15
};

static const double LONGEST_BASELINE_FRAME_MS = 5000;
static const double LONGEST_WARM_UP_S = 1.5;

const char *const pass_names[PASS_COUNT] = {"upload", "cull", "pose", "hardware", "raster", "shade", "merge"};
const char *const view_names[VIEW_COUNT] = {"corner", "above"};

typedef struct frame_times {
    double whole[MOST_FRAMES], play[MOST_FRAMES], submit[MOST_FRAMES];
    uint32_t count;
} frame_times;

bool take_gpu_setting(arguments *args, gpu_settings *settings)
{
    return take_size(args, "--size", 16384, &settings->width, &settings->height) ||
           take_choice(args, "--backend", BACKEND_NAMES, &settings->backend) ||
           take_choice(args, "--raster", "auto|hardware|compute", &settings->raster) ||
           take_number(args, "--seconds", 0, 60, &settings->seconds_per_row) ||
           take_text(args, "--pictures", &settings->picture_prefix);
}

double pass_ms_of(const trp_crowd_stats *stats, uint32_t pass)
{
    const float passes[PASS_COUNT] = {stats->upload_ms, stats->cull_ms,  stats->pose_ms, stats->hardware_ms,
                                      stats->raster_ms, stats->shade_ms, stats->merge_ms};
    return passes[pass];
}

trp_draw_desc describe_draw(const gpu_scene *scene, const gpu_settings *settings, const gpu_row *row,
                            trp_camera *camera)
{
    *camera = gpu_scene_camera(scene, row->view, (float)settings->width / (float)settings->height);
    return (trp_draw_desc){sizeof(trp_draw_desc),
                           .flags = scene->gbuffer ? TRP_DRAW_SURFACES : 0,
                           .previous_cameras = scene->gbuffer ? camera : NULL,
                           .camera = camera,
                           .lighting = &scene->lights.lighting,
                           .raster = settings->raster};
}

void clear_frame(void)
{
    graphics->clear((const float[]){0.13F, 0.15F, 0.19F, 0}, &(const float){1});
}

double warm_up_seconds(const gpu_settings *settings, double first_frame_ms)
{
    const double after_idling = fmin(first_frame_ms * 1e-3, LONGEST_WARM_UP_S);
    return settings->seconds_per_row > 0 ? fmax(settings->seconds_per_row / 4, after_idling) : 0;
}

static trp_status time_frame(gpu_scene *scene, const trp_draw_desc *draw, frame_times *times, trp_error *err)
{
    choose_changes(scene);
    const double start = seconds_now();
    trp_status status = step_gpu_scene(scene, err);
    const double played = seconds_now();
    if (scene->gbuffer)
        gbuffer_clear(scene->gbuffer);
    else
        clear_frame();
    graphics->flush(); /* as OpenGL's driver would soon do unasked */
    if (status == TRP_OK)
        status = graphics_draw_crowd(scene->crowd, draw, err);
    if (status == TRP_OK && scene->gbuffer)
        gbuffer_fill(scene->gbuffer, scene->gl, scene->crowd, 1);
    const double submitted = seconds_now();
    if (status == TRP_OK)
        status = graphics->finish(err);
    times->whole[times->count] = (seconds_now() - start) * 1e3;
    times->play[times->count] = (played - start) * 1e3;
    times->submit[times->count++] = (submitted - played) * 1e3;
    return status;
}

/* At least one frame. */
static trp_status time_frames(gpu_scene *scene, const trp_draw_desc *draw, double seconds, frame_times *times,
                              trp_error *err)
{
    const double end = seconds_now() + seconds;
    trp_status status;
    times->count = 0;
    do
        status = time_frame(scene, draw, times, err);
    while (status == TRP_OK && times->count < MOST_FRAMES && seconds_now() < end);
    return status;
}

/* In frames of their own, since timing the passes slows them. */
static trp_status time_passes(gpu_scene *scene, trp_draw_desc draw, frame_times *times, gpu_row *row, trp_error *err)
{
    double samples[PASS_COUNT][TIMED_FRAMES];
    const uint32_t count = row->frames < TIMED_FRAMES ? row->frames : TIMED_FRAMES;
    draw.flags |= TRP_DRAW_TIMED;
    row->stats.struct_size = sizeof row->stats;
    for (times->count = 0; times->count < count;) {
        trp_status status = time_frame(scene, &draw, times, err);
        if (status == TRP_OK)
            status = trp_crowd_get_stats(scene->crowd, &row->stats, err);
        if (status != TRP_OK)
            return status;
        for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
            samples[pass][times->count - 1] = pass_ms_of(&row->stats, pass);
    }
    for (uint32_t pass = 0; pass < PASS_COUNT; pass++)
        row->pass_ms[pass] = median(samples[pass], count);
    return TRP_OK;
}

static trp_status warm_up(gpu_scene *scene, const gpu_settings *settings, const trp_draw_desc *draw, frame_times *times,
                          trp_error *err)
{
    const trp_status status = time_frames(scene, draw, 0, times, err);
    return status == TRP_OK ? time_frames(scene, draw, warm_up_seconds(settings, times->whole[0]), times, err) : status;
}

trp_status measure_crowd(gpu_scene *scene, const gpu_settings *settings, gpu_row *row, trp_error *err)
{
    frame_times times;
    trp_camera camera;
    const trp_draw_desc draw = describe_draw(scene, settings, row, &camera);
    trp_status status = warm_up(scene, settings, &draw, &times, err);
    if (status == TRP_OK)
        status = time_frames(scene, &draw, settings->seconds_per_row, &times, err);
    if (status != TRP_OK)
        return status;
    row->frames = times.count;
    row->frame_ms = median(times.whole, times.count);
    row->frame_99th_ms = percentile(times.whole, times.count, 99);
    row->play_ms = median(times.play, times.count);
    row->submit_ms = median(times.submit, times.count);
    row->gpu_bytes = trp_gpu_memory_bytes(scene->gl);
    return time_passes(scene, draw, &times, row, err);
}

/* With forward frames, since the load on a shared machine changes from one second to the next. */
static trp_status take_turns(gpu_scene *scene, const gpu_settings *settings, frame_times *times, gpu_row *row,
                             trp_error *err)
{
    gbuffer *const targets[2] = {NULL, scene->gbuffer};
    const uint32_t turns = settings->seconds_per_row > 0 ? TURNS : 1;
    double frame_ms[2][TURNS], ratios[TURNS];
    for (uint32_t turn = 0; turn < turns; turn++) {
        for (uint32_t kind = 0; kind < 2; kind++) {
            trp_camera camera;
            scene->gbuffer = targets[kind];
            const trp_draw_desc draw = describe_draw(scene, settings, row, &camera);
            const double seconds = settings->seconds_per_row / turns;
            /* A turn's first frames are not counted, since they pay for the change of kind. */
            trp_status status = time_frames(scene, &draw, seconds / 2, times, err);
            if (status == TRP_OK)
                status = time_frames(scene, &draw, seconds, times, err);
            scene->gbuffer = targets[1];
            if (status != TRP_OK)
                return status;
            frame_ms[kind][turn] = median(times->whole, times->count);
        }
        ratios[turn] = frame_ms[1][turn] / frame_ms[0][turn];
    }
    row->gbuffer_ms = median(frame_ms[1], turns);
    row->gbuffer_ratio = median(ratios, turns);
    return TRP_OK;
}

trp_status measure_gbuffer(gpu_scene *scene, const gpu_settings *settings, gpu_row *row, trp_error *err)
{
    frame_times times;
    trp_camera camera;
    gpu_row deferred = {.frames = row->frames};
    trp_status status = gbuffer_create(GBUFFER_USUAL, settings->width, settings->height, &scene->gbuffer, err);
    const trp_draw_desc draw = describe_draw(scene, settings, row, &camera);
    if (status == TRP_OK)
        status = warm_up(scene, settings, &draw, &times, err);
    if (status == TRP_OK)
        status = take_turns(scene, settings, &times, row, err);
    if (status == TRP_OK)
        status = time_passes(scene, draw, &times, &deferred, err);
    gbuffer_destroy(scene->gbuffer);
    scene->gbuffer = NULL;
    memcpy(row->gbuffer_pass_ms, deferred.pass_ms, sizeof deferred.pass_ms);
    return status;
}

trp_status draw_baseline(gpu_scene *scene, const bone_texture *method, const trp_draw_desc *draw, bool culled,
                         trp_error *err)
{
    trp_visible_lists lists = {.struct_size = sizeof lists};
    const trp_status status = culled ? trp_crowd_cull(scene->crowd, draw, &lists, err) : TRP_OK;
    if (status == TRP_OK)
        bone_texture_draw(method, draw->camera, draw->lighting, (float)fmod(seconds_now(), 100),
                          culled ? &lists : NULL);
    return status;
}

static trp_status time_baseline(gpu_scene *scene, const bone_texture *method, const trp_draw_desc *draw, bool culled,
                                double seconds, double *frame_ms, trp_error *err)
{
    double times[MOST_FRAMES];
    uint32_t count = 0;
    const double end = seconds_now() + seconds;
    trp_status status;
    do {
        const double start = seconds_now();
        clear_frame();
        graphics->flush();
        status = draw_baseline(scene, method, draw, culled, err);
        glFinish();
        times[count++] = (seconds_now() - start) * 1e3;
    } while (status == TRP_OK && count < MOST_FRAMES && seconds_now() < end);
    *frame_ms = median(times, count);
    return status;
}

trp_status measure_baseline(gpu_scene *scene, const bone_texture *method, const gpu_settings *settings, gpu_row *row,
                            trp_error *err)
{
    trp_camera camera;
    const trp_draw_desc draw = describe_draw(scene, settings, row, &camera);
    double *culled_ms = &row->baseline_culled_ms;
    trp_status status = time_baseline(scene, method, &draw, true, 0, culled_ms, err);
    if (status == TRP_OK)
        status = time_baseline(scene, method, &draw, true, warm_up_seconds(settings, *culled_ms), culled_ms, err);
    if (status == TRP_OK)
        status = time_baseline(scene, method, &draw, true, settings->seconds_per_row / 2, culled_ms, err);

    double full_triangles = 0;
    for (uint32_t i = 0; trp_asset_mesh(scene->asset, i); i++)
        full_triangles += (double)trp_asset_mesh(scene->asset, i)->index_count / 3 * scene->count;
    const double expected_ms = row->baseline_culled_ms * full_triangles / fmax((double)row->stats.triangles, 1);
    if (status == TRP_OK && expected_ms < LONGEST_BASELINE_FRAME_MS)
        status = time_baseline(scene, method, &draw, false, settings->seconds_per_row / 2, &row->baseline_full_ms, err);
    return status;
}
