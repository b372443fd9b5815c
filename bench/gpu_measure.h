/* Times whole frames of the horde, from the first call of one until the GPU has finished it. */
#ifndef BENCH_GPU_MEASURE_H
#define BENCH_GPU_MEASURE_H

#include "arguments.h"
#include "gpu_scene.h"
#include "headless/headless.h"

typedef struct gpu_settings {
    uint32_t width, height;
    double seconds_per_row;
    graphics_backend backend;
    trp_raster raster;
    bool skip_baseline;
    bool compare;
    bool gbuffer;
    const char *picture_prefix; /* may be NULL */
} gpu_settings;

#define USUAL_GPU_SETTINGS ((gpu_settings){.width = 1920, .height = 1080, .seconds_per_row = 1})

/* All but skip_baseline, compare and gbuffer. */
bool take_gpu_setting(arguments *args, gpu_settings *settings);

enum {
    PASS_COUNT = 7
};

extern const char *const pass_names[PASS_COUNT];
extern const char *const view_names[VIEW_COUNT];

double pass_ms_of(const trp_crowd_stats *stats, uint32_t pass);

/* Times are medians in milliseconds, unless their names say otherwise. */
typedef struct gpu_row {
    uint32_t characters;
    gpu_view view;
    uint32_t frames;
    double frame_ms, frame_99th_ms;
    double play_ms, submit_ms; /* on the CPU: the animator's calls, and trp_crowd_draw */
    double pass_ms[PASS_COUNT];
    trp_crowd_stats stats;
    uint64_t gpu_bytes;

    uint32_t skipping_difference; /* pixels that are not the same with TRP_DRAW_NO_SKIPPING */

    double baseline_culled_ms, baseline_full_ms; /* 0 if not run */

    double gbuffer_ms, gbuffer_ratio, gbuffer_pass_ms[PASS_COUNT]; /* likewise */

    /* With `compare`, as shares. */
    double coverage_change;   /* pixels covered, against a hardware draw at full detail */
    double brightness_change; /* their mean luminance, likewise */
    double raster_difference; /* pixels that differ visibly between the two rasterisers */
} gpu_row;

trp_status measure_crowd(gpu_scene *scene, const gpu_settings *settings, gpu_row *row, trp_error *err);

/* The same frames, as surfaces with motion that one draw of the host's turns into a G-buffer. */
trp_status measure_gbuffer(gpu_scene *scene, const gpu_settings *settings, gpu_row *row, trp_error *err);

/* After measure_crowd. Full detail is left out where one frame of it would take many seconds. */
trp_status measure_baseline(gpu_scene *scene, const bone_texture *method, const gpu_settings *settings, gpu_row *row,
                            trp_error *err);

/* Checks skipping, and compares and saves pictures as the settings ask. method may be NULL. */
trp_status check_pictures(const headless *context, gpu_scene *scene, const bone_texture *method,
                          const gpu_settings *settings, gpu_row *row, trp_error *err);

/* A draw of the row's view, which points at *camera. */
trp_draw_desc describe_draw(const gpu_scene *scene, const gpu_settings *settings, const gpu_row *row,
                            trp_camera *camera);

void clear_frame(void);

/* The first frame builds the shaders. Meanwhile a card idles and drops its clocks, which take up to a second to rise.
 */
double warm_up_seconds(const gpu_settings *settings, double first_frame_ms);

/* With Troupe's culling and levels, or with neither. */
trp_status draw_baseline(gpu_scene *scene, const bone_texture *method, const trp_draw_desc *draw, bool culled,
                         trp_error *err);

#endif
