// Two-bone IK with no pole, as src/pose/adjust/two_bone_ik.c does it, and the paths along which it works.

// A path's joints are counted from the root. These take a point, or with w = 0 a direction, from the space of joint
// end - 1 up to that of the parent of joint `first`, and back down.
vec3 carry_up(uint path, uint first, uint end, vec4 v)
{
    for (uint i = end; i-- > first;) {
        trp_transform local = read_local(extras[path + i].x);
        v.xyz = transform_direction(local, v.xyz) + v.w * local.translation;
    }
    return v.xyz;
}

vec3 carry_down(uint path, uint first, uint end, vec4 v)
{
    for (uint i = first; i < end; i++) {
        trp_transform local = read_local(extras[path + i].x);
        v.xyz = has_no_inverse(local) ? vec3(0.0) : untransform_direction(local, v.xyz - v.w * local.translation);
    }
    return v.xyz;
}

void turn_joint(uint place, vec4 turn)
{
    write_rotation(place, unit_rotation(trp_quat_mul(turn, read_local(place).rotation)));
}

// A straight limb bends as `hint` says, and a bent one as it does already, with no jump between the two.
vec3 choose_inward(vec3 lower, vec3 straight, vec3 hint)
{
    vec3 bend = across(trp_direction(lower), straight), sideways = across(trp_direction(hint), straight);
    vec3 fallback = length(sideways) > 1e-3 ? trp_direction(sideways) : perpendicular(straight);
    vec3 sum = bend + fallback * max(0.05 - length(bend), 0.0);
    return length(sum) > 1e-4 ? trp_direction(across(sum, straight)) : fallback;
}

// The end is at origin + straight * cos(bend) + inward * sin(bend), which under an uneven scale is an ellipse.
float bend_for(vec3 origin, vec3 straight, vec3 inward, float present, float wanted)
{
    bool too_long = length(origin + straight * cos(present) + inward * sin(present)) > wanted;
    float least = too_long ? present : 0.0, most = too_long ? PI : present;
    for (uint i = 0u; i < 20u; i++) {
        float bend = 0.5 * (least + most);
        too_long = length(origin + straight * cos(bend) + inward * sin(bend)) > wanted;
        least = too_long ? bend : least;
        most = too_long ? most : bend;
    }
    return least;
}

// limb is the path's first cell, and the depths of the root, the middle and the end. target is in model space.
void reach(uvec4 limb, vec3 target)
{
    uint path = limb.x, root = extras[path + limb.y].x, middle = extras[path + limb.z].x;
    vec3 pivot = read_local(root).translation;
    target = carry_down(path, 0u, limb.y, vec4(target, 1.0)) - pivot;

    trp_transform knee = read_local(middle);
    vec3 unturned = knee.scale * carry_up(path, limb.z + 1u, limb.w + 1u, TRP_QUAT_IDENTITY);
    vec3 lower = rotate(knee.rotation, unturned);
    vec3 straight = trp_direction(knee.translation - carry_down(path, limb.y, limb.z, vec4(pivot, 1.0)));
    vec4 at_rest = trp_rest_joint(extras[frame.extras.chain + middle].x).rotation;
    vec3 inward = choose_inward(lower, straight, rotate(at_rest, unturned));

    float present = atan(dot(lower, inward), dot(lower, straight));
    float bend = bend_for(carry_up(path, limb.y, limb.z, vec4(knee.translation, 1.0)) - pivot,
                          carry_up(path, limb.y, limb.z, vec4(straight * length(lower), 0.0)),
                          carry_up(path, limb.y, limb.z, vec4(inward * length(lower), 0.0)), abs(present),
                          length(target));
    vec4 fold = vec4(cross(straight, inward) * sin(0.5 * (bend - present)), cos(0.5 * (bend - present)));
    if (dot(lower, lower) > 0.0)
        turn_joint(middle, trp_quat_mul(swing(rotate(fold, lower), straight * cos(bend) + inward * sin(bend)), fold));
    turn_joint(root, swing(carry_up(path, limb.y, limb.w + 1u, TRP_QUAT_IDENTITY) - pivot, target));
}
