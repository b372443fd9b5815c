/* The passes that each view of a draw has for itself.
 * These change OpenGL state, and are called between trp_gl_save_state and trp_gl_restore_state. */
#ifndef TRP_GL_CROWD_VIEW_PASSES_H
#define TRP_GL_CROWD_VIEW_PASSES_H

#include "gl/crowd/draw_state.h"

/* Before the first batch, for each batch once it is posed, after a page's last, and after them all. */
void trp_clear_view(const trp_draw_state *draw, uint32_t view);
void trp_draw_view(const trp_draw_state *draw, uint32_t number, uint32_t batch);
void trp_end_view_page(const trp_draw_state *draw, uint32_t view);
void trp_merge_view(const trp_draw_state *draw, uint32_t view);

/* Runs one of the dispatches that the GPU planned for a batch, and lets what follows see its results. */
void trp_dispatch_planned(trp_crowd *crowd, const struct trp_view_layout *view, uint32_t batch, uint32_t plan_word,
                          GLbitfield readers);

#endif
