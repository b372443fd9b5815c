/* The figures that gait.c makes each gait from. Phases run from 0 to 1, starting at the left heel strike. Lengths are
 * metres and angles degrees. */
#ifndef MANNEQUIN_GAIT_STYLES_H
#define MANNEQUIN_GAIT_STYLES_H

#include "motion_math.h"

enum {
    SWING_KEYS = 4
};

/* A leg seen from the side. The hip angle is the thigh's, forwards from the vertical. */
typedef struct leg_angles {
    float phase;
    float hip_deg;
    float knee_deg;
} leg_angles;

/* A cosine, and the phase of the cycle at which it peaks. */
typedef struct rhythm {
    float size;
    float peak;
} rhythm;

typedef struct footwork {
    float toe_off;    /* the phase at which the foot leaves the ground */
    float strike_z;   /* where the ankle would be at heel strike, were the foot flat */
    curve foot_pitch; /* over the whole cycle */
    leg_angles swing[SWING_KEYS];
    float pelvis_height;
    rhythm bob; /* twice a cycle */
} footwork;

typedef struct gait {
    float seconds;
    float speed;
    footwork legs;
    float track_x;   /* from the centre line to a planted ankle */
    float swing_out; /* how much wider a swinging foot passes */
    float toe_out;   /* yaw of the feet */
    float pelvis_pitch;
    float chest_pitch;
    rhythm surge, chest_nod, rifle_bounce; /* twice a cycle */
    rhythm sway, pelvis_yaw, pelvis_roll, chest_yaw, chest_roll, rifle_swing;
    trp_vec3 rifle_shift; /* from where it is carried when standing */
    float rifle_raise;
} gait;

extern const gait WALK_STYLE, RUN_STYLE;
extern const footwork MARCH_LEGS, CHARGE_LEGS;

#endif
