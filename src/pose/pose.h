/* The inside of a pose. */
#ifndef TRP_POSE_POSE_H
#define TRP_POSE_POSE_H

#include <troupe/pose.h>

#include "pose/adjust/inertia.h"
#include "pose/body/feet.h"
#include "pose/body/springs.h"
#include "pose/kernel/kernel.h"
#include "pose/locals.h"
#include "pose/values/overrides.h"

struct trp_pose {
    trp_arena arena; /* owns the pose itself and all its arrays */
    const trp_asset *asset;
    const trp_kernel_table *kernel;
    trp_plan model_plan, palette_plan;
    trp_workspace workspace; /* its first character holds the local transforms */
    trp_locals locals;       /* of every joint, drawn or not */
    trp_mat34 *model;
    trp_mat34 *palette;
    trp_inertia inertia;
    trp_overrides overrides;
    trp_legs legs;
    trp_springs springs;

    trp_locals spare; /* these two are room to work in */
    trp_mat34 *spare_model;
    trp_clip clip, spare_clip; /* views of `locals` and `spare` */
    bool model_is_current, palette_is_current;
};

/* Makes the pose what the recipe says. */
TRP_PRIVATE_API void trp_pose_follow(trp_pose *pose, const trp_recipe *recipe);

/* Whatever writes to pose->locals calls this afterwards. */
static inline void trp_pose_changed(trp_pose *pose)
{
    pose->model_is_current = false;
    pose->palette_is_current = false;
}

#endif
