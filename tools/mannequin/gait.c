/* A planted foot is placed on the moving ground and rolls from heel to ball. A swinging leg is keyed by its hip and
 * knee angles, as gait is measured, and meets the planted foot at both ends with the same velocity. */
#include "gait.h"

#include "motion_math.h"

enum {
    SWING_KEYS = 4
};

/* A leg seen from the side. The hip angle is the thigh's, forwards from the vertical. */
typedef struct leg_angles {
    float phase;
    float hip_deg;
    float knee_deg;
} leg_angles;

/* A cosine, and the phase of the cycle at which it peaks. */
typedef struct rhythm {
    float size;
    float peak;
} rhythm;

/* Phases run from 0 to 1, starting at the left heel strike. Lengths are metres and angles degrees. */
typedef struct gait {
    float seconds;
    float speed;
    float toe_off;    /* the phase at which the foot leaves the ground */
    float strike_z;   /* where the ankle would be at heel strike, were the foot flat */
    float track_x;    /* from the centre line to a planted ankle */
    float swing_out;  /* how much wider a swinging foot passes */
    float toe_out;    /* yaw of the feet */
    curve foot_pitch; /* over the whole cycle */
    leg_angles swing[SWING_KEYS];
    float pelvis_height;
    float pelvis_pitch;
    float chest_pitch;
    rhythm bob, surge, chest_nod, rifle_bounce; /* twice a cycle */
    rhythm sway, pelvis_yaw, pelvis_roll, chest_yaw, chest_roll, rifle_swing;
    trp_vec3 rifle_shift; /* from where it is carried when standing */
    float rifle_raise;
} gait;

static const curve_key WALK_FOOT_PITCH[] = {{0, -22},   {0.12F, 0},  {0.3F, 0},   {0.42F, 4.5F}, {0.5F, 17},
                                            {0.6F, 58}, {0.66F, 66}, {0.77F, 30}, {0.88F, -3},   {1, -22}};
static const gait WALK = {
    .seconds = WALK_SECONDS,
    .speed = WALK_SPEED,
    .toe_off = 0.6F,
    .strike_z = 0.33F,
    .track_x = 0.075F,
    .swing_out = 0.018F,
    .toe_out = 6,
    .foot_pitch = CURVE(WALK_FOOT_PITCH),
    .swing = {{0.69F, 9, 64}, {0.8F, 27, 57}, {0.87F, 30, 35}, {0.97F, 25, 6}},
    .pelvis_height = 0.9545F,
    .pelvis_pitch = 3.5F,
    .chest_pitch = 4,
    .bob = {0.0155F, 0.28F},
    .surge = {0.008F, 0.14F},
    .chest_nod = {0.8F, 0.12F},
    .rifle_bounce = {0.006F, 0.36F},
    .sway = {0.02F, 0.28F},
    .pelvis_yaw = {7, 0.52F},
    .pelvis_roll = {3, 0.14F},
    .chest_yaw = {5, 0.03F},
    .chest_roll = {1.2F, 0.72F},
    .rifle_swing = {0.012F, 0.1F},
};

static const curve_key RUN_FOOT_PITCH[] = {{0, -10},     {0.05F, 0},   {0.1F, 0},   {0.2F, 23},
                                           {0.286F, 57}, {0.38F, 90},  {0.5F, 108}, {0.66F, 68},
                                           {0.84F, 4},   {0.95F, -13}, {1, -10}};
static const gait RUN = {
    .seconds = RUN_SECONDS,
    .speed = RUN_SPEED,
    .toe_off = 2.0F / 7,
    .strike_z = 0.24F,
    .track_x = 0.055F,
    .swing_out = 0.045F,
    .toe_out = 4,
    .foot_pitch = {RUN_FOOT_PITCH, LENGTH_OF(RUN_FOOT_PITCH), 150, 150},
    .swing = {{0.37F, -23, 46}, {0.6F, 20, 114}, {0.79F, 54, 78}, {0.95F, 33, 25}},
    .pelvis_height = 0.923F,
    .pelvis_pitch = 11,
    .chest_pitch = 15,
    .bob = {0.031F, 0.36F},
    .surge = {0.008F, 0.02F},
    .chest_nod = {1.8F, 0.17F},
    .rifle_bounce = {0.012F, 0.45F},
    .sway = {0.012F, 0.16F},
    .pelvis_yaw = {8, 0.38F},
    .pelvis_roll = {4, 0.12F},
    .chest_yaw = {11, 0.9F},
    .chest_roll = {2, 0.64F},
    .rifle_swing = {0.025F, 0.96F},
    .rifle_shift = {0, 0.025F, 0.005F},
    .rifle_raise = 20,
};

