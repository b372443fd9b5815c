/* The parts of a human body among a rig's joints. The words in names find what they can, and the skeleton's shape and
 * its skin find the rest. */
#ifndef TRP_BAKE_RETARGET_HUMANOID_H
#define TRP_BAKE_RETARGET_HUMANOID_H

#include "bake/retarget/survey.h"

enum {
    TRP_FINGERS = 5,
    TRP_FINGER_JOINTS = 3,
    TRP_MAX_CHAIN = 8
};

typedef enum trp_limb_kind {
    TRP_LEG,
    TRP_ARM,
    TRP_LIMB_KINDS
} trp_limb_kind;

typedef enum trp_limb_joint {
    TRP_UPPER, /* the hip or the shoulder */
    TRP_LOWER, /* the knee or the elbow */
    TRP_END,   /* the ankle or the wrist */
    TRP_LIMB_JOINTS
} trp_limb_joint;

/* Joints from the body outwards. */
typedef struct trp_chain {
    uint32_t count;
    uint32_t nodes[TRP_MAX_CHAIN];
} trp_chain;

/* A point that moves with a node. */
typedef struct trp_spot {
    uint32_t node;
    trp_vec3 local;
} trp_spot;

/* Whatever a rig lacks is TRP_NONE. Every limb has its upper joint. */
typedef struct trp_limb {
    uint32_t joints[TRP_LIMB_JOINTS];
    trp_spot end; /* the end joint, or without one, where the last bone ends */
    uint32_t clavicle, toes;
    trp_chain fingers[TRP_FINGERS]; /* from the thumb; three joints, or none */
} trp_limb;

typedef struct trp_humanoid {
    uint32_t hips;
    trp_chain back; /* after the hips, up to the joint that carries the arms */
    trp_chain neck; /* between that and the head */
    uint32_t head;  /* or TRP_NONE */
    trp_limb limbs[TRP_LIMB_KINDS][TRP_SIDES];
    float leg_length;
} trp_humanoid;

/* Warns of each guess, after `label`. Errors: TRP_ERR_NOT_FOUND, naming what is missing. */
trp_status trp_find_humanoid(trp_reader *reader, const trp_survey *survey, const char *label, trp_humanoid *body);

/* Its steps, in order. The first fills in only what names give. */
void trp_find_named_parts(const trp_survey *survey, trp_humanoid *body);
trp_status trp_find_limbs_by_shape(const trp_reader *reader, const trp_survey *survey, trp_humanoid *body);
trp_status trp_find_trunk(const trp_reader *reader, const trp_survey *survey, trp_humanoid *body);
trp_status trp_tell_left_from_right(trp_reader *reader, const trp_survey *survey, const char *label,
                                    trp_humanoid *body);

/* Sets each node's `part` to its title, such as "LeftUpperArm", or to NULL. False when memory runs out. */
bool trp_title_parts(const trp_humanoid *body, trp_source *source, trp_arena *arena);
void trp_clear_parts(trp_source *source);

static inline trp_vec3 trp_spot_in(const trp_mat34 *pose, trp_spot spot)
{
    return trp_mat34_point(&pose[spot.node], spot.local);
}

/* A limb that has no knee or elbow has that point half way along. */
static inline trp_vec3 trp_limb_point(const trp_mat34 *pose, const trp_limb *limb, trp_limb_joint joint)
{
    if (limb->joints[joint] != TRP_NONE)
        return trp_position_in(pose, limb->joints[joint]);
    return trp_vec3_lerp(trp_position_in(pose, limb->joints[TRP_UPPER]), trp_spot_in(pose, limb->end),
                         joint == TRP_END ? 1 : 0.5F);
}

/* From the upper or the lower joint to the next. */
static inline trp_vec3 trp_limb_bone(const trp_mat34 *pose, const trp_limb *limb, trp_limb_joint joint)
{
    return trp_vec3_sub(trp_limb_point(pose, limb, joint + 1), trp_limb_point(pose, limb, joint));
}

static inline trp_vec3 trp_between_limbs(const trp_mat34 *pose, const trp_limb *pair, trp_limb_joint joint)
{
    return trp_vec3_lerp(trp_limb_point(pose, &pair[TRP_LEFT], joint), trp_limb_point(pose, &pair[TRP_RIGHT], joint),
                         0.5F);
}

/* From the right one to the left. */
static inline trp_vec3 trp_across_limbs(const trp_mat34 *pose, const trp_limb *pair)
{
    return trp_vec3_sub(trp_limb_point(pose, &pair[TRP_LEFT], TRP_UPPER),
                        trp_limb_point(pose, &pair[TRP_RIGHT], TRP_UPPER));
}

/* From between the thighs to between the shoulders. */
static inline trp_vec3 trp_along_trunk(const trp_mat34 *pose, const trp_humanoid *body)
{
    return trp_vec3_sub(trp_between_limbs(pose, body->limbs[TRP_ARM], TRP_UPPER),
                        trp_between_limbs(pose, body->limbs[TRP_LEG], TRP_UPPER));
}

#endif
