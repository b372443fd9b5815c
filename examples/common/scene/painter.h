/* Draws a character from the palette that the CPU made, and the shapes around it, under one sun. */
#ifndef EXAMPLES_PAINTER_H
#define EXAMPLES_PAINTER_H

#include <troupe/pose.h>

#include "shapes.h"

/* As the shaders have them. */
typedef enum surface {
    BODY, /* the character's texture */
    GROUND,
    GLOW,
    PAINT /* its tint, lit */
} surface;

static const trp_vec3 SKY = {0.72F, 0.82F, 0.91F};

typedef struct painter {
    GLuint program, palette, texture, shadow_map, shadow_framebuffer;
    shape diamond;
    GLint framebuffer, viewport[4]; /* the caller's, during a frame */
} painter;

/* Needs an OpenGL 4.3 context. Close it whether or not this succeeds. */
trp_status painter_open(painter *self, const trp_asset *asset, const trp_mesh *textured, trp_error *err);
void painter_close(const painter *self);

/* A frame is these two in turn. After the first, draw what casts a shadow near `focus`; after the second, draw it all,
 * into the framebuffer and the viewport that were bound. */
void painter_begin_shadow(painter *self, const trp_asset *asset, trp_pose *pose, trp_vec3 focus);
void painter_begin_picture(const painter *self, trp_vec3 eye, trp_vec3 focus);

/* From here on, y runs from -1 to 1 up the screen. Gives how far x runs either way. */
float painter_begin_overlay(const painter *self);

void paint(const shape *what, const trp_mat34 *placement, surface look, trp_vec3 tint, bool skinned);

/* A shape that runs from -1 to 1, stretched to its radii. center is within the frame. */
void paint_stretched(const shape *what, trp_mat34 frame, trp_vec3 center, trp_vec3 radii, surface look, trp_vec3 tint);

#endif
