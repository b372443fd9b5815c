#include "pose/body/feet.h"

#include "pose/body/frame.h"

static const trp_vec3 UP = {0, 1, 0};

/* In lengths of the leg: how far a locked foot may be dragged, how high it then steps, how far up or down the ground is
 * believed, and how far the foot climbs in a second to reach it. */
static const float LEASH = 0.22F, STEP_HEIGHT = 0.08F, FARTHEST_GROUND = 0.7F, CLIMB = 4;
static const float WIDEST_TWIST = 0.8F, TILT_RATE = 6; /* in radians, and those per second */
static const float PLANTED = 0.8F, LETTING_GO_S = 0.18F, LOOK_AHEAD_S = 0.07F, HIPS_LAG_S = 0.07F;
static const float STEEPEST = 0.6F;     /* the least y of a normal; anything steeper is the edge of a step */
static const float STRAIGHTEST = 0.99F; /* a knee that is pulled straighter would snap */

void trp_legs_make(const trp_asset *asset, trp_legs *legs)
{
    const trp_locals rest = {asset, asset->rest_lanes, NULL};
    for (uint32_t i = 0; i < asset->body.leg_count; i++) {
        trp_leg_joints *leg = &legs->joints[i];
        if (!trp_find_leg(asset, &asset->body.legs[i], leg))
            return;
        legs->hips = i == 0 ? asset->joints[leg->hip].parent : legs->hips;
        while (legs->hips != TRP_NONE && trp_check_below(asset, leg->hip, legs->hips, NULL) != TRP_OK)
            legs->hips = asset->joints[legs->hips].parent;
        const trp_mat34 ankle = trp_joint_within(&rest, leg->ankle, TRP_NONE),
                        toe = trp_joint_within(&rest, leg->toe, TRP_NONE);
        const trp_vec3 side = trp_vec3_cross(UP, trp_vec3_sub(trp_mat34_column(&toe, 3), trp_mat34_column(&ankle, 3)));
        legs->sides[i] = trp_mat34_transposed_direction(&ankle, trp_vec3_length(side) > 0 ? side : (trp_vec3){1, 0, 0});
    }
    legs->count = legs->hips != TRP_NONE ? asset->body.leg_count : 0;
}

/* One leg in this frame, in the world. */
typedef struct leg_frame {
    const trp_feet_desc *desc;
    float step_s, base, length;
    trp_vec3 hip, ankle, toe, across; /* as animated, with the toe taken down to the clips' ground */
    trp_quat rotation;
    trp_vec3 target; /* of the ankle */
} leg_frame;

typedef struct plane {
    float height; /* at one place */
    trp_vec3 normal;
} plane;

static float height_at(trp_vec3 point, trp_vec3 normal, trp_vec3 at)
{
    return point.y - (normal.x * (at.x - point.x) + normal.z * (at.z - point.z)) / TRP_MAX(normal.y, STEEPEST);
}

/* Raises *highest to the ground that is found at `probe`, carried on to `at`. */
static void probe_ground(const leg_frame *leg, trp_vec3 probe, trp_vec3 at, plane *highest)
{
    trp_vec3 point = {probe.x, leg->base, probe.z}, normal = UP;
    const trp_feet_desc *desc = leg->desc;
    if (!desc->ground || !desc->ground(desc->user, point, &point.y, &normal) ||
        !(fabsf(point.y - leg->base) < FARTHEST_GROUND * leg->length))
        return;
    normal = trp_vec3_normalize(normal);
    normal = normal.y >= STEEPEST ? normal : UP;
    if (height_at(point, normal, at) > highest->height)
        *highest = (plane){height_at(point, normal, at), normal};
}

/* Moves a free foot's ground to `toe`, and towards the highest under its toe, its heel and the way ahead of it. Gives
 * whether it is there. */