static float per_stride(rhythm beat, float phase)
{
    return beat.size * wave(phase, beat.peak);
}

static float per_step(rhythm beat, float phase)
{
    return beat.size * wave(2 * phase, 2 * beat.peak);
}

static trp_transform pelvis_at(const gait *style, float phase)
{
    const trp_vec3 position = {per_stride(style->sway, phase), style->pelvis_height + per_step(style->bob, phase),
                               per_step(style->surge, phase)};
    return rigid(position, turn(per_stride(style->pelvis_yaw, phase), style->pelvis_pitch,
                                per_stride(style->pelvis_roll, phase)));
}

static trp_vec3 left_hip_at(const gait *style, const pose *rest, float phase)
{
    return rigid_point(pelvis_at(style, phase), rest->local[JOINT_THIGH_L].translation);
}

/* The toes lie flat while the heel starts to lift. Then they can bend no further, and tip up too. */
static float toe_bend_deg(float foot_pitch)
{
    const float free_bend = 20;
    const float stiff_bend = 15;
    if (foot_pitch < free_bend)
        return fmaxf(foot_pitch, 0);
    return free_bend + stiff_bend * tanhf((foot_pitch - free_bend) / stiff_bend);
}

/* The foot rocks on its heel, then on its ball and the tips of its toes. */
static trp_vec3 planted_ankle(const gait *style, const pose *rest, float phase)
{
    const float ankle_height = pose_in_model(rest, JOINT_FOOT_L).translation.y;
    const float pitch = curve_at(style->foot_pitch, phase);
    const trp_vec3 contact = {0, -ankle_height, pitch < 0 ? SOLE_HEEL_Z : SOLE_TOE_Z};
    const trp_vec3 flat = {style->track_x, ankle_height, style->strike_z - style->speed * style->seconds * phase};
    const trp_vec3 on_ground = rigid_point(rigid(flat, turn(style->toe_out, 0, 0)), contact);

    const trp_vec3 ball = rest->local[JOINT_BALL_L].translation;
    const trp_vec3 bent = rigid_point(rigid(ball, turn(0, -toe_bend_deg(pitch), 0)), trp_vec3_sub(contact, ball));
    return trp_vec3_sub(on_ground, trp_quat_rotate(turn(style->toe_out, pitch, 0), bent));
}

/* The thigh and the calf are equally long. */
static float leg_bone_length(const pose *rest)
{
    return trp_vec3_length(rest->local[JOINT_CALF_L].translation);
}

static leg_angles planted_angles(const gait *style, const pose *rest, float phase)
{
    const trp_vec3 leg = trp_vec3_sub(planted_ankle(style, rest, phase), left_hip_at(style, rest, phase));
    const float knee = limb_bend(leg_bone_length(rest), leg_bone_length(rest), hypotf(leg.y, leg.z));
    return (leg_angles){phase, (atan2f(leg.z, -leg.y) + knee / 2) / DEGREE, knee / DEGREE};
}

