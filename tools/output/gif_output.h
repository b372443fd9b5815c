/* Writes an animated GIF that loops. */
#ifndef OUTPUT_GIF_OUTPUT_H
#define OUTPUT_GIF_OUTPUT_H

#include <troupe/base.h>

typedef struct gif_frames {
    uint32_t width, height, count;
    uint32_t delay_cs;
    const uint8_t *pixels; /* RGBA frames, one after another, each top row first */
} gif_frames;

/* All frames share one palette, so nothing flickers, and each stores only what changed. Written like write_file. */
trp_status write_gif(const char *path, const gif_frames *frames, trp_error *err);

#endif
