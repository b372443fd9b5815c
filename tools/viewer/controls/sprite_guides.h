/* Finds what the panel draws over a sprite: its frame, its place in the window and its atlas. */
#ifndef VIEWER_CONTROLS_SPRITE_GUIDES_H
#define VIEWER_CONTROLS_SPRITE_GUIDES_H

#include "viewer/model.h"

/* Needs the OpenGL context, whose end frees the atlas. */
void sprite_guides_observe(viewer_model *model, const sprite_stage *set, float pixels_per_point);

#endif
