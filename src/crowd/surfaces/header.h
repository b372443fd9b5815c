/* The matrices between the world and a view's pixels. */
#ifndef TRP_CROWD_SURFACES_HEADER_H
#define TRP_CROWD_SURFACES_HEADER_H

#include "crowd/surfaces/surfaces_state.h"

/* To a place in the view's rectangle, along the target's own axes, and a reversed depth. Column-major. */
void trp_world_to_pixel(const struct trp_view_layout *view, const trp_gpu_target *target, float matrix[16]);

trp_surface_header trp_surface_header_of(const struct trp_view_layout *view,
                                         const struct trp_surface_view_layout *surfaces);

#endif
