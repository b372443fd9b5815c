/* Look-at along a chain. Each link takes its share of the turn that is still to make, so the last one ends it. */
#include "base/desc.h"
#include "pose/adjust/joints.h"

typedef struct sight {
    trp_vec3 origin;
    trp_vec3 direction; /* of unit length, or zero if the joint is scaled to nothing */
} sight;

static sight line_of_sight(const trp_aim_desc *aim, const trp_mat34 *joint)
{
    return (sight){trp_mat34_point(joint, aim->origin), trp_vec3_normalize(trp_mat34_direction(joint, aim->forward))};
}

/* The target, brought as much nearer to the line of sight as the limit and the weight say. */
static trp_vec3 allowed_target(const trp_pose *pose, const trp_aim_desc *aim, float weight)
{
    const trp_mat34 joint = trp_joint_placed(pose, aim->joint, aim->placement);
    const sight line = line_of_sight(aim, &joint);
    const trp_vec3 way = trp_vec3_sub(*aim->target, line.origin);
    const trp_quat back = trp_swing(way, line.direction);
    const float angle = trp_quat_angle(TRP_QUAT_IDENTITY, back);
    const float covered = weight * (aim->max_angle > 0 && angle > aim->max_angle ? aim->max_angle / angle : 1);
    return trp_vec3_add(line.origin, trp_quat_rotate(trp_quat_slerp(back, TRP_QUAT_IDENTITY, covered), way));
}

static void turn_link(trp_pose *pose, const trp_aim_desc *aim, uint32_t link, trp_vec3 placed_target, float part)
{
    const uint32_t parent = trp_parent_of(pose, link);
    const trp_mat34 parent_matrix = trp_joint_placed(pose, parent, aim->placement);
    trp_mat34 into_parent;
    if (!trp_mat34_invert(&parent_matrix, &into_parent))
        return;
    const trp_vec3 pivot = trp_lanes_transform(pose->locals.joints, link).translation;
    const trp_vec3 target = trp_vec3_sub(trp_mat34_point(&into_parent, placed_target), pivot);
    const trp_mat34 joint = trp_joint_within(pose, aim->joint, parent);
    const sight line = line_of_sight(aim, &joint);

    const trp_vec3 origin = trp_vec3_sub(line.origin, pivot);

    /* Turning moves the origin too. To make up for that, find the point on the line that is as far from the pivot as
     * the target is, and swing it the rest of the way. That swing alone would aim as well, but would roll the body. */
    const trp_quat rough = trp_swing(line.direction, trp_vec3_sub(target, origin));
    const trp_vec3 nearest = trp_vec3_across(origin, line.direction);
    const float along = sqrtf(TRP_MAX(trp_vec3_dot(target, target) - trp_vec3_dot(nearest, nearest), 0));
    const trp_vec3 point = trp_quat_rotate(rough, trp_vec3_add(nearest, trp_vec3_scale(line.direction, along)));
    const trp_quat swing = trp_quat_mul(trp_swing(point, target), rough);
    trp_joint_turn(pose, link, trp_quat_slerp(TRP_QUAT_IDENTITY, swing, part));
}

static trp_status check_links(const trp_pose *pose, const trp_aim_desc *aim, trp_error *err)
{
    if (!aim->links)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "link_count is %u, but links is NULL", aim->link_count);
    for (uint32_t i = 0; i < aim->link_count; i++) {
        const trp_aim_link *link = &aim->links[i];
        if (!(link->share >= 0 && isfinite(link->share)))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "link %u's share is %g, and must be finite and not negative", i,
                            link->share);
        if (i + 1 < aim->link_count)
            TRP_TRY(trp_check_below(pose, link[1].joint, link->joint, err));
        else if (link->joint != aim->joint)
            TRP_TRY(trp_check_below(pose, aim->joint, link->joint, err));
    }
    return TRP_OK;
}

static float part_of_what_is_left(const trp_aim_desc *aim, uint32_t link)
{
    double left = 0;
    for (uint32_t i = link; i < aim->link_count; i++)
        left += aim->links[i].share;
    return (float)(aim->links[link].share / left);
}

trp_status trp_pose_aim(trp_pose *pose, const trp_aim_desc *desc, float weight, trp_error *err)
{
    trp_aim_desc aim;
    TRP_TRY(TRP_DESC_COPY(trp_aim_desc, &aim, desc, err));
    const trp_aim_link alone = {aim.joint, 1};
    if (aim.link_count == 0) {
        aim.links = &alone;
        aim.link_count = 1;
    }
    TRP_TRY(trp_check_joint(pose, aim.joint, err));
    TRP_TRY(check_links(pose, &aim, err));
    TRP_TRY(trp_check_goal(aim.target, aim.placement, weight, err));
    if (!trp_vec3_is_finite(aim.origin) || !trp_vec3_is_finite(aim.forward))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the line of sight is not finite");
    if (!(aim.max_angle >= 0 && isfinite(aim.max_angle)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_angle is %g, and must be finite and not negative", aim.max_angle);
    if (weight == 0)
        return TRP_OK;

    if (trp_vec3_length(aim.forward) == 0)
        aim.forward = (trp_vec3){0, 0, 1};
    const trp_vec3 target = allowed_target(pose, &aim, weight);
    for (uint32_t i = 0; i < aim.link_count; i++) {
        if (aim.links[i].share > 0)
            turn_link(pose, &aim, aim.links[i].joint, target, part_of_what_is_left(&aim, i));
    }
    return TRP_OK;
}
