/* Draws the swordsman, his sword, the stair and the dummy. */
#ifndef SWORDSMAN_VIEW_H
#define SWORDSMAN_VIEW_H

#include "common/scene/painter.h"
#include "swordsman.h"

typedef struct view {
    painter brush;
    shape body, cape, box;
    trp_vec3 focus;
} view;

/* Needs an OpenGL 4.3 context. Close it whether or not this succeeds. */
trp_status view_open(view *self, const swordsman *shown, trp_error *err);
void view_close(const view *self);

/* Into the framebuffer and the viewport that are bound. */
void view_draw(view *self, const swordsman *shown, float step_s);

#endif
