/* Two-bone IK. The middle joint bends until the limb is as long as the way to the target, and the root then swings it
 * there. Each turns in its own parent's space, so no scale above or inside the limb spoils the reach. */
#include "base/desc.h"
#include "pose/adjust/joints.h"

/* The sine of a bend so slight that its direction may be noise. */
static const float NEARLY_STRAIGHT = 0.05F;

/* A difference between scales that is only rounding. */
static const float EVEN = 4e-6F;

enum {
    BISECTIONS = 24 /* a float's precision */
};

/* The middle joint, in its parent's space. */
typedef struct hinge {
    trp_mat34 to_base; /* the base is the space of the root's parent, with the root at its origin */
    trp_vec3 origin;
    trp_vec3 lower;    /* from there to the end */
    trp_vec3 straight; /* unit axes: the lower bone's direction when not bent, */
    trp_vec3 inward;   /* and when bent by a right angle */
} hinge;

static trp_vec3 lower_bone(const trp_locals *locals, const trp_reach_desc *limb, trp_quat middle_rotation)
{
    const trp_vec3 end = trp_joint_origin(locals, limb->end, limb->middle);
    const trp_vec3 scale = trp_lanes_transform(locals->joints, limb->middle).scale;
    return trp_quat_rotate(middle_rotation, trp_vec3_mul(scale, end));
}

/* A straight limb bends as `hint` says, and a bent one as it does already, with no jump between the two. */
static trp_vec3 choose_inward(const hinge *joint, trp_vec3 hint)
{
    const trp_vec3 bend = trp_vec3_across(trp_vec3_normalize(joint->lower), joint->straight);
    const trp_vec3 across = trp_vec3_across(trp_vec3_normalize(hint), joint->straight);
    const trp_vec3 fallback =
        trp_vec3_length(across) > 1e-3F ? trp_vec3_normalize(across) : trp_vec3_perpendicular(joint->straight);
    const float doubt = TRP_MAX(NEARLY_STRAIGHT - trp_vec3_length(bend), 0);
    const trp_vec3 sum = trp_vec3_add(bend, trp_vec3_scale(fallback, doubt));
    return trp_vec3_length(sum) > 1e-4F ? trp_vec3_normalize(trp_vec3_across(sum, joint->straight)) : fallback;
}

/* pole is in the base, or NULL. Returns false if the limb has no size. */
static bool find_hinge(const trp_locals *locals, const trp_reach_desc *limb, const trp_vec3 *pole, hinge *joint)
{
    const trp_transform middle = trp_lanes_transform(locals->joints, limb->middle);
    const trp_vec3 root = trp_lanes_transform(locals->joints, limb->root).translation;
    joint->to_base = trp_joint_within(locals, trp_parent_of(locals, limb->middle), trp_parent_of(locals, limb->root));
    joint->to_base.m[0][3] -= root.x;
    joint->to_base.m[1][3] -= root.y;
    joint->to_base.m[2][3] -= root.z;
    trp_mat34 from_base;
    if (!trp_mat34_invert(&joint->to_base, &from_base))
        return false;

    joint->origin = middle.translation;
    joint->lower = lower_bone(locals, limb, middle.rotation);
    joint->straight = trp_vec3_normalize(trp_vec3_sub(joint->origin, trp_mat34_column(&from_base, 3)));
    const trp_vec3 hint = pole ? trp_vec3_sub(joint->origin, trp_mat34_point(&from_base, *pole))
                               : lower_bone(locals, limb, locals->asset->joints[limb->middle].rest.rotation);
    joint->inward = choose_inward(joint, hint);
    return true;
}

static trp_vec3 bent_lower_bone(const hinge *joint, float bend)
{
    const trp_vec3 direction =
        trp_vec3_add(trp_vec3_scale(joint->straight, trp_cosf(bend)), trp_vec3_scale(joint->inward, trp_sinf(bend)));
    return trp_vec3_scale(direction, trp_vec3_length(joint->lower));
}

