/* Turns the few controls that an animator would move into a pose of every joint. */
#ifndef MANNEQUIN_RIG_H
#define MANNEQUIN_RIG_H

#include "skeleton.h"

typedef struct foot_control {
    trp_vec3 ankle;
    float yaw_deg;      /* the knee points the same way */
    float pitch_deg;    /* positive lifts the heel */
    float toe_bend_deg; /* upwards, against the foot */
} foot_control;

/* In model space, unless said otherwise. */
typedef struct controls {
    trp_transform pelvis;
    trp_quat chest;
    trp_quat head;
    trp_quat neck_crane; /* on top of the neck's share of the head's turn */
    foot_control feet[SIDE_COUNT];
    trp_transform rifle;     /* in the chest's frame; the right hand follows it */
    trp_transform left_hand; /* the handle that it holds, in the rifle's frame */
    trp_transform magazine;  /* in the rifle's frame */
    float elbow_lift;        /* 0 tucks the elbows in, 1 raises them to aim */
} controls;

/* Standing straight, with the rifle across the chest and the left hand on its fore-grip. */
controls rig_ready(void);

pose rig_solve(const controls *wanted);

/* How far a limb of two bones bends from straight, in radians, when its ends are `reach` apart. */
float limb_bend(float upper_length, float lower_length, float reach);

#endif
