/* A planted foot is placed on the moving ground and rolls from heel to ball. A swinging leg is keyed by its hip and
 * knee angles, as gait is measured, and meets the planted foot at both ends with the same velocity. */
#include "gait.h"

#include "gait_styles.h"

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
    const trp_vec3 position = {per_stride(style->sway, phase),
                               style->legs.pelvis_height + per_step(style->legs.bob, phase),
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
    const float pitch = curve_at(style->legs.foot_pitch, phase);
    const trp_vec3 contact = {0, -ankle_height, pitch < 0 ? SOLE_HEEL_Z : SOLE_TOE_Z};
    const trp_vec3 flat = {style->track_x, ankle_height, style->legs.strike_z - style->speed * style->seconds * phase};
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
    const leg_angles leaving = planted_angles(style, rest, style->legs.toe_off - step);
    const leg_angles lifted = planted_angles(style, rest, style->legs.toe_off);
    const leg_angles struck = planted_angles(style, rest, 0);
    const leg_angles landed = planted_angles(style, rest, step);

    curve_key hip[SWING_KEYS + 2] = {{lifted.phase, lifted.hip_deg}, [SWING_KEYS + 1] = {1, struck.hip_deg}};
    curve_key knee[SWING_KEYS + 2] = {{lifted.phase, lifted.knee_deg}, [SWING_KEYS + 1] = {1, struck.knee_deg}};
    for (size_t i = 0; i < SWING_KEYS; i++) {
        hip[i + 1] = (curve_key){style->legs.swing[i].phase, style->legs.swing[i].hip_deg};
        knee[i + 1] = (curve_key){style->legs.swing[i].phase, style->legs.swing[i].knee_deg};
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
    const float progress = (phase - style->legs.toe_off) / (1 - style->legs.toe_off);
    const float track = trp_lerp(planted_ankle(style, rest, style->legs.toe_off).x, planted_ankle(style, rest, 0).x,
                                 ease(0, 1, progress));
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
    const float pitch = curve_at(style->legs.foot_pitch, phase);
    const trp_vec3 ankle =
        phase <= style->legs.toe_off ? planted_ankle(style, &rest, phase) : swinging_ankle(style, &rest, phase);
    const float toes_released = ease(style->legs.toe_off + 0.03F, style->legs.toe_off + 0.2F, phase);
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
    return gait_at(&WALK_STYLE, seconds);
}

controls gait_run(float seconds)
{
    return gait_at(&RUN_STYLE, seconds);
}

static controls gait_with_legs(gait style, const footwork *legs, float seconds)
{
    style.legs = *legs;
    return gait_at(&style, seconds);
}

controls gait_march(float seconds)
{
    return gait_with_legs(WALK_STYLE, &MARCH_LEGS, seconds);
}

controls gait_charge(float seconds)
{
    return gait_with_legs(RUN_STYLE, &CHARGE_LEGS, seconds);
}
