/* A draw's lights and shadow map. */
#ifndef TRP_CROWD_LIGHTING_H
#define TRP_CROWD_LIGHTING_H

#include "crowd/crowd_state.h"

trp_status trp_crowd_set_lighting(const trp_crowd *crowd, const trp_draw_desc *desc, const trp_gpu_target *target,
                                  struct trp_frame_layout *frame, trp_error *err);

#endif