static bool follow_ground(const leg_frame *leg, trp_foot *foot, trp_vec3 toe, bool is_planted)
{
    plane ground = {-INFINITY, UP};
    probe_ground(leg, toe, toe, &ground);
    probe_ground(leg, trp_vec3_add(toe, trp_vec3_sub(leg->ankle, leg->toe)), toe, &ground);
    if (!is_planted && leg->step_s > 0)
        probe_ground(leg, trp_vec3_lerp(toe, foot->point, -LOOK_AHEAD_S / leg->step_s), toe, &ground);
    ground.height = isfinite(ground.height) ? ground.height : leg->base;

    const float climb = leg->step_s > 0 ? CLIMB * leg->length * leg->step_s : INFINITY;
    const float tilt = leg->step_s > 0 ? TILT_RATE * leg->step_s : INFINITY;
    const float shown = height_at(foot->point, foot->normal, toe),
                askew = trp_vec3_distance(foot->normal, ground.normal);
    foot->point = (trp_vec3){toe.x, trp_clamp(ground.height, shown - climb, shown + climb), toe.z};
    foot->normal = trp_vec3_normalize(trp_vec3_lerp(foot->normal, ground.normal, askew > tilt ? tilt / askew : 1));
    return foot->point.y == ground.height && askew <= tilt;
}

static void hold(const leg_frame *leg, trp_foot *foot, bool is_planted)
{
    foot->offset = trp_vec3_across(trp_vec3_sub(foot->point, leg->toe), UP);
    foot->yaw = trp_atan2f(trp_vec3_cross(leg->across, foot->across).y, trp_vec3_dot(leg->across, foot->across));
    foot->is_stepping =
        (float)(is_planted && (trp_vec3_length(foot->offset) > LEASH * leg->length || fabsf(foot->yaw) > WIDEST_TWIST));
    foot->is_locked = (float)(is_planted && foot->is_stepping == 0);
    foot->let_go = 0;
}

/* Leaves the ankle's target and rotation in *leg. */
static void place_foot(leg_frame *leg, trp_foot *foot, bool is_planted)
{
    const bool was_locked = foot->is_locked != 0;
    if (was_locked)
        hold(leg, foot, is_planted);
    if (!was_locked)
        foot->let_go = trp_clamp(foot->let_go + leg->step_s / LETTING_GO_S, 0, 1);
    const float t = foot->let_go, left = 1 - t * t * (3 - 2 * t);
    const trp_quat twist = trp_quat_axis_angle(UP, left * foot->yaw);
    if (!was_locked) {
        foot->is_stepping = t < 1 ? foot->is_stepping : 0;
        const bool has_landed =
            follow_ground(leg, foot, trp_vec3_add(leg->toe, trp_vec3_scale(foot->offset, left)), is_planted);
        foot->is_locked = (float)(is_planted && has_landed && foot->is_stepping == 0);
        foot->across = trp_quat_rotate(twist, leg->across);
    }
    const trp_quat turn = trp_quat_mul(trp_quat_between(UP, foot->normal), twist);
    leg->target = trp_vec3_add(foot->point, trp_quat_rotate(turn, trp_vec3_sub(leg->ankle, leg->toe)));
    leg->target.y += foot->is_stepping != 0 ? STEP_HEIGHT * leg->length * 4 * t * (1 - t) : 0;
    leg->rotation = trp_quat_mul(turn, leg->rotation);
}

/* hips is their matrix in the world. Only the legs are worked out, since the pose is about to change. */
static leg_frame read_leg(const trp_pose *pose, uint32_t index, const trp_mat34 *hips, float base)
{
    const trp_locals *locals = &pose->locals;
    const trp_leg_joints *joints = &pose->legs.joints[index];
    const trp_mat34 within = trp_joint_within(locals, joints->ankle, pose->legs.hips);
    const trp_mat34 ankle = trp_mat34_mul(hips, &within);
    const trp_vec3 knee = trp_mat34_point(hips, trp_joint_origin(locals, joints->knee, pose->legs.hips));
    leg_frame leg = {.base = base,
                     .hip = trp_mat34_point(hips, trp_joint_origin(locals, joints->hip, pose->legs.hips)),
                     .ankle = trp_mat34_column(&ankle, 3),
                     .toe = trp_mat34_point(&ankle, trp_joint_origin(locals, joints->toe, joints->ankle)),
                     .across = trp_vec3_across(trp_mat34_direction(&ankle, pose->legs.sides[index]), UP),
                     .rotation = trp_mat34_decompose(&ankle).rotation};
    leg.toe.y = leg.base;
    leg.length = trp_vec3_distance(leg.hip, knee) + trp_vec3_distance(knee, leg.ankle);
    return leg;
}

