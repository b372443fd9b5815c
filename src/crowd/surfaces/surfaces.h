/* Draws that leave a surface in each pixel, for the host's own shader. */
#ifndef TRP_CROWD_SURFACES_SURFACES_H
#define TRP_CROWD_SURFACES_SURFACES_H

#include "crowd/draw_state.h"

/* Given the draw's views: checks its options, and empties the buffer or finds the owner's. */
trp_status trp_surfaces_start(trp_draw_state *draw, const trp_gpu_target *target, trp_error *err);

/* Given a frame that can pose, and before its batches are sized: uploads the values, and makes room for motion. */
trp_status trp_surfaces_prepare(trp_draw_state *draw, trp_error *err);

/* Draws a posed batch in every view. The page starts at character `first`. */
void trp_surfaces_draw_batch(const trp_draw_state *draw, uint32_t first, uint32_t batch);

#endif
