#include "rig.h"

#include "motion_math.h"

controls rig_ready(void)
{
    const pose rest = rest_pose();
    controls ready = {
        .pelvis = rest.local[JOINT_PELVIS],
        .chest = TRP_QUAT_IDENTITY,
        .head = TRP_QUAT_IDENTITY,
        .neck_crane = TRP_QUAT_IDENTITY,
        .rifle = rigid((trp_vec3){-0.07F, -0.085F, 0.265F}, turn(46, 20, -8)),
        .left_hand = rigid((trp_vec3){0, 0, 0.27F}, turn(-45, -8, 0)),
        .magazine = rest.local[JOINT_MAGAZINE],
    };
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++)
        ready.feet[s].ankle = pose_in_model(&rest, joint_on_side(JOINT_FOOT_L, s)).translation;
    return ready;
}

float limb_bend(float upper_length, float lower_length, float reach)
{
    const float excess = reach * reach - upper_length * upper_length - lower_length * lower_length;
    return acosf(trp_clamp(excess / (2 * upper_length * lower_length), -1, 1));
}

static void orient(pose *posed, joint which, trp_quat in_model)
{
    const trp_quat parent = pose_in_model(posed, joint_parent(which)).rotation;
    posed->local[which].rotation = trp_quat_mul(trp_quat_conjugate(parent), in_model);
}

/* Two-bone IK. The middle joint juts towards `pole`; `fold` is 1 for a knee and -1 for an elbow. */
static void reach_for(pose *posed, joint end, trp_transform goal, trp_vec3 pole, float fold)
{
    const joint lower = joint_parent(end);
    const joint upper = joint_parent(lower);
    const float upper_length = trp_vec3_length(posed->local[lower].translation);
    const float lower_length = trp_vec3_length(posed->local[end].translation);
    const trp_vec3 goal_to_base = trp_vec3_sub(pose_in_model(posed, upper).translation, goal.translation);
    const float bend = fold * limb_bend(upper_length, lower_length, trp_vec3_length(goal_to_base));
    const float splay = atan2f(lower_length * sinf(bend), upper_length + lower_length * cosf(bend));

    const trp_vec3 y = trp_vec3_normalize(goal_to_base);
    const trp_vec3 x = trp_vec3_normalize(trp_vec3_cross(y, trp_vec3_scale(pole, fold)));
    const trp_quat straight = trp_quat_from_axes(x, y, trp_vec3_cross(x, y));
    orient(posed, upper, trp_quat_mul(straight, turn(0, -splay / DEGREE, 0)));
    posed->local[lower].rotation = turn(0, bend / DEGREE, 0);
    orient(posed, end, goal.rotation);
}

static void solve_spine(pose *posed, const controls *wanted)
{
    posed->local[JOINT_PELVIS] = wanted->pelvis;
    orient(posed, JOINT_SPINE_01, trp_quat_slerp(wanted->pelvis.rotation, wanted->chest, 0.3F));
    orient(posed, JOINT_SPINE_02, trp_quat_slerp(wanted->pelvis.rotation, wanted->chest, 0.68F));
    orient(posed, JOINT_SPINE_03, wanted->chest);
    orient(posed, JOINT_NECK, trp_quat_mul(wanted->neck_crane, trp_quat_slerp(wanted->chest, wanted->head, 0.55F)));
    orient(posed, JOINT_HEAD, wanted->head);
}

static void solve_leg(pose *posed, foot_control foot, side which)
{
    const trp_vec3 pole = trp_quat_rotate(turn(foot.yaw_deg, 0, 0), (trp_vec3){0, 0, 1});
    const trp_transform goal = rigid(foot.ankle, turn(foot.yaw_deg, foot.pitch_deg, 0));
    reach_for(posed, joint_on_side(JOINT_FOOT_L, which), goal, pole, 1);
    posed->local[joint_on_side(JOINT_BALL_L, which)].rotation = turn(0, -foot.toe_bend_deg, 0);
}

static void solve_arm(pose *posed, const controls *wanted, trp_transform handle, side which)
{
    /* Shoulders come forward to hold a rifle, the leading one most. */
    const float shrug_deg = 5 * wanted->elbow_lift;
    posed->local[joint_on_side(JOINT_CLAVICLE_L, which)].rotation =
        which == SIDE_LEFT ? turn(-12, 0, -2) : turn(4, 0, 2 - shrug_deg);
    const trp_vec3 tucked = {0.55F, -0.6F, -0.6F};
    const trp_vec3 raised = which == SIDE_LEFT ? (trp_vec3){0.7F, -1, 0} : (trp_vec3){0.9F, -0.8F, -0.4F};
    const trp_vec3 pole = point_on_side(trp_vec3_lerp(tucked, raised, wanted->elbow_lift), which);
    reach_for(posed, joint_on_side(JOINT_HAND_L, which), rigid_mul(handle, hand_on_handle(which)),
              trp_quat_rotate(wanted->chest, pole), -1);
}

pose rig_solve(const controls *wanted)
{
    pose posed = rest_pose();
    solve_spine(&posed, wanted);
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++)
        solve_leg(&posed, wanted->feet[s], s);

    solve_arm(&posed, wanted, rigid_mul(pose_in_model(&posed, JOINT_SPINE_03), wanted->rifle), SIDE_RIGHT);
    pose_put_rifle_in_hand(&posed);
    posed.local[JOINT_MAGAZINE] = wanted->magazine;
    solve_arm(&posed, wanted, rigid_mul(pose_in_model(&posed, JOINT_RIFLE), wanted->left_hand), SIDE_LEFT);
    return posed;
}
