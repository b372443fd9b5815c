/* The views of one draw. */
#ifndef TRP_CROWD_VIEWS_H
#define TRP_CROWD_VIEWS_H

#include "crowd/crowd_state.h"

/* Checks views or cascades, and their cameras. */
trp_status trp_check_views(const trp_view *views, uint32_t count, trp_error *err);

/* Checks a draw's options and views, and fills in the frame's. */
trp_status trp_crowd_set_views(const trp_crowd *crowd, const trp_draw_desc *desc, const trp_gpu_target *target,
                               struct trp_frame_layout *frame, trp_error *err);

/* Given a view's rectangle, fills in what follows from a camera that has been checked. */
void trp_view_set_camera(struct trp_view_layout *view, const trp_camera *given, const float jitter_px[2],
                         const trp_gpu *gpu, const trp_gpu_target *target);

#endif
