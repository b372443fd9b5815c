/* Draws the hero from the palette that the CPU made, with the ground, the drone and the rounds that are left. */
#ifndef HERO_VIEW_H
#define HERO_VIEW_H

#include "common/scene/painter.h"
#include "hero.h"

typedef struct view {
    painter brush;
    shape body, rifle, ground;
    trp_vec3 ground_center;
    float camera_turn; /* round the hero, from straight behind */
    float camera_distance;
} view;

/* Needs an OpenGL 4.3 context. Close it whether or not this succeeds. */
trp_status view_open(view *self, const hero *shown, float camera_turn, float camera_distance, trp_error *err);
void view_close(const view *self);

/* Into the framebuffer and the viewport that are bound. */
void view_draw(view *self, const hero *shown);

#endif
