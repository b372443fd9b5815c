/* Look-at along a chain. Each link takes its share of the turn that is still to make, so the last one ends it. */
#include "pose/adjust/joints.h"

typedef struct sight {
    trp_vec3 origin;
    trp_vec3 direction; /* of unit length, or zero if the joint is scaled to nothing */
} sight;

static sight line_of_sight(const trp_aim_desc *aim, const trp_mat34 *joint)
{
    return (sight){trp_mat34_point(joint, aim->origin), trp_vec3_normalize(trp_mat34_direction(joint, aim->forward))};
}

/* The target, brought as much nearer to the line of sight as the limits and the weight say. */
static trp_vec3 allowed_target(const trp_locals *locals, const trp_aim_desc *aim, float weight)
{
    const trp_mat34 joint = trp_joint_placed(locals, aim->joint, aim->placement);
    const sight line = line_of_sight(aim, &joint);
    const trp_vec3 way = trp_vec3_sub(*aim->target, line.origin);
    const trp_quat back = trp_swing(way, line.direction);
    const float angle = trp_quat_angle(TRP_QUAT_IDENTITY, back);
    float covered = weight * (aim->max_angle > 0 && angle > aim->max_angle ? aim->max_angle / angle : 1);
    if (aim->give_up_angle > 0 && angle > aim->give_up_angle)
        covered *= TRP_MAX((float)TRP_PI - angle, 0) / ((float)TRP_PI - aim->give_up_angle);
    return trp_vec3_add(line.origin, trp_quat_rotate(trp_quat_slerp(back, TRP_QUAT_IDENTITY, covered), way));
}

static void turn_link(const trp_locals *locals, const trp_aim_desc *aim, uint32_t link, trp_vec3 placed_target,
                      float part)
{
    const uint32_t parent = trp_parent_of(locals, link);
    const trp_mat34 parent_matrix = trp_joint_placed(locals, parent, aim->placement);
    trp_mat34 into_parent;
    if (!trp_mat34_invert(&parent_matrix, &into_parent))
        return;
    const trp_vec3 pivot = trp_lanes_transform(locals->joints, link).translation;
    const trp_vec3 target = trp_vec3_sub(trp_mat34_point(&into_parent, placed_target), pivot);
    const trp_mat34 joint = trp_joint_within(locals, aim->joint, parent);
    const sight line = line_of_sight(aim, &joint);

    const trp_vec3 origin = trp_vec3_sub(line.origin, pivot);

    /* Turning moves the origin too. To make up for that, find the point on the line that is as far from the pivot as
     * the target is, and swing it the rest of the way. That swing alone would aim as well, but would roll the body. */
    const trp_quat rough = trp_swing(line.direction, trp_vec3_sub(target, origin));
    const trp_vec3 nearest = trp_vec3_across(origin, line.direction);
    const float along = sqrtf(TRP_MAX(trp_vec3_dot(target, target) - trp_vec3_dot(nearest, nearest), 0));
    const trp_vec3 point = trp_quat_rotate(rough, trp_vec3_add(nearest, trp_vec3_scale(line.direction, along)));
    const trp_quat swing = trp_quat_mul(trp_swing(point, target), rough);
    trp_joint_turn(locals, link, trp_quat_slerp(TRP_QUAT_IDENTITY, swing, part));
}

void trp_aim_joints(const trp_locals *locals, const trp_aim_desc *aim, float weight)
{
    const trp_vec3 target = allowed_target(locals, aim, weight);
    for (uint32_t i = 0; i < aim->link_count; i++) {
        if (aim->links[i].share > 0)
            turn_link(locals, aim, aim->links[i].joint, target, trp_link_part(aim->links, aim->link_count, i));
    }
}

trp_status trp_pose_aim(trp_pose *pose, const trp_aim_desc *desc, float weight, trp_error *err)
{
    if (!pose)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pose is NULL");
    trp_aim_desc aim;
    trp_aim_link alone;
    TRP_TRY(trp_read_aim(pose->asset, desc, &aim, &alone, err));
    TRP_TRY(trp_check_goal(aim.target, aim.placement, weight, err));
    if (weight > 0) {
        for (uint32_t i = 0; i < aim.link_count; i++)
            trp_note_override(pose, aim.links[i].joint, TRP_BY_IK);
        trp_aim_joints(&pose->locals, &aim, weight);
        trp_pose_changed(pose);
    }
    return TRP_OK;
}
