/* Sets an animator up from its asset's graph, through the same calls that a game would make. */
#ifndef TRP_PLAY_GRAPH_H
#define TRP_PLAY_GRAPH_H

#include "play/animator.h"

/* Adds the masks, blend spaces and machines to an animator that has none. */
trp_status trp_graph_install(trp_animator *animator, trp_error *err);

/* Gives a character at rest the installed layers, and starts their machines. */
trp_status trp_graph_start(trp_animator *animator, uint32_t character, trp_error *err);

#endif
