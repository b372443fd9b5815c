/* The one character of a crowd that the user has chosen: where it stands, and where it is on the screen. */
#ifndef VIEWER_CONTROLS_INSTANCE_H
#define VIEWER_CONTROLS_INSTANCE_H

#include "viewer/model.h"

/* Reads its placement, and finds its joints, its ring and the lights on the screen. */
trp_status instance_observe(viewer_model *model, const stage *set, trp_error *err);

trp_status instance_move(const viewer_model *model, const stage *set, trp_error *err);

bool instance_is_active(const character_group *group, uint32_t character);

/* Chooses the nearest active character under a point of the window, if there is one. */
void instance_pick(viewer_model *model, const stage *set, float x, float y);

/* Stands every character of one stage as its twin on the other does. Their groups and counts are the same. */
trp_status copy_instances(stage *to, const stage *from, trp_error *err);

#endif
