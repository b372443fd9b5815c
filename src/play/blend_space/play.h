/* A blend space playing in an open layer, whose request holds the space, its point and its speed. */
#ifndef TRP_PLAY_BLEND_SPACE_PLAY_H
#define TRP_PLAY_BLEND_SPACE_PLAY_H

#include "play/request.h"

/* Adds the space's first slots, to come in by the fade that the layer has just been given. */
void trp_space_start(const trp_layer *layer, trp_lead_in lead_in);

/* Sends the weights towards the request's point, with as many clips as there are slots for. */
void trp_space_steer(const trp_layer *layer);

/* Moves the point of a space that is playing or waiting to. */
void trp_space_move_point(const trp_layer *layer, float x, float y);

/* Gives the current slots the request's speed. */
void trp_space_set_rates(const trp_layer *layer);

#endif
