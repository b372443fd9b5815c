#include "actions.h"

#include "gait.h"
#include "motion_math.h"

/* The actions that stand share one footing, so that fades between them do not slide. */
static controls standing(void)
{
    controls body = rig_ready();
    const float ankle_height = body.feet[SIDE_LEFT].ankle.y;
    body.feet[SIDE_LEFT] = (foot_control){.ankle = {0.14F, ankle_height, 0.07F}, .yaw_deg = 7};
    body.feet[SIDE_RIGHT] = (foot_control){.ankle = {-0.15F, ankle_height, -0.11F}, .yaw_deg = -20};
    body.pelvis = rigid((trp_vec3){0, 0.964F, 0}, turn(0, 2, 0));
    return body;
}

static void shift(trp_transform *moved, float x, float y, float z)
{
    moved->translation = trp_vec3_add(moved->translation, (trp_vec3){x, y, z});
}

static void twist(trp_quat *turned, float yaw_deg, float pitch_deg, float roll_deg)
{
    *turned = trp_quat_mul(*turned, turn(yaw_deg, pitch_deg, roll_deg));
}

controls action_idle(float seconds)
{
    static const curve_key GLANCE[] = {{0, 0},      {0.4F, 0},   {1.0F, 20}, {1.6F, 22},
                                       {2.4F, -14}, {3.0F, -16}, {3.7F, 0},  {IDLE_SECONDS, 0}};
    const float phase = seconds / IDLE_SECONDS;
    const float weight_left = wave(phase, 0.25F);
    const float breath = wave(phase, 0.4F);
    const float glance = curve_at((curve)CURVE(GLANCE), seconds);
    controls body = standing();
    shift(&body.pelvis, 0.018F * weight_left, 0, 0.008F * weight_left);
    twist(&body.pelvis.rotation, 0, 0, 1.6F * weight_left);
    body.chest = turn(-8 + 0.15F * glance, 1 - 1.2F * breath, -0.8F * weight_left);
    body.head = turn(glance, 1, 0);
    shift(&body.rifle, 0, 0.004F * breath, 0);
    return body;
}

/* `kick` is 1 at the height of the recoil. */
static controls aiming(float phase, float kick)
{
    const float breath = wave(phase, 0.25F);
    controls body = standing();
    shift(&body.pelvis, 0.003F * breath, -0.02F, 0.005F - 0.006F * kick);
    body.chest = trp_quat_mul(turn(0, 9 - 0.5F * breath - 2.5F * kick, 0), turn(-36 - 2 * kick, 0, 0));
    body.head = turn(-5, 5 - 1.5F * kick, 14);
    body.neck_crane = turn(0, 20, 16);
    body.elbow_lift = 1;
    body.left_hand.rotation = turn(-32, -22, 0);

    /* The butt stays in the shoulder, while the barrel is pointed in model space. */
    const trp_vec3 shoulder = {-0.1F, 0.195F, 0.105F - 0.014F * kick};
    const trp_vec3 butt = {0, 0.06F, -0.25F};
    const trp_quat barrel = turn(0.3F * breath, 0.25F * wave(2 * phase, 0.25F) - 3.5F * kick, 0);
    body.rifle.rotation = trp_quat_mul(trp_quat_conjugate(body.chest), barrel);
    body.rifle.translation = trp_vec3_sub(shoulder, trp_quat_rotate(body.rifle.rotation, butt));
    return body;
}

controls action_aim(float seconds)
{
    return aiming(seconds / AIM_SECONDS, 0);
}

controls action_shoot(float seconds)
{
    static const curve_key KICK[] = {{0, 0}, {0.05F, 1}, {0.25F, -0.1F}, {SHOOT_SECONDS, 0}};
    return aiming(0, curve_at((curve)CURVE(KICK), seconds));
}

