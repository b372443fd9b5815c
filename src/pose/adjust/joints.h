/* Single joints of a pose, for sockets, overrides and IK. */
#ifndef TRP_POSE_ADJUST_JOINTS_H
#define TRP_POSE_ADJUST_JOINTS_H

#include <troupe/joints.h>

#include "asset/modifier.h"
#include "base/error.h"
#include "base/math3d.h"
#include "pose/pose.h"

trp_status trp_check_joint(const trp_pose *pose, uint32_t joint, trp_error *err);
trp_status trp_check_weight(float weight, trp_error *err);
trp_status trp_check_placement(const trp_mat34 *placement, trp_error *err); /* NULL passes */

/* What both kinds of IK are given. placement may be NULL. */
trp_status trp_check_goal(const trp_vec3 *target, const trp_mat34 *placement, float weight, trp_error *err);

static inline uint32_t trp_parent_of(const trp_locals *locals, uint32_t joint)
{
    return locals->asset->joints[joint].parent;
}

/* A joint's matrix in an ancestor's space. TRP_NONE, for either, is the model. */
trp_mat34 trp_joint_within(const trp_locals *locals, uint32_t joint, uint32_t ancestor);

/* Only its translation, which is cheaper. */
trp_vec3 trp_joint_origin(const trp_locals *locals, uint32_t joint, uint32_t ancestor);

/* A joint's matrix in the world, or in model space if placement is NULL. */
trp_mat34 trp_joint_placed(const trp_locals *locals, uint32_t joint, const trp_mat34 *placement);

/* Turns a joint about its origin. The rotation is in its parent's space, where a turn is rigid whatever is scaled. */
void trp_joint_turn(const trp_locals *locals, uint32_t joint, trp_quat rotation);

/* What trp_pose_aim and trp_pose_reach do, once their descriptors are checked. */
void trp_aim_joints(const trp_locals *locals, const trp_aim_desc *aim, float weight);
void trp_reach_joints(const trp_locals *locals, const trp_reach_desc *limb, float weight);

/* Like trp_quat_between, but as accurate for directions that are nearly opposite. None if either is zero. */
trp_quat trp_swing(trp_vec3 from, trp_vec3 to);

/* The part of v that is at right angles to a unit axis. */
static inline trp_vec3 trp_vec3_across(trp_vec3 v, trp_vec3 axis)
{
    return trp_vec3_sub(v, trp_vec3_scale(axis, trp_vec3_dot(v, axis)));
}

#endif