static trp_vec3 end_in_base(const hinge *joint, float bend)
{
    return trp_mat34_point(&joint->to_base, trp_vec3_add(joint->origin, bent_lower_bone(joint, bend)));
}

/* By the law of cosines, or by bisection where an uneven scale moves the end on an ellipse. */
static float bend_for(const hinge *joint, float present_bend, float distance)
{
    const trp_vec3 straight = trp_mat34_direction(&joint->to_base, joint->straight);
    const trp_vec3 inward = trp_mat34_direction(&joint->to_base, joint->inward);
    const float squared = trp_vec3_dot(straight, straight);
    if (fabsf(trp_vec3_dot(inward, inward) - squared) + fabsf(trp_vec3_dot(straight, inward)) < EVEN * squared) {
        const double upper = trp_vec3_length(trp_mat34_point(&joint->to_base, joint->origin));
        const double lower = trp_vec3_length(joint->lower) * sqrtf(squared), reach = distance;
        const double short_of_straight = (upper + lower - reach) * (upper + lower + reach);
        const double short_of_folded = (reach - upper + lower) * (reach + upper - lower);
        return (float)(2 * trp_atan2(sqrt(TRP_MAX(short_of_straight, 0)), sqrt(TRP_MAX(short_of_folded, 0))));
    }
    const bool too_long = trp_vec3_length(end_in_base(joint, present_bend)) > distance;
    float least = too_long ? present_bend : 0, most = too_long ? (float)TRP_PI : present_bend;
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        const float bend = (least + most) / 2;
        if (trp_vec3_length(end_in_base(joint, bend)) > distance)
            least = bend;
        else
            most = bend;
    }
    return least;
}

/* About the line to the end, so that the middle joint comes to the pole's side. */
static trp_quat twist_to_pole(const hinge *joint, trp_quat swing, trp_vec3 end, trp_vec3 pole)
{
    const trp_vec3 axis = trp_vec3_normalize(trp_quat_rotate(swing, end));
    const trp_vec3 normal = trp_vec3_cross(trp_mat34_direction(&joint->to_base, joint->straight),
                                           trp_mat34_direction(&joint->to_base, joint->inward));
    const trp_vec3 from = trp_vec3_cross(axis, trp_quat_rotate(swing, trp_vec3_normalize(normal)));
    const trp_vec3 to = trp_vec3_across(trp_vec3_normalize(pole), axis);
    if (trp_vec3_length(to) < 1e-4F)
        return TRP_QUAT_IDENTITY;
    return trp_quat_axis_angle(axis, trp_atan2f(trp_vec3_dot(trp_vec3_cross(from, to), axis), trp_vec3_dot(from, to)));
}

/* base is the root's parent, placed. */
static void place_end(const trp_locals *locals, const trp_reach_desc *limb, const trp_mat34 *base)
{
    trp_mat34 into_parent;
    if (!trp_mat34_invert(base, &into_parent))
        return;
    const trp_vec3 root = trp_lanes_transform(locals->joints, limb->root).translation;
    const trp_vec3 target = trp_vec3_sub(trp_mat34_point(&into_parent, *limb->target), root);
    const trp_vec3 pole = limb->pole ? trp_vec3_sub(trp_mat34_point(&into_parent, *limb->pole), root) : target;
    hinge joint;
    if (!find_hinge(locals, limb, limb->pole ? &pole : NULL, &joint))
        return;

    const float present =
        trp_atan2f(trp_vec3_dot(joint.lower, joint.inward), trp_vec3_dot(joint.lower, joint.straight));
    const float bend = bend_for(&joint, fabsf(present), trp_vec3_length(target));
    const trp_quat fold = trp_quat_axis_angle(trp_vec3_cross(joint.straight, joint.inward), bend - present);
    const trp_quat into_plane = trp_swing(trp_quat_rotate(fold, joint.lower), bent_lower_bone(&joint, bend));
    trp_joint_turn(locals, limb->middle, trp_quat_mul(into_plane, fold));

    const trp_vec3 end = trp_vec3_sub(trp_joint_origin(locals, limb->end, trp_parent_of(locals, limb->root)), root);
    const trp_quat swing = trp_swing(end, target);
    trp_joint_turn(locals, limb->root,
                   limb->pole ? trp_quat_mul(twist_to_pole(&joint, swing, end, pole), swing) : swing);
}

