/* Takes transparent, smooth-edged pictures of one character, with a camera that has no perspective. */
#ifndef STAGE_SPRITE_CAPTURE_H
#define STAGE_SPRITE_CAPTURE_H

#include "character_group.h"

typedef struct sprite_capture {
    uint32_t width, height;
    uint32_t pivot_x, pivot_y; /* where the character's origin shows */
    float pixels_per_m, tilt, depth_m;
    uint32_t samples_across;
    uint8_t *samples;
    uint32_t framebuffer, renderbuffers[2];
    int32_t host_framebuffers[2], host_viewport[4];
} sprite_capture;

/* Sizes the pictures to hold `reach` from every side, and binds a framebuffer until the capture is closed.
 * Close it whether or not this succeeds. */
trp_status sprite_capture_open(sprite_capture *self, box reach, float pixels_per_m, float tilt, trp_error *err);
void sprite_capture_close(sprite_capture *self);

/* Writes width * height pixels of RGBA with straight alpha, top row first. At a turn of 0 the character faces the
 * viewer, and at a quarter turn the viewer's right. */
trp_status sprite_capture_take(const sprite_capture *self, trp_crowd *crowd, float turn, uint8_t *pixels,
                               trp_error *err);

#endif
