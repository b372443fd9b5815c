/* The GPU's side of troupe/movement.h: a pass that turns the animator's placements and courses into the crowd's
 * matrices. */
#ifndef TRP_CROWD_MOVEMENT_H
#define TRP_CROWD_MOVEMENT_H

#include "crowd/crowd_state.h"

/* Uploads the crowd's own matrices, and what has changed of the animator's placements and courses. */
trp_status trp_crowd_upload_placements(trp_crowd *crowd, trp_error *err);

/* Runs the pass, if the animator places anyone. The frame must be bound, and the work buffer is to be bound after. */
void trp_crowd_move(trp_crowd *crowd);

#endif
