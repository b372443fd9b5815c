#include "motion_math.h"

#include <math.h>

static float slope_between(curve_key a, curve_key b)
{
    return (b.value - a.value) / (b.time - a.time);
}

static float slope_at(curve path, size_t key)
{
    if (key == 0)
        return path.first_slope;
    if (key == path.count - 1)
        return path.last_slope;
    /* The harmonic mean is small enough that the curve stays between its keys. */
    const float before = slope_between(path.keys[key - 1], path.keys[key]);
    const float after = slope_between(path.keys[key], path.keys[key + 1]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float curve_at(curve path, float time)
{
    size_t key = 0;
    while (key + 2 < path.count && time > path.keys[key + 1].time)
        key++;
    const curve_key from = path.keys[key];
    const curve_key to = path.keys[key + 1];
    const float span = to.time - from.time;
    const float t = trp_clamp((time - from.time) / span, 0, 1);
    const float bulge = slope_at(path, key) * (1 - t) - slope_at(path, key + 1) * t;
    return trp_lerp(from.value, to.value, ease(0, 1, t)) + span * t * (1 - t) * bulge;
}

float ease(float from, float to, float at)
{
    const float t = trp_clamp((at - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

float wave(float phase, float peak)
{
    return cosf(FULL_TURN * (phase - peak));
}

trp_quat turn(float yaw_deg, float pitch_deg, float roll_deg)
{
    const trp_quat yaw = trp_quat_axis_angle((trp_vec3){0, 1, 0}, yaw_deg * DEGREE);
    const trp_quat pitch = trp_quat_axis_angle((trp_vec3){1, 0, 0}, pitch_deg * DEGREE);
    const trp_quat roll = trp_quat_axis_angle((trp_vec3){0, 0, 1}, roll_deg * DEGREE);
    return trp_quat_mul(yaw, trp_quat_mul(pitch, roll));
}

trp_transform rigid(trp_vec3 translation, trp_quat rotation)
{
    return (trp_transform){.translation = translation, .rotation = rotation, .scale = {1, 1, 1}};
}

trp_transform rigid_mul(trp_transform parent, trp_transform child)
{
    return rigid(rigid_point(parent, child.translation),
                 trp_quat_normalize(trp_quat_mul(parent.rotation, child.rotation)));
}

trp_transform rigid_inverse(trp_transform transform)
{
    const trp_quat back = trp_quat_conjugate(transform.rotation);
    return rigid(trp_quat_rotate(back, trp_vec3_scale(transform.translation, -1)), back);
}

trp_vec3 rigid_point(trp_transform transform, trp_vec3 point)
{
    return trp_vec3_add(transform.translation, trp_quat_rotate(transform.rotation, point));
}