static trp_vec3 signs_of(trp_vec3 v)
{
    return (trp_vec3){copysignf(1, v.x), copysignf(1, v.y), copysignf(1, v.z)};
}

static void orient_end(const trp_locals *locals, const trp_reach_desc *limb, const trp_mat34 *base)
{
    const trp_mat34 within =
        trp_joint_within(locals, trp_parent_of(locals, limb->end), trp_parent_of(locals, limb->root));
    const trp_mat34 parent = trp_mat34_mul(base, &within);
    trp_mat34 into_parent;
    if (!trp_mat34_invert(&parent, &into_parent))
        return;
    /* Mirrors stay as they are: the end's own is taken out, and the whole chain's is put where decomposing puts it. */
    trp_vec3 mirror = signs_of(trp_lanes_transform(locals->joints, limb->end).scale);
    mirror.x *= mirror.x * mirror.y * mirror.z * trp_mat34_determinant(&parent) < 0 ? -1.0F : 1.0F;
    const trp_mat34 wanted = trp_mat34_from_transform(
        &(trp_transform){.rotation = trp_quat_normalize(*limb->end_rotation), .scale = mirror});
    const trp_mat34 local = trp_mat34_mul(&into_parent, &wanted);
    trp_lanes_set_rotation(locals->joints, limb->end, trp_mat34_decompose(&local).rotation);
}

void trp_reach_joints(const trp_locals *locals, const trp_reach_desc *limb, float weight)
{
    const uint32_t joints[] = {limb->root, limb->middle, limb->end};
    trp_quat before[TRP_COUNT_OF(joints)];
    for (size_t i = 0; i < TRP_COUNT_OF(joints); i++)
        before[i] = trp_lanes_rotation(locals->joints, joints[i]);
    const trp_mat34 base = trp_joint_placed(locals, trp_parent_of(locals, limb->root), limb->placement);
    place_end(locals, limb, &base);
    if (limb->end_rotation)
        orient_end(locals, limb, &base);
    for (size_t i = 0; weight < 1 && i < TRP_COUNT_OF(joints); i++) {
        const trp_quat solved = trp_lanes_rotation(locals->joints, joints[i]);
        trp_lanes_set_rotation(locals->joints, joints[i], trp_quat_slerp(before[i], solved, weight));
    }
}

trp_status trp_pose_reach(trp_pose *pose, const trp_reach_desc *desc, float weight, trp_error *err)
{
    trp_reach_desc limb;
    TRP_TRY(TRP_DESC_COPY(trp_reach_desc, &limb, desc, err));
    TRP_TRY(trp_check_joint(pose, limb.middle, err));
    TRP_TRY(trp_check_below(pose->asset, limb.middle, limb.root, err));
    TRP_TRY(trp_check_below(pose->asset, limb.end, limb.middle, err));
    TRP_TRY(trp_check_goal(limb.target, limb.placement, weight, err));
    if ((limb.pole && !trp_vec3_is_finite(*limb.pole)) ||
        (limb.end_rotation && !trp_quat_is_finite(*limb.end_rotation)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the pole or the end's rotation is not finite");
    if (weight > 0) {
        trp_note_override(pose, limb.root, TRP_BY_IK);
        trp_note_override(pose, limb.middle, TRP_BY_IK);
        trp_note_override(pose, limb.end, TRP_BY_IK);
        trp_reach_joints(&pose->locals, &limb, weight);
        trp_pose_changed(pose);
    }
    return TRP_OK;
}
