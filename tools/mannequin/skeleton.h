/* The mannequin's joints and rest pose: an A-pose 1.8 m tall, facing +Z, with its left at +X.
 *
 * Every limb runs along its joint's -Y and bends about its X, so a limb whose joints are unrotated
 * in model space hangs straight down, with the palm inwards and the thumb forwards. */
#ifndef MANNEQUIN_SKELETON_H
#define MANNEQUIN_SKELETON_H

#include "base/math3d.h"

/* Parents come before children. */
typedef enum joint {
    JOINT_NONE = -1,
    JOINT_ROOT,
    JOINT_PELVIS,
    JOINT_SPINE_01,
    JOINT_SPINE_02,
    JOINT_SPINE_03,
    JOINT_NECK,
    JOINT_HEAD,
    JOINT_CLAVICLE_L,
    JOINT_UPPERARM_L,
    JOINT_LOWERARM_L,
    JOINT_HAND_L,
    JOINT_THIGH_L,
    JOINT_CALF_L,
    JOINT_FOOT_L,
    JOINT_BALL_L,
    JOINT_CLAVICLE_R,
    JOINT_UPPERARM_R,
    JOINT_LOWERARM_R,
    JOINT_HAND_R,
    JOINT_THIGH_R,
    JOINT_CALF_R,
    JOINT_FOOT_R,
    JOINT_BALL_R,
    JOINT_RIFLE, /* at the pistol grip, with the barrel along +Z */
    JOINT_MAGAZINE,
    JOINT_COUNT
} joint;

typedef enum side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_COUNT
} side;

/* The ends of the flat of the sole, in metres ahead of the ankle. */
#define SOLE_HEEL_Z (-0.06F)
#define SOLE_TOE_Z 0.205F

/* Every joint, relative to its parent. */
typedef struct pose {
    trp_transform local[JOINT_COUNT];
} pose;

const char *joint_name(joint which);
joint joint_parent(joint which);

/* The given side's twin of a left joint. A joint on the centre line is its own twin. */
joint joint_on_side(joint left, side which);

/* A point given for the left side, moved to `which`. */
trp_vec3 point_on_side(trp_vec3 left, side which);

pose rest_pose(void);
trp_transform pose_in_model(const pose *posed, joint which);

/* Where a hand's joint is, seen from the middle of an upright handle that it holds. */
trp_transform hand_on_handle(side which);

/* Moves the rifle to its one place in the right hand. */
void pose_put_rifle_in_hand(pose *posed);

#endif
