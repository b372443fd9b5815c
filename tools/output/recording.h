/* Draws frames without a display, and saves them as a PNG or an animated GIF. */
#ifndef OUTPUT_RECORDING_H
#define OUTPUT_RECORDING_H

#include "headless/headless.h"

enum {
    GIF_FRAMES_PER_SECOND = 25,
    LONGEST_PICTURE_SIDE = 16384
};

typedef struct recorder {
    headless *context;
    uint32_t width, height;
    uint32_t samples_across; /* drawn pixels along each side of a saved one */
    uint32_t frame_count;
    uint8_t *frames;
    double median_frame_ms;
} recorder;

/* Makes a context current. `smooth` draws four samples a pixel. Close it whether or not this succeeds. */
trp_status recorder_open(recorder *camera, graphics_backend backend, uint32_t width, uint32_t height, bool smooth,
                         trp_error *err);
void recorder_close(recorder *camera);

/* Moves a scene on by step_s, which is 0 for the first frame, and draws it into the bound framebuffer. */
typedef trp_status (*draw_frame)(void *scene, double step_s, trp_error *err);

/* Takes as many frames as a GIF of that length has, or one for 0 seconds. The last leads into the first of a loop. */
trp_status recorder_record(recorder *camera, double seconds, draw_frame draw, void *scene, trp_error *err);

bool names_a_gif(const char *path);
bool names_a_png(const char *path);

/* A PNG gets the last frame. */
trp_status recorder_save(const recorder *camera, const char *path, trp_error *err);

#endif
