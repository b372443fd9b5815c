/* The asset's graph as it runs on the chosen instance. */
#ifndef VIEWER_CONTROLS_GRAPH_PLAYBACK_H
#define VIEWER_CONTROLS_GRAPH_PLAYBACK_H

#include "viewer/model.h"

/* Reads its states and its parameters. */
void graph_observe(viewer_model *model, const character_group *group);

/* `index` counts the project's parameters. */
trp_status graph_set_parameter(viewer_model *model, const character_group *group, uint32_t index, float value,
                               trp_error *err);

/* Gives the characters of a new group the values that were set on the old. */
trp_status graph_copy_parameters(const viewer_model *model, const character_group *to, const character_group *from,
                                 trp_error *err);

#endif
