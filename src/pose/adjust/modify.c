#include "pose/adjust/modify.h"

#include "pose/adjust/joints.h"

static void override_joint(const trp_locals *locals, const trp_modifier_rule *rule, const trp_modifier_value *now)
{
    const trp_quat rotation = {now->value[0], now->value[1], now->value[2], now->value[3]};
    const trp_vec3 vector = {rotation.x, rotation.y, rotation.z};
    trp_transform local = trp_lanes_transform(locals->joints, rule->joint);
    if (rule->kind == TRP_MODIFIER_ROTATION)
        local.rotation = trp_quat_slerp(local.rotation, trp_quat_normalize(rotation), now->weight);
    else if (rule->kind == TRP_MODIFIER_TRANSLATION)
        local.translation = trp_vec3_lerp(local.translation, vector, now->weight);
    else
        local.scale = trp_vec3_lerp(local.scale, vector, now->weight);
    trp_lanes_set_transform(locals->joints, rule->joint, &local);
}

void trp_modify(const trp_locals *locals, const trp_modifier_rule *rule, const trp_modifier_value *now,
                const trp_surroundings *world)
{
    if (rule->kind == TRP_MODIFIER_AIM) {
        const trp_vec3 target = {now->value[0], now->value[1], now->value[2]};
        trp_aim_desc aim = trp_rule_aim(rule);
        aim.target = &target;
        aim.placement = &world->placement;
        trp_aim_joints(locals, &aim, now->weight);
    } else if (rule->kind == TRP_MODIFIER_FEET) {
        trp_place_feet(locals, rule, now->weight, world);
    } else if (rule->kind == TRP_MODIFIER_MORPH) {
        locals->morphs[rule->joint] = trp_lerp(locals->morphs[rule->joint], now->value[0], now->weight);
    } else {
        override_joint(locals, rule, now);
    }
}
