/* The clock of what a layer plays: its speed, pausing and seeking. */
#ifndef TRP_PLAY_SPEED_AND_SEEK_H
#define TRP_PLAY_SPEED_AND_SEEK_H

#include "play/layer/layer.h"

/* The speed that a paused layer resumes at; 0 if it plays nothing. */
float trp_layer_speed(const trp_animator *animator, uint32_t layer_index);
void trp_layer_set_speed(const trp_layer *layer, float speed);

#endif
