// Feet on the ground, as src/pose/adjust/feet.c does it.
#include "crowd_ground.glsl"
#include "crowd_reach.glsl"

const float SLOPE_SPAN_M = 0.2, LEAST_LIFT_M = 1e-4;

struct footing {
    float floor_y, most_m, weight;
};

float lift_at(footing feet, vec2 place)
{
    return feet.weight * clamp(ground_height(place) - feet.floor_y, -feet.most_m, feet.most_m);
}

// Not of unit length.
vec3 normal_at(footing feet, vec2 place)
{
    vec2 x = vec2(0.5 * SLOPE_SPAN_M, 0.0), z = x.yx;
    return vec3(lift_at(feet, place - x) - lift_at(feet, place + x), SLOPE_SPAN_M,
                lift_at(feet, place - z) - lift_at(feet, place + z));
}

vec3 ankle_of(uvec4 leg)
{
    return carry_up(leg.x, 0u, leg.w + 1u, TRP_QUAT_IDENTITY);
}

void place_feet(uint rule, trp_mat34 placement, float weight)
{
    if (!has_ground() || volume_of(placement) == 0.0)
        return;
    uvec4 head = extras[rule];
    vec3 up = undo_direction(placement, vec3(0.0, 1.0, 0.0));
    footing feet = footing(placement.y.w, extras_floats(rule + 1u).x / length(up), weight);
    float lowest = feet.most_m;
    for (uint cell = head.z; cell < head.z + head.w; cell++)
        lowest = min(lowest, lift_at(feet, trp_mat34_point(placement, ankle_of(extras[cell])).xz));

    trp_transform pelvis = read_local(head.y);
    pelvis.translation += carry_down(extras[head.z].x, 0u, extras[rule + 1u].y, vec4(up * lowest, 0.0));
    write_local(head.y, pelvis);
    for (uint cell = head.z; cell < head.z + head.w; cell++) {
        uvec4 leg = extras[cell];
        vec3 ankle = ankle_of(leg), sole_up = carry_down(leg.x, 0u, leg.w + 1u, vec4(up, 0.0));
        vec2 place = trp_mat34_point(placement, ankle).xz;
        float lift = lift_at(feet, place) - lowest;
        if (lift > LEAST_LIFT_M)
            reach(leg, ankle + up * lift);
        vec3 normal = carry_down(leg.x, 0u, leg.w, vec4(undo_direction(placement, normal_at(feet, place)), 0.0));
        turn_joint(extras[leg.x + leg.w].x, swing(carry_up(leg.x, leg.w, leg.w + 1u, vec4(sole_up, 0.0)), normal));
    }
}
