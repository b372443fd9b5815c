// Look-at along a chain, as src/pose/adjust/look_at.c does it. Points go up and down the chain, so it needs no matrices.

struct sight {
    vec3 origin, direction;
};

// In the space of the parent of the path's joint number `first`. The direction is not of unit length.
sight line_of_sight(uint rule, uint first)
{
    uvec2 path = extras[rule].zw;
    sight line = sight(extras_floats(rule + 1u).xyz, extras_floats(rule + 2u).xyz);
    for (uint i = path.y; i-- > first;) {
        trp_transform local = read_local(extras[path.x + i].x);
        line = sight(transform_direction(local, line.origin) + local.translation,
                     transform_direction(local, line.direction));
    }
    return line;
}

// The target in model space, brought as much nearer to the line of sight as the limits and the weight say.
vec3 allowed_target(uint rule, trp_mat34 placement, vec3 target, float weight)
{
    sight line = line_of_sight(rule, 0u);
    vec3 way = (target - trp_mat34_origin(placement)) - trp_mat34_direction(placement, line.origin);
    vec4 back = swing(way, trp_mat34_direction(placement, line.direction));
    float angle = angle_of(vec4(back.xyz, abs(back.w)));
    float max_angle = extras_floats(rule + 1u).w, give_up_angle = extras_floats(rule + 2u).w;
    float covered = weight * (max_angle > 0.0 && angle > max_angle ? max_angle / angle : 1.0);
    if (give_up_angle > 0.0 && angle > give_up_angle)
        covered *= max(PI - angle, 0.0) / (PI - give_up_angle);
    return line.origin + undo_direction(placement, rotate(trp_quat_slerp(back, TRP_QUAT_IDENTITY, covered), way));
}

// The origin and the target are relative to the link's pivot.
vec4 turn_of_link(vec3 origin, vec3 direction, vec3 target)
{
    vec4 rough = swing(direction, target - origin);
    vec3 nearest = across(origin, direction);
    float along = sqrt(max(dot(target, target) - dot(nearest, nearest), 0.0));
    return trp_quat_mul(swing(rotate(rough, nearest + direction * along), target), rough);
}

void aim(uint rule, trp_mat34 placement, vec3 world_target, float weight)
{
    if (volume_of(placement) == 0.0)
        return;
    vec3 target = allowed_target(rule, placement, world_target, weight);
    uvec2 path = extras[rule].zw;
    for (uint i = 0u; i < path.y; i++) {
        uint place = extras[path.x + i].x;
        float part = extras_floats(path.x + i).y;
        trp_transform local = read_local(place);
        target -= local.translation;
        if (part > 0.0) {
            sight line = line_of_sight(rule, i);
            vec4 turn = turn_of_link(line.origin - local.translation, trp_direction(line.direction), target);
            local.rotation = normalize(trp_quat_mul(trp_quat_slerp(TRP_QUAT_IDENTITY, turn, part), local.rotation));
            write_rotation(place, local.rotation);
        }
        if (has_no_inverse(local))
            return;
        target = untransform_direction(local, target);
    }
}
