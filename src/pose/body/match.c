/* Finds where a clip's first frame best lies over a pose: the turn about +Y and the shift with the least squared error.
 */
#include <troupe/body.h>

#include "base/desc.h"
#include "pose/adjust/joints.h"

typedef struct fit {
    trp_placement placement;
    float error;
} fit;

static trp_vec3 centre_of(const trp_mat34 *matrices, const trp_match_desc *desc)
{
    trp_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < desc->joint_count; i++)
        sum = trp_vec3_add(sum, trp_mat34_column(&matrices[desc->joints[i]], 3));
    return trp_vec3_scale(sum, 1 / (float)desc->joint_count);
}

static fit fit_frame(const trp_match_desc *desc, const trp_mat34 *placement, const trp_mat34 *shown,
                     const trp_mat34 *frame)
{
    const float scale = trp_vec3_length(trp_mat34_column(placement, 0));
    const trp_vec3 shown_centre = centre_of(shown, desc), frame_centre = centre_of(frame, desc);
    float cosine = 0, sine = 0, error = 0;
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        const uint32_t joint = desc->joints[i];
        const trp_vec3 to =
            trp_mat34_direction(placement, trp_vec3_sub(trp_mat34_column(&shown[joint], 3), shown_centre));
        const trp_vec3 from = trp_vec3_scale(trp_vec3_sub(trp_mat34_column(&frame[joint], 3), frame_centre), scale);
        cosine += from.x * to.x + from.z * to.z;
        sine += from.z * to.x - from.x * to.z;
        error += trp_vec3_dot(from, from) - 2 * from.y * to.y; /* the pose's own squares are the same for every clip */
    }
    const float heading = trp_atan2f(sine, cosine);
    const trp_vec3 offset =
        trp_quat_rotate(trp_quat_axis_angle((trp_vec3){0, 1, 0}, heading), trp_vec3_scale(frame_centre, scale));
    return (fit){{trp_vec3_sub(trp_mat34_point(placement, shown_centre), offset), heading, scale},
                 error - 2 * sqrtf(cosine * cosine + sine * sine)};
}

static trp_status check_match(const trp_pose *pose, const trp_match_desc *desc, trp_error *err)
{
    TRP_TRY(trp_check_reserved(desc->reserved, "trp_match_desc", err));
    if (!desc->clips || desc->clip_count == 0 || !desc->joints || desc->joint_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "matching needs clips and joints");
    for (uint32_t i = 0; i < desc->joint_count; i++)
        TRP_TRY(trp_check_joint(pose, desc->joints[i], err));
    for (uint32_t i = 0; i < desc->clip_count; i++)
        TRP_TRY(trp_check_clip(pose->asset, desc->clips[i], err));
    return trp_check_placement(desc->placement, err);
}

trp_status trp_pose_match(trp_pose *pose, const trp_match_desc *desc, uint32_t *clip, trp_placement *placement,
                          trp_error *err)
{
    trp_match_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_match_desc, &ours, desc, err));
    if (!pose || !clip || !placement)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "matching needs a pose, and somewhere for its results to go");
    TRP_TRY(check_match(pose, &ours, err));

    const trp_mat34 *model = trp_pose_model(pose);
    for (uint32_t i = 0; i < ours.joint_count; i++)
        pose->spare_model[ours.joints[i]] = model[ours.joints[i]];
    trp_copy_locals(&pose->spare, &pose->locals);
    const trp_override_state overrides = pose->overrides.state;
    float least = INFINITY;
    for (uint32_t i = 0; i < ours.clip_count; i++) {
        trp_pose_sample(pose, ours.clips[i], 0, NULL);
        const fit found = fit_frame(&ours, ours.placement ? ours.placement : &TRP_MAT34_IDENTITY, pose->spare_model,
                                    trp_pose_model(pose));
        if (i == 0 || found.error < least) {
            least = found.error;
            *clip = ours.clips[i];
            *placement = found.placement;
        }
    }
    trp_copy_locals(&pose->locals, &pose->spare);
    pose->overrides.state = overrides;
    trp_pose_changed(pose);
    return TRP_OK;
}
