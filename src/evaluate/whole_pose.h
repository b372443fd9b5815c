/* A character's whole pose, for poses and batches alike: its layers, then its inertial eases, then its modifiers. */
#ifndef TRP_EVALUATE_WHOLE_POSE_H
#define TRP_EVALUATE_WHOLE_POSE_H

#include "pose/adjust/inertia.h"
#include "pose/kernel/kernel.h"

/* What one thread poses with. */
typedef struct trp_poser {
    const trp_kernel_table *kernel;
    const trp_plan *plan; /* of every joint */
    const trp_workspace *workspace;
    const trp_inertia *inertia;
} trp_poser;

/* False while no character can be more than its layers, which spares a batch the look at each. */
bool trp_animator_adjusts(const trp_animator *animator);
bool trp_character_is_adjusted(const trp_animator *animator, uint32_t character);

/* Leaves the joints in the working pose's own memory. */
void trp_pose_whole(const trp_poser *poser, const trp_animator *animator, uint32_t character,
                    const trp_working_pose *joints, float *morphs);

#endif
