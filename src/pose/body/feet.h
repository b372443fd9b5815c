/* Feet that stay where they land, on ground that the clips knew nothing of. */
#ifndef TRP_POSE_BODY_FEET_H
#define TRP_POSE_BODY_FEET_H

#include <troupe/body.h>

#include "pose/locals.h"

/* What lasts between calls is floats alone, for trp_pose_save. All is in the world. */
typedef struct trp_foot {
    trp_vec3 point, normal; /* the ground under the toe, as it is shown */
    trp_vec3 across;        /* the level direction that the foot's side had when it was locked */
    trp_vec3 offset;        /* from the animated toe, and */
    float yaw;              /* from its heading, while it is locked and as it was let go */
    float let_go;           /* how far those have faded since, from 0 to 1 */
    float is_locked, is_stepping;
} trp_foot;

typedef struct trp_stance {
    trp_foot feet[TRP_MAX_LEGS];
    trp_mat34 placement;
    float level; /* the height that the hips are carried above */
    float has_begun;
} trp_stance;

typedef struct trp_legs {
    uint32_t count;
    uint32_t hips; /* the joint that holds them all */
    trp_leg_joints joints[TRP_MAX_LEGS];
    trp_vec3 sides[TRP_MAX_LEGS]; /* in each ankle's space: the axis that its heel rolls about */
    trp_stance stance;
} trp_legs;

void trp_legs_make(const trp_asset *asset, trp_legs *legs);

/* With a descriptor that has been checked. `contacts` says how far each foot is planted, from 0 to 1. */
void trp_plant_feet(trp_pose *pose, const trp_feet_desc *desc, const float *contacts, float weight);

#endif
