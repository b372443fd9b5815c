/* What feet and springs both ask of a frame. */
#ifndef TRP_POSE_BODY_FRAME_H
#define TRP_POSE_BODY_FRAME_H

#include "pose/adjust/joints.h"

/* A longer step is a pause, after which the character may be anywhere. */
#define TRP_LONGEST_FRAME (TRP_TICKS_PER_SECOND / 4)

static inline float trp_frame_seconds(trp_ticks step)
{
    return (float)TRP_MIN(step, TRP_LONGEST_FRAME) / (float)TRP_TICKS_PER_SECOND;
}

static inline bool trp_is_teleport(const trp_mat34 *before, const trp_mat34 *now, trp_ticks step)
{
    const float fastest = 100; /* m/s */
    return step == 0 || step > TRP_LONGEST_FRAME ||
           !(trp_vec3_distance(trp_mat34_column(before, 3), trp_mat34_column(now, 3)) <=
             fastest * trp_frame_seconds(step));
}

static inline trp_status trp_check_frame(const trp_pose *pose, const trp_mat34 *placement, trp_ticks step, float weight,
                                         trp_error *err)
{
    if (!pose || step < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose is NULL, or the step is negative");
    TRP_TRY(trp_check_weight(weight, err));
    return trp_check_placement(placement, err);
}

#endif
