/* The part of a scene that leaves a file's characters to its own state machines. */
#ifndef TOOL_GRAPH_SCENE_H
#define TOOL_GRAPH_SCENE_H

#include "stage/character_group.h"

/* Measures the first states, over their whole clips if `moving`, and puts each character at its own phase. Raises
 * *loop_s to the longest of those clips. */
trp_status start_graph(character_group *group, bool moving, double *loop_s, trp_error *err);

/* Takes every layer from its machine. */
trp_status stop_graph(const character_group *group, trp_error *err);

#endif
