/* Reading back what a layer plays. */
#ifndef TRP_PLAY_LAYER_LAYER_STATUS_H
#define TRP_PLAY_LAYER_LAYER_STATUS_H

#include <troupe/animator.h>

#include "asset/clip/clip.h"

/* Unless the layer plays nothing, *phase is its exact place in the clip. */
trp_layer_status trp_describe_layer(const trp_animator *animator, uint32_t layer_index, trp_phase *phase);

#endif
