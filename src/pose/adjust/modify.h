/* Applies a modifier to a character's blended joints, as asset/modifier.h sets out. */
#ifndef TRP_POSE_ADJUST_MODIFY_H
#define TRP_POSE_ADJUST_MODIFY_H

#include "asset/modifier.h"
#include "base/ground.h"
#include "pose/locals.h"

typedef struct trp_surroundings {
    trp_mat34 placement;
    const trp_ground *ground;
} trp_surroundings;

void trp_modify(const trp_locals *locals, const trp_modifier_rule *rule, const trp_modifier_value *now,
                const trp_surroundings *world);
void trp_place_feet(const trp_locals *locals, const trp_modifier_rule *rule, float weight,
                    const trp_surroundings *world);

#endif
