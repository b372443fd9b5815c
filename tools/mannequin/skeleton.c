#include "skeleton.h"

#include "motion_math.h"

typedef struct joint_spec {
    const char *name;
    joint parent;
    trp_vec3 offset;
    float roll_deg;
} joint_spec;

static const joint_spec JOINTS[JOINT_COUNT] = {
    {"root", JOINT_NONE, {0, 0, 0}, 0},
    {"pelvis", JOINT_ROOT, {0, 0.98F, 0}, 0},
    {"spine_01", JOINT_PELVIS, {0, 0.09F, -0.01F}, 0},
    {"spine_02", JOINT_SPINE_01, {0, 0.11F, 0}, 0},
    {"spine_03", JOINT_SPINE_02, {0, 0.12F, 0}, 0},
    {"neck_01", JOINT_SPINE_03, {0, 0.22F, -0.005F}, 0},
    {"head", JOINT_NECK, {0, 0.09F, 0.015F}, 0},
    {"clavicle_l", JOINT_SPINE_03, {0.03F, 0.16F, 0.01F}, 0},
    {"upperarm_l", JOINT_CLAVICLE_L, {0.17F, -0.01F, -0.01F}, 45},
    {"lowerarm_l", JOINT_UPPERARM_L, {0, -0.29F, 0}, 0},
    {"hand_l", JOINT_LOWERARM_L, {0, -0.27F, 0}, 0},
    {"thigh_l", JOINT_PELVIS, {0.095F, -0.04F, 0}, 0},
    {"calf_l", JOINT_THIGH_L, {0, -0.43F, 0}, 0},
    {"foot_l", JOINT_CALF_L, {0, -0.43F, 0}, 0},
    {"ball_l", JOINT_FOOT_L, {0, -0.055F, 0.135F}, 0},
    {"clavicle_r", JOINT_SPINE_03, {-0.03F, 0.16F, 0.01F}, 0},
    {"upperarm_r", JOINT_CLAVICLE_R, {-0.17F, -0.01F, -0.01F}, -45},
    {"lowerarm_r", JOINT_UPPERARM_R, {0, -0.29F, 0}, 0},
    {"hand_r", JOINT_LOWERARM_R, {0, -0.27F, 0}, 0},
    {"thigh_r", JOINT_PELVIS, {-0.095F, -0.04F, 0}, 0},
    {"calf_r", JOINT_THIGH_R, {0, -0.43F, 0}, 0},
    {"foot_r", JOINT_CALF_R, {0, -0.43F, 0}, 0},
    {"ball_r", JOINT_FOOT_R, {0, -0.055F, 0.135F}, 0},
    {"rifle", JOINT_ROOT, {0, 0, 0}, 0}, /* placed by the right hand */
    {"magazine", JOINT_RIFLE, {0, -0.035F, 0.125F}, 0},
};

const char *joint_name(joint which)
{
    return JOINTS[which].name;
}

joint joint_parent(joint which)
{
    return JOINTS[which].parent;
}

joint joint_on_side(joint left, side which)
{
    if (which == SIDE_LEFT || left < JOINT_CLAVICLE_L || left > JOINT_BALL_L)
        return left;
    return (joint)(left + JOINT_CLAVICLE_R - JOINT_CLAVICLE_L);
}

trp_vec3 point_on_side(trp_vec3 left, side which)
{
    return (trp_vec3){which == SIDE_LEFT ? left.x : -left.x, left.y, left.z};
}

pose rest_pose(void)
{
    pose rest;
    for (joint j = JOINT_ROOT; j < JOINT_COUNT; j++)
        rest.local[j] = rigid(JOINTS[j].offset, turn(0, 0, JOINTS[j].roll_deg));
    pose_put_rifle_in_hand(&rest);
    return rest;
}

trp_transform pose_in_model(const pose *posed, joint which)
{
    trp_transform result = posed->local[which];
    for (joint j = joint_parent(which); j != JOINT_NONE; j = joint_parent(j))
        result = rigid_mul(posed->local[j], result);
    return result;
}

/* Sets a joint from model space. Its ancestors must be posed already. */
static void pose_place(pose *posed, joint which, trp_transform in_model)
{
    const trp_transform parent = pose_in_model(posed, joint_parent(which));
    posed->local[which] = rigid_mul(rigid_inverse(parent), in_model);
}

trp_transform hand_on_handle(side which)
{
    return rigid(point_on_side((trp_vec3){0.028F, 0, -0.078F}, which), turn(0, -90, 0));
}

void pose_put_rifle_in_hand(pose *posed)
{
    const trp_transform hand = pose_in_model(posed, JOINT_HAND_R);
    pose_place(posed, JOINT_RIFLE, rigid_mul(hand, rigid_inverse(hand_on_handle(SIDE_RIGHT))));
}
