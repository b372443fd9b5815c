/* What happens by itself. A layer's timer follows from its state alone, so it is never saved, only worked out again. */
#ifndef TRP_PLAY_ADVANCE_H
#define TRP_PLAY_ADVANCE_H

#include "play/animator.h"

/* Sets a layer's timer for the next thing that it has to do, or cancels it. */
void trp_schedule(trp_animator *animator, uint32_t layer_index);

#endif
