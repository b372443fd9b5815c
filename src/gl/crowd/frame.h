/* The uniforms of one draw.
 * These change OpenGL state, and are called between trp_gl_save_state and trp_gl_restore_state. */
#ifndef TRP_GL_CROWD_FRAME_H
#define TRP_GL_CROWD_FRAME_H

#include "gl/crowd/crowd_state.h"

/* The uniforms that need no view, then those that do, and sending them with the shared buffers. */
void trp_crowd_start_frame(const trp_crowd *crowd, struct trp_frame_layout *frame);
trp_status trp_crowd_set_view(const trp_crowd *crowd, const trp_draw_desc *desc, const GLint viewport[4],
                              struct trp_frame_layout *frame, trp_error *err);
void trp_crowd_bind_frame(const trp_crowd *crowd, const struct trp_frame_layout *frame);

#endif
