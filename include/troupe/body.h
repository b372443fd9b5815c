/* What makes a posed character part of the world: planted feet, swinging capes and hair, and getting up from a ragdoll.
 * Feet and springs remember their motion in the trp_pose, so each character needs its own. Nothing here allocates. */
#ifndef TROUPE_BODY_H
#define TROUPE_BODY_H

#include <troupe/movement.h>
#include <troupe/pose.h>

typedef struct trp_feet_desc {
    uint32_t struct_size;
    uint32_t character;
    const trp_animator *animator; /* whose clips say which feet are planted */
    const trp_mat34 *placement;   /* upright; the clips' own ground is level with its origin */
    /* Finds the ground below or a little above a point in the world, or returns false. *normal starts as +Y. NULL: the
     * ground is level with the placement. */
    bool (*ground)(void *user, trp_vec3 point, float *height, trp_vec3 *normal);
    void *user;
    trp_ticks step; /* since the last call; 0 after a teleport */
} trp_feet_desc;

/* Holds planted feet where they landed, lays every foot on the ground, and lowers the hips to let the legs reach. A
 * foot that is dragged too far takes a step. weight runs from 0, as for a jump, to 1. Errors: TRP_ERR_UNSUPPORTED if
 * the asset has no legs (edit.h). */
TRP_API trp_status trp_pose_plant_feet(trp_pose *pose, const trp_feet_desc *desc, float weight, trp_error *err);

typedef struct trp_swing_desc {
    uint32_t struct_size;
    uint32_t reserved;
    const trp_mat34 *placement;
    const float *floor; /* NULL, or a height in the world that nothing swings below */
    trp_ticks step;     /* since the last call; 0 after a teleport */
} trp_swing_desc;

/* Runs the asset's springs (edit.h), if it has any, and shows them by a weight from 0 to 1. Call it last. A leap faster
 * than 100 m/s counts as a teleport, which carries them along undisturbed. */
TRP_API trp_status trp_pose_swing(trp_pose *pose, const trp_swing_desc *desc, float weight, trp_error *err);

typedef struct trp_match_desc {
    uint32_t struct_size;
    uint32_t clip_count, joint_count;
    uint32_t reserved;
    const uint32_t *clips;  /* such as getting up from the back and from the front */
    const uint32_t *joints; /* that are compared, such as the ragdoll's */
    const trp_mat34 *placement;
} trp_match_desc;

/* Finds the clip whose first frame is most like the pose, and where to put the character so that this frame lies where
 * the pose does. The pose is left as it was. */
TRP_API trp_status trp_pose_match(trp_pose *pose, const trp_match_desc *desc, uint32_t *clip, trp_placement *placement,
                                  trp_error *err);

#endif
