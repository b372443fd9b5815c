#ifndef TRP_CROWD_SURFACES_KEEP_H
#define TRP_CROWD_SURFACES_KEEP_H

#include "crowd/draw_state.h"

trp_status trp_history_prepare_to_keep(const trp_draw_state *draw, trp_error *err);

/* At the end of a draw with motion: makes this frame the previous one. */
void trp_history_keep(const trp_draw_state *draw);

#endif
