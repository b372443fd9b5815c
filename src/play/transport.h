/* The clock of what a layer plays: its speed, pausing and seeking. */
#ifndef TRP_PLAY_TRANSPORT_H
#define TRP_PLAY_TRANSPORT_H

#include "play/layer.h"

void trp_layer_set_speed(const trp_layer *layer, float speed);

#endif
