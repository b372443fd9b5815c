/* The passes that each view of a draw has for itself. */
#ifndef TRP_CROWD_VIEW_PASSES_H
#define TRP_CROWD_VIEW_PASSES_H

#include "crowd/draw_state.h"

/* Before the first batch, for each batch once it is posed, after a page's last, and after them all. */
void trp_clear_view(const trp_draw_state *draw, uint32_t view);
void trp_draw_view(const trp_draw_state *draw, uint32_t number, uint32_t batch);
void trp_end_view_page(const trp_draw_state *draw, uint32_t view);
void trp_finish_view(const trp_draw_state *draw, uint32_t number);

/* Where one of the dispatches that the GPU planned for a batch is, in the work buffer. */
static inline uint32_t trp_plan_word(const struct trp_view_layout *view, uint32_t batch, uint32_t word)
{
    return view->plans + batch * PLAN_WORDS + word;
}

/* In place of trp_draw_view, for surfaces. The first settles the depths, and marks who won a pixel. */
void trp_settle_view(const trp_draw_state *draw, uint32_t number, uint32_t batch);
void trp_leave_view_surfaces(const trp_draw_state *draw, uint32_t number, uint32_t batch);

#endif
