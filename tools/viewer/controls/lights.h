/* The lights that the user has, which start as those that the stage hangs. */
#ifndef VIEWER_CONTROLS_LIGHTS_H
#define VIEWER_CONTROLS_LIGHTS_H

#include "viewer/model.h"

void lights_read(viewer_model *model, const stage *set);
void lights_pass(const viewer_model *model, stage *set);

/* A white one, where the camera sees it and near what that looks at. It is then the chosen one. */
void lights_add(viewer_model *model, const orbit *view, trp_light_kind kind);

/* The chosen one, unless that is the sun. */
void lights_remove(viewer_model *model);

#endif
