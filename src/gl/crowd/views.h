/* The views of one draw. */
#ifndef TRP_GL_CROWD_VIEWS_H
#define TRP_GL_CROWD_VIEWS_H

#include "gl/crowd/crowd_state.h"

/* Checks views or cascades, and their cameras. */
trp_status trp_check_views(const trp_view *views, uint32_t count, trp_error *err);

/* Checks a draw's options and views, and fills in the frame's. `whole` is the host's viewport, for a draw with none. */
trp_status trp_crowd_set_views(const trp_crowd *crowd, const trp_draw_desc *desc, const GLint whole[4],
                               struct trp_frame_layout *frame, trp_error *err);

/* Whether the host has turned the picture upside down with glClipControl. */
bool trp_gl_origin_is_upper_left(const trp_gl *gl);

#endif