/* The magazine in the rifle's frame: straight down out of its well, to the belt, and back the same way. */
static trp_transform carried_magazine(const controls *body, float seconds)
{
    static const curve_key DROP[] = {{MAGAZINE_OUT_SECONDS, 0}, {0.6F, 0.12F}, {1.4F, 0.12F}, {MAGAZINE_IN_SECONDS, 0}};
    static const curve_key TO_BELT[] = {{0.5F, 0}, {0.9F, 1}, {1.05F, 1}, {1.47F, 0}};
    const float rummage = ease(0.8F, 0.97F, seconds) - ease(0.97F, 1.15F, seconds);
    const trp_transform belt_in_chest = rigid((trp_vec3){0.19F, -0.24F - 0.04F * rummage, 0.11F}, turn(20, 50, 0));
    const trp_transform at_belt = rigid_mul(rigid_inverse(body->rifle), belt_in_chest);
    trp_transform under_well = body->magazine;
    shift(&under_well, 0, -curve_at((curve)CURVE(DROP), seconds), 0);
    return trp_transform_mix(&under_well, &at_belt, curve_at((curve)CURVE(TO_BELT), seconds));
}

controls action_reload(float seconds)
{
    const float raised = ease(0, 0.45F, seconds) - ease(1.7F, RELOAD_SECONDS, seconds);
    const float reaching = ease(0.45F, 0.95F, seconds) - ease(1, 1.5F, seconds);
    const float tug = ease(MAGAZINE_OUT_SECONDS, 0.5F, seconds) - ease(0.5F, 0.75F, seconds);
    const float slap = ease(1.54F, 1.63F, seconds) - ease(1.63F, 1.85F, seconds);
    controls body = action_idle(0);
    shift(&body.pelvis, 0.012F * reaching, -0.004F * raised, 0);
    twist(&body.chest, -4 * raised + 11 * reaching, 2 * raised - slap, -2.5F * reaching);
    twist(&body.head, -6 * raised + 14 * reaching, 15 * raised + 6 * reaching, 0);

    const trp_transform presented = rigid((trp_vec3){-0.11F, 0.04F, 0.31F}, turn(30, -22, 22));
    body.rifle = trp_transform_mix(&body.rifle, &presented, raised);
    shift(&body.rifle, 0, 0.014F * slap - 0.012F * tug, 0);
    twist(&body.rifle.rotation, 0, 2 * tug - 3 * slap, 0);
    body.magazine = carried_magazine(&body, seconds);

    /* Between the fore-grip and the magazine the hand swings wide, to pass both. */
    const float on_magazine = ease(0.03F, 0.36F, seconds) - ease(1.68F, 2.05F, seconds);
    const trp_transform grasp = rigid_mul(body.magazine, rigid((trp_vec3){0.004F, -0.025F, 0.008F}, turn(-50, 0, 0)));
    body.left_hand = trp_transform_mix(&body.left_hand, &grasp, on_magazine);
    shift(&body.left_hand, 0.2F * on_magazine * (1 - on_magazine), 0, 0);
    return body;
}

/* It keeps the march's steps, since feet would slide in a fade from a stride to a stand. */
controls action_strike(float seconds)
{
    const float lunge = ease(0.2F, 0.57F, seconds) - ease(0.6F, 0.98F, seconds);
    const float thrust = ease(0.4F, 0.55F, seconds) - ease(0.62F, 0.9F, seconds);
    const controls marching = gait_march(seconds);
    controls body = aiming(0, 0);
    body.pelvis = marching.pelvis;
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++)
        body.feet[s] = marching.feet[s];
    shift(&body.pelvis, 0, -0.2F * lunge, 0.1F * lunge);
    twist(&body.pelvis.rotation, 0, 22 * lunge, 0);
    body.rifle.translation = trp_vec3_add(
        body.rifle.translation, trp_quat_rotate(body.rifle.rotation, (trp_vec3){0, -0.06F * thrust, 0.06F * thrust}));
    return body;
}
