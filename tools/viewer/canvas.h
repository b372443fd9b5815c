/* The picture that the scene is drawn into, which is then copied to its part of the window. */
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include <stdint.h>

/* Zero is an empty one. */
typedef struct canvas {
    uint32_t framebuffer, color, depth;
    int32_t width, height;
} canvas;

/* Gives it this size in pixels, binds it and fills the viewport with it. */
void canvas_bind(canvas *picture, int32_t width, int32_t height);

/* Binds the window and copies the picture to these pixels, from its bottom left. At half size, each averages four. */
void canvas_show(const canvas *picture, int32_t x, int32_t y, int32_t width, int32_t height);

void canvas_destroy(canvas *picture);

#endif
