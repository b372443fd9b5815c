/* A ragdoll in the Open Dynamics Engine. Any engine will do that has capsules and joints. */
#ifndef SWORDSMAN_PHYSICS_H
#define SWORDSMAN_PHYSICS_H

#include "swordsman.h"

typedef struct physics physics;

/* Exits if memory runs out, as the engine does. */
physics *physics_create(void);
void physics_destroy(physics *self);

/* Makes a body for each limb, given its joint's place and velocity in the world, and shoves the chest backwards. */
void physics_drop(physics *self, const swordsman *player, const trp_transform *places, const trp_velocity *velocities);

/* Gives where those joints are afterwards. */
void physics_step(physics *self, float step_s, trp_transform *places);

#endif
