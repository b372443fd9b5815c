/* Finds the parts of a human body among a rig's joints, by the names that Mixamo, Unreal, Rigify, CMU and their like
 * give the limbs and the head. The back and the neck are whatever lies between. */
#ifndef TRP_BAKE_EDIT_HUMANOID_H
#define TRP_BAKE_EDIT_HUMANOID_H

#include "bake/edit/rig.h"

enum {
    TRP_SIDES = 2, /* left, right */
    TRP_FINGERS = 5,
    TRP_MAX_CHAIN = 8
};

/* Joints from the body outwards. */
typedef struct trp_chain {
    uint32_t count;
    uint32_t nodes[TRP_MAX_CHAIN];
} trp_chain;

typedef struct trp_body_side {
    uint32_t clavicle;              /* or TRP_NONE */
    trp_chain arm;                  /* upper arm, forearm, hand */
    trp_chain leg;                  /* thigh, shin, foot, and perhaps toes */
    trp_chain fingers[TRP_FINGERS]; /* from the thumb; three joints, or none */
} trp_body_side;

typedef struct trp_humanoid {
    uint32_t hips, head;
    trp_chain back; /* after the hips, up to the joint that carries the arms */
    trp_chain neck; /* between that and the head */
    trp_body_side sides[TRP_SIDES];
} trp_humanoid;

/* Errors: TRP_ERR_NOT_FOUND, naming the part that is missing. */
trp_status trp_find_humanoid(const trp_reader *reader, const trp_rig *rig, trp_humanoid *body);

#endif
