/* The previous frame's poses, for draws with motion. Each function is a step of one, in this order. */
#ifndef TRP_CROWD_SURFACES_HISTORY_H
#define TRP_CROWD_SURFACES_HISTORY_H

#include "crowd/draw_state.h"

/* Once the batches are sized: sizes the buffers and builds the programs. */
trp_status trp_history_prepare(trp_draw_state *draw, trp_error *err);

/* The page has `count` characters from `first` on. With SURFACES_FIND_WINNERS it poses those of the batch who won a
 * pixel, and clears their marks. Without, it poses them all, and must come straight after the pose pass. */
void trp_history_pose(const trp_draw_state *draw, uint32_t first, uint32_t count, uint32_t batch);

#endif
