/* Feet on the ground. Clips are made on a level floor, so each foot is lifted by as much as the ground under it is
 * above the character's own origin, and tilted to its slope. The pelvis follows the lowest, so that no leg has to
 * stretch. crowd_feet.glsl does the same on the GPU. */
#include "pose/adjust/joints.h"
#include "pose/adjust/modify.h"

static const trp_vec3 UP = {0, 1, 0};
static const float SLOPE_SPAN_M = 0.2F;  /* about a foot's length */
static const float LEAST_LIFT_M = 1e-4F; /* the lowest foot has come with the pelvis, and needs no IK */

typedef struct footing {
    const trp_locals *locals;
    const trp_surroundings *world;
    float most_m, weight;
} footing;

static trp_vec3 place_of(const footing *feet, uint32_t joint)
{
    const trp_mat34 placed = trp_joint_placed(feet->locals, joint, &feet->world->placement);
    return trp_mat34_column(&placed, 3);
}

/* A direction of the world, in a joint's own space. Zero if that is scaled to nothing. */
static trp_vec3 within(const footing *feet, uint32_t joint, trp_vec3 direction)
{
    const trp_mat34 placed = trp_joint_placed(feet->locals, joint, &feet->world->placement);
    trp_mat34 inverse = {0};
    trp_mat34_invert(&placed, &inverse);
    return trp_mat34_direction(&inverse, direction);
}

static float lift_at(const footing *feet, trp_vec3 place)
{
    const float above = trp_ground_height(feet->world->ground, place.x, place.z) - feet->world->placement.m[1][3];
    return feet->weight * trp_clamp(above, -feet->most_m, feet->most_m);
}

/* Not of unit length. */
static trp_vec3 normal_at(const footing *feet, trp_vec3 place)
{
    const trp_vec3 x = {SLOPE_SPAN_M / 2, 0, 0}, z = {0, 0, SLOPE_SPAN_M / 2};
    return (trp_vec3){lift_at(feet, trp_vec3_sub(place, x)) - lift_at(feet, trp_vec3_add(place, x)), SLOPE_SPAN_M,
                      lift_at(feet, trp_vec3_sub(place, z)) - lift_at(feet, trp_vec3_add(place, z))};
}

static void place_foot(const footing *feet, const trp_aim_link leg[3], float pelvis_lift)
{
    const uint32_t ankle = leg[2].joint;
    trp_vec3 target = place_of(feet, ankle);
    const float lift = lift_at(feet, target) - pelvis_lift;
    target.y += lift;
    const trp_vec3 sole_up = within(feet, ankle, UP);
    const trp_reach_desc limb = {.root = leg[0].joint,
                                 .middle = leg[1].joint,
                                 .end = ankle,
                                 .target = &target,
                                 .placement = &feet->world->placement};
    if (lift > LEAST_LIFT_M)
        trp_reach_joints(feet->locals, &limb, 1);

    const trp_transform local = trp_lanes_transform(feet->locals->joints, ankle);
    const trp_vec3 normal = within(feet, trp_parent_of(feet->locals, ankle), normal_at(feet, target));
    trp_joint_turn(feet->locals, ankle,
                   trp_swing(trp_quat_rotate(local.rotation, trp_vec3_mul(local.scale, sole_up)), normal));
}

void trp_place_feet(const trp_locals *locals, const trp_modifier_rule *rule, float weight,
                    const trp_surroundings *world)
{
    footing feet = {locals, world, .weight = weight};
    const float units_per_metre = trp_vec3_length(within(&feet, TRP_NONE, UP));
    if (!world->ground->heights || units_per_metre == 0)
        return;
    feet.most_m = rule->max_step_m / units_per_metre;
    float lowest = feet.most_m;
    for (uint32_t ankle = 2; ankle < rule->link_count; ankle += 3)
        lowest = fminf(lowest, lift_at(&feet, place_of(&feet, rule->links[ankle].joint)));

    trp_transform pelvis = trp_lanes_transform(locals->joints, rule->joint);
    pelvis.translation =
        trp_vec3_add(pelvis.translation, within(&feet, trp_parent_of(locals, rule->joint), trp_vec3_scale(UP, lowest)));
    trp_lanes_set_transform(locals->joints, rule->joint, &pelvis);
    for (uint32_t hip = 0; hip < rule->link_count; hip += 3)
        place_foot(&feet, &rule->links[hip], lowest);
}
