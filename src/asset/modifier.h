/* Modifiers as they pass from playback to the evaluators: what each does, and one character's value for it now.
 *
 * With w as the weight, and after blending and any inertial ease:
 *
 *   aim                   as trp_pose_aim, with the value as the target
 *   rotation              rotation = slerp(rotation, value, w)
 *   translation, scale    each = lerp(itself, value, w), and a morph's weight likewise
 *   feet                  as pose/adjust/feet.c has it */
#ifndef TRP_ASSET_MODIFIER_H
#define TRP_ASSET_MODIFIER_H

#include <troupe/modifiers.h>

#include "asset/asset.h"

typedef struct trp_modifier_rule {
    trp_modifier_kind kind;
    uint32_t joint;      /* or morph */
    trp_aim_link *links; /* the joints that it turns: an aim's, or three for each leg */
    uint32_t link_count;
    trp_vec3 origin, forward;
    float max_angle, give_up_angle;
    float max_step_m;
    trp_vec3 low, high; /* hold every translation, scale or morph weight that it has been given, for bounds */
} trp_modifier_rule;

typedef struct trp_modifier_value {
    float value[4];
    float weight;
} trp_modifier_value;

static inline bool trp_modifier_has_range(trp_modifier_kind kind)
{
    return kind == TRP_MODIFIER_TRANSLATION || kind == TRP_MODIFIER_SCALE || kind == TRP_MODIFIER_MORPH;
}

static inline trp_aim_desc trp_rule_aim(const trp_modifier_rule *rule)
{
    return (trp_aim_desc){.joint = rule->joint,
                          .links = rule->links,
                          .link_count = rule->link_count,
                          .max_angle = rule->max_angle,
                          .origin = rule->origin,
                          .forward = rule->forward,
                          .give_up_angle = rule->give_up_angle};
}

/* The part that a link takes of the turn which the links before it have left. */
static inline float trp_link_part(const trp_aim_link *links, uint32_t count, uint32_t link)
{
    double left = 0;
    for (uint32_t i = link; i < count; i++)
        left += links[i].share;
    return left > 0 ? (float)(links[link].share / left) : 0;
}

/* Whether a rule's links form the chain that its kind needs. */
trp_status trp_check_rule_joints(const trp_asset *asset, const trp_modifier_rule *rule, trp_error *err);

trp_status trp_check_asset_joint(const trp_asset *asset, uint32_t joint, trp_error *err);
trp_status trp_check_below(const trp_asset *asset, uint32_t joint, uint32_t ancestor, trp_error *err);

/* Copies and checks all but the target and the placement, and fills in the defaults. *alone may become its one link. */
trp_status trp_read_aim(const trp_asset *asset, const trp_aim_desc *desc, trp_aim_desc *aim, trp_aim_link *alone,
                        trp_error *err);

#endif