/* The most that the hips may rise, from where they are animated, for the leg to reach its target. */
static float highest_rise(const leg_frame *leg)
{
    const float reach = TRP_MAX(trp_vec3_distance(leg->hip, leg->ankle), STRAIGHTEST * leg->length);
    const float spread = trp_vec3_length(trp_vec3_across(trp_vec3_sub(leg->target, leg->hip), UP));
    return leg->target.y - leg->hip.y + sqrtf(TRP_MAX(reach * reach - spread * spread, reach * reach / 4));
}

static void raise_hips(trp_pose *pose, const trp_mat34 *placement, float rise)
{
    const uint32_t hips = pose->legs.hips, parent = trp_parent_of(&pose->locals, hips);
    trp_mat34 space = trp_joint_placed(&pose->locals, parent, placement);
    if (!isfinite(rise) || !trp_mat34_invert(&space, &space))
        return;
    trp_transform local = trp_lanes_transform(pose->locals.joints, hips);
    local.translation = trp_vec3_add(local.translation, trp_mat34_direction(&space, (trp_vec3){0, rise, 0}));
    trp_lanes_set_transform(pose->locals.joints, hips, &local);
}

void trp_plant_feet(trp_pose *pose, const trp_feet_desc *desc, const float *contacts, float weight)
{
    trp_legs *legs = &pose->legs;
    trp_stance *stance = &legs->stance;
    const trp_mat34 placement = desc->placement ? *desc->placement : TRP_MAT34_IDENTITY;
    const bool begins = stance->has_begun == 0 || !isfinite(stance->level) ||
                        trp_is_teleport(&stance->placement, &placement, desc->step);
    const float step_s = begins ? 0 : trp_frame_seconds(desc->step);
    stance->has_begun = (float)(weight > 0);
    stance->placement = placement;
    if (weight == 0)
        return;

    trp_overrides_finish(pose, false);
    const trp_mat34 hips = trp_joint_placed(&pose->locals, legs->hips, &placement);
    leg_frame frames[TRP_MAX_LEGS];
    float level = 0, most = INFINITY;
    for (uint32_t i = 0; i < legs->count; i++) {
        leg_frame *leg = &frames[i];
        *leg = read_leg(pose, i, &hips, placement.m[1][3]);
        leg->desc = desc;
        leg->step_s = step_s;
        if (begins)
            stance->feet[i] = (trp_foot){.normal = UP, .let_go = 1};
        place_foot(leg, &stance->feet[i], contacts[i] >= PLANTED);
        level += stance->feet[i].point.y / (float)legs->count;
        most = fminf(most, highest_rise(leg));
    }
    /* The hips ride above the mean of the feet's ground, so they glide even if the placement leaps up a step. */
    stance->level = begins ? level : trp_lerp(stance->level, level, step_s / (step_s + HIPS_LAG_S));
    raise_hips(pose, &placement, weight * fminf(stance->level - placement.m[1][3], most));

    for (uint32_t i = 0; i < legs->count; i++) {
        const trp_leg_joints *joints = &legs->joints[i];
        const trp_reach_desc limb = {.root = joints->hip,
                                     .middle = joints->knee,
                                     .end = joints->ankle,
                                     .target = &frames[i].target,
                                     .end_rotation = &frames[i].rotation,
                                     .placement = &placement};
        if (trp_vec3_is_finite(frames[i].target))
            trp_reach_joints(&pose->locals, &limb, weight);
    }
    trp_pose_changed(pose);
}
