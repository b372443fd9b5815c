/* Applies a modifier to a character's blended joints, as asset/modifier.h sets out. */
#ifndef TRP_POSE_ADJUST_MODIFY_H
#define TRP_POSE_ADJUST_MODIFY_H

#include "asset/modifier.h"
#include "pose/locals.h"

void trp_modify(const trp_locals *locals, const trp_modifier_rule *rule, const trp_modifier_value *now,
                const trp_mat34 *placement);

#endif
