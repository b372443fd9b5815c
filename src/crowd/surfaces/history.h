/* The previous frame's poses, for draws with motion. Each function is a step of one, in this order. */
#ifndef TRP_CROWD_SURFACES_HISTORY_H
#define TRP_CROWD_SURFACES_HISTORY_H

#include "crowd/draw_state.h"

/* Gives each posed character room for its previous pose. */
void trp_history_fit_frame(const trp_crowd *crowd, struct trp_frame_layout *frame);

/* Once the batches are sized: sizes the buffers and builds the programs. */
trp_status trp_history_prepare(const trp_draw_state *draw, trp_error *err);

/* Empties the list of those who won a pixel, and binds it. */
void trp_history_start_batch(const trp_draw_state *draw);
void trp_history_pose_winners(const trp_draw_state *draw, uint32_t first, uint32_t count);

/* Makes this frame the previous one. */
void trp_history_keep(const trp_draw_state *draw);

#endif
