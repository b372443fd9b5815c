/* Hands the swordsman to a ragdoll, and takes him back where it comes to lie. */
#ifndef SWORDSMAN_KNOCKDOWN_H
#define SWORDSMAN_KNOCKDOWN_H

#include "physics.h"

typedef struct knockdown {
    swordsman *player;
    physics *world;
    trp_pose *limp;     /* the ragdoll's pose, */
    uint32_t limp_clip; /* which his second layer plays */
    uint32_t joints[LIMB_COUNT];
    float down_s;
} knockdown;

/* Close it whether or not this succeeds, and after the swordsman. */
trp_status knockdown_open(knockdown *self, swordsman *player, trp_error *err);
void knockdown_close(const knockdown *self);

/* In place of swordsman_step. */
trp_status knockdown_step(knockdown *self, commands input, float step_s, trp_error *err);

#endif
