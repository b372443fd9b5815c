/* Reads and changes a pose between evaluating it and taking its palette: sockets, overrides and IK. For batches
 * and crowds, see modifiers.h.
 *
 * Changes apply in the order of the calls, carry the joints below along, and last until the pose is next evaluated.
 * Nothing here allocates. Wherever a descriptor has a placement, which takes model space to the world, its points and
 * results are in the world; NULL leaves them in model space. */
#ifndef TROUPE_JOINTS_H
#define TROUPE_JOINTS_H

#include <troupe/pose.h>

/* Relative to the joint's parent. A rotation need not have unit length. */
TRP_API trp_status trp_pose_get_local(const trp_pose *pose, uint32_t joint, trp_transform *transform, trp_error *err);
TRP_API trp_status trp_pose_set_local(trp_pose *pose, uint32_t joint, const trp_transform *transform, trp_error *err);

/* In model space. Under an uneven scale the translation is exact and shear is left out; a socket keeps it.
 * Errors: TRP_ERR_ARGUMENT for setting a joint whose parent is scaled to nothing. */
TRP_API trp_status trp_pose_get_model(const trp_pose *pose, uint32_t joint, trp_transform *transform, trp_error *err);
TRP_API trp_status trp_pose_set_model(trp_pose *pose, uint32_t joint, const trp_transform *transform, trp_error *err);

typedef uint32_t trp_frame_of_reference;
enum {
    TRP_IN_PARENT = 0,
    TRP_IN_MODEL = 1 /* or with a placement, in the world */
};

/* In metres and radians a second. The layout is frozen. */
typedef struct trp_velocity {
    trp_vec3 linear, angular;
} trp_velocity;

typedef struct trp_transforms_desc {
    uint32_t struct_size;
    trp_frame_of_reference relative_to;
    const uint32_t *joints; /* in any order; NULL: the first joint_count, or if that is 0, all */
    const trp_mat34 *placement;
    /* For getting; may be NULL. Each joint's, since `transforms` was last filled, which was step_s ago. */
    trp_velocity *velocities;
    float step_s;
    uint32_t joint_count;
} trp_transforms_desc;

/* The same for many joints at once, as to and from a ragdoll's bodies. desc may be NULL. */
TRP_API trp_status trp_pose_get_transforms(trp_pose *pose, const trp_transforms_desc *desc, trp_transform *transforms,
                                           trp_error *err);
TRP_API trp_status trp_pose_set_transforms(trp_pose *pose, const trp_transforms_desc *desc,
                                           const trp_transform *transforms, trp_error *err);

TRP_API trp_status trp_pose_set_morph(trp_pose *pose, uint32_t morph, float weight, trp_error *err);

typedef struct trp_socket_desc {
    uint32_t struct_size;
    uint32_t joint;
    const trp_transform *offset; /* relative to the joint; NULL: none */
    const trp_mat34 *placement;
} trp_socket_desc;

/* Where to draw a prop. Only the joint's own ancestors are visited. */
TRP_API trp_status trp_pose_socket(const trp_pose *pose, const trp_socket_desc *desc, trp_mat34 *matrix,
                                   trp_error *err);

typedef struct trp_reach_desc {
    uint32_t struct_size;
    uint32_t root, middle, end; /* such as hip, knee and ankle; each anywhere below the one before */
    const trp_vec3 *target;
    const trp_vec3 *pole;         /* a point that the middle joint bends towards; NULL: it bends as it does now */
    const trp_quat *end_rotation; /* NULL: the end turns with its parent */
    const trp_mat34 *placement;
} trp_reach_desc;

/* Two-bone IK: turns root and middle to put the end on the target, or as near as it can go. No bone changes its length.
 * weight runs from 0, which changes nothing, to 1. A limb that is scaled to nothing is left as it is. */
TRP_API trp_status trp_pose_reach(trp_pose *pose, const trp_reach_desc *desc, float weight, trp_error *err);

/* The layout is frozen. */
typedef struct trp_aim_link {
    uint32_t joint;
    float share; /* of the turn, in proportion to the other links'; not negative */
} trp_aim_link;

typedef struct trp_aim_desc {
    uint32_t struct_size;
    uint32_t joint;            /* that does the aiming, such as a head or a rifle */
    const trp_aim_link *links; /* the joints that turn, each below the one before, down to `joint` at most */
    const trp_vec3 *target;
    const trp_mat34 *placement;
    uint32_t link_count; /* 0: `joint` turns alone */
    float max_angle;     /* a target farther than this from the line of sight counts as this far; 0: no limit */
    trp_vec3 origin;     /* where the line of sight starts, relative to `joint`: the eyes, or the muzzle */
    trp_vec3 forward;    /* and its direction; zero: +Z */
    /* Past this angle the turn lessens, to none straight behind, so that no passing target snaps it round; 0: never. */
    float give_up_angle;
    uint32_t reserved;
} trp_aim_desc;

/* Look-at: turns the links until the line of sight passes through the target. weight, from 0 to 1, is the part of the
 * angle that is covered. */
TRP_API trp_status trp_pose_aim(trp_pose *pose, const trp_aim_desc *desc, float weight, trp_error *err);

#endif
