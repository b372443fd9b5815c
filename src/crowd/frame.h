/* The uniforms of one draw. */
#ifndef TRP_CROWD_FRAME_H
#define TRP_CROWD_FRAME_H

#include "crowd/crowd_state.h"

/* Each view has a copy. */
#define TRP_FRAME_STRIDE TRP_ROUND_UP(sizeof(struct trp_frame_layout), TRP_GPU_BLOCK_GRAIN)

/* The first copy is for posing with no view, which must not disturb a draw that the host has yet to record. It goes by
 * the number VIEW_LIMIT. */
#define TRP_FRAME_BYTES(view_count) ((1 + (uint64_t)(view_count)) * TRP_FRAME_STRIDE)

/* The uniforms that need no view. */
void trp_crowd_start_frame(const trp_crowd *crowd, struct trp_frame_layout *frame);

/* Gives each posed character this many more cells of scratch, and returns where they start. */
uint32_t trp_frame_add_scratch(struct trp_frame_layout *frame, uint32_t cells);

/* Sends them, and binds the first view's with the shared buffers. */
void trp_crowd_bind_frame(const trp_crowd *crowd, const struct trp_frame_layout *frame);
void trp_crowd_bind_view(const trp_crowd *crowd, uint32_t view);

uint32_t trp_crowd_additive_layers(const trp_crowd *crowd);

/* How many joints and morphs one dispatch poses, where the driver cannot do them all; otherwise 0. */
uint32_t trp_crowd_steps_per_run(const trp_crowd *crowd);

#endif