static leg_angles swinging_angles(const gait *style, const pose *rest, float phase)
{
    const float step = 0.002F;
    const leg_angles leaving = planted_angles(style, rest, style->toe_off - step);
    const leg_angles lifted = planted_angles(style, rest, style->toe_off);
    const leg_angles struck = planted_angles(style, rest, 0);
    const leg_angles landed = planted_angles(style, rest, step);

    curve_key hip[SWING_KEYS + 2] = {{lifted.phase, lifted.hip_deg}, [SWING_KEYS + 1] = {1, struck.hip_deg}};
    curve_key knee[SWING_KEYS + 2] = {{lifted.phase, lifted.knee_deg}, [SWING_KEYS + 1] = {1, struck.knee_deg}};
    for (size_t i = 0; i < SWING_KEYS; i++) {
        hip[i + 1] = (curve_key){style->swing[i].phase, style->swing[i].hip_deg};
        knee[i + 1] = (curve_key){style->swing[i].phase, style->swing[i].knee_deg};
    }
    const curve hip_path = {hip, LENGTH_OF(hip), (lifted.hip_deg - leaving.hip_deg) / step,
                            (landed.hip_deg - struck.hip_deg) / step};
    const curve knee_path = {knee, LENGTH_OF(knee), (lifted.knee_deg - leaving.knee_deg) / step,
                             (landed.knee_deg - struck.knee_deg) / step};
    return (leg_angles){phase, curve_at(hip_path, phase), curve_at(knee_path, phase)};
}

static trp_vec3 swinging_ankle(const gait *style, const pose *rest, float phase)
{
    const leg_angles leg = swinging_angles(style, rest, phase);
    const float thigh = leg.hip_deg * DEGREE;
    const float calf = (leg.hip_deg - leg.knee_deg) * DEGREE;
    const float progress = (phase - style->toe_off) / (1 - style->toe_off);
    const float track =
        trp_lerp(planted_ankle(style, rest, style->toe_off).x, planted_ankle(style, rest, 0).x, ease(0, 1, progress));
    const trp_vec3 hip = left_hip_at(style, rest, phase);
    return (trp_vec3){track + style->swing_out * (1 - wave(progress, 0)) / 2,
                      hip.y - leg_bone_length(rest) * (cosf(thigh) + cosf(calf)),
                      hip.z + leg_bone_length(rest) * (sinf(thigh) + sinf(calf))};
}

/* The right foot does what the left did half a cycle before, mirrored. */
static foot_control foot_at(const gait *style, float cycle_phase, side which)
{
    const pose rest = rest_pose();
    const float phase = fmodf(cycle_phase + (which == SIDE_LEFT ? 0 : 0.5F), 1);
    const float pitch = curve_at(style->foot_pitch, phase);
    const trp_vec3 ankle =
        phase <= style->toe_off ? planted_ankle(style, &rest, phase) : swinging_ankle(style, &rest, phase);
    const float toes_released = ease(style->toe_off + 0.03F, style->toe_off + 0.2F, phase);
    return (foot_control){.ankle = point_on_side(ankle, which),
                          .yaw_deg = which == SIDE_LEFT ? style->toe_out : -style->toe_out,
                          .pitch_deg = pitch,
                          .toe_bend_deg = toe_bend_deg(pitch) * (1 - toes_released)};
}

static controls gait_at(const gait *style, float seconds)
{
    const float phase = seconds / style->seconds;
    const float chest_yaw = per_stride(style->chest_yaw, phase);
    const float nod = per_step(style->chest_nod, phase);
    controls body = rig_ready();
    body.pelvis = pelvis_at(style, phase);
    body.chest = turn(chest_yaw - 6, style->chest_pitch + nod, per_stride(style->chest_roll, phase));
    body.head = turn(0.12F * chest_yaw, 0.3F * style->chest_pitch + 0.3F * nod, 0);
    for (side s = SIDE_LEFT; s < SIDE_COUNT; s++)
        body.feet[s] = foot_at(style, phase, s);

    /* The rifle has weight, so it trails the chest. */
    const trp_vec3 lag = {per_stride(style->rifle_swing, phase), per_step(style->rifle_bounce, phase), 0};
    const float muzzle_lift = style->rifle_raise + 150 * lag.y;
    body.rifle.translation = trp_vec3_add(body.rifle.translation, trp_vec3_add(style->rifle_shift, lag));
    body.rifle.rotation = trp_quat_mul(body.rifle.rotation, turn(0, -muzzle_lift, 0));
    return body;
}

controls gait_walk(float seconds)
{
    return gait_at(&WALK, seconds);
}

controls gait_run(float seconds)
{
    return gait_at(&RUN, seconds);
}
