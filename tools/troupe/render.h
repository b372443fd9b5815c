#ifndef TOOL_RENDER_H
#define TOOL_RENDER_H

#include "scene.h"

/* Zero is the default. */
typedef struct render_options {
    uint32_t output_count;
    const char *outputs[MOST_OUTPUTS];
    uint32_t width, height;
    double seconds;
    bool no_smoothing;
    graphics_backend backend;
} render_options;

/* Draws a scene without a display, saves it to each output, and prints their paths and the frame's statistics. */
exit_status render_scene(arguments *args, scene_options *what, const render_options *how);

#endif
