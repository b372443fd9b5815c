/* Starting and stopping what an open layer plays. */
#ifndef TRP_PLAY_START_H
#define TRP_PLAY_START_H

#include "play/request.h"

/* Starts the request now, or leaves it waiting for a slot. */
void trp_layer_start(const trp_layer *layer, const trp_request *request);
void trp_layer_start_waiting(const trp_layer *layer);

/* Leaves what the layer plays as the request would, and starts nothing. */
void trp_layer_start_nothing(const trp_layer *layer, const trp_request *request);

/* A fade_s of 0 is at once. */
void trp_layer_stop(const trp_layer *layer, float fade_s);

#endif
