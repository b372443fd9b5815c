/* A draw's lights and shadow map.
 * These change OpenGL state, and are called between trp_gl_save_state and trp_gl_restore_state. */
#ifndef TRP_GL_CROWD_LIGHTING_H
#define TRP_GL_CROWD_LIGHTING_H

#include "gl/crowd/crowd_state.h"

trp_status trp_crowd_set_lighting(const trp_crowd *crowd, const trp_draw_desc *desc, struct trp_frame_layout *frame,
                                  trp_error *err);

#endif
