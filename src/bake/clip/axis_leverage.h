/* A twist about a limb moves the skin less than a swing of it does, so it can be rounded more. */
#ifndef TRP_BAKE_CLIP_AXIS_LEVERAGE_H
#define TRP_BAKE_CLIP_AXIS_LEVERAGE_H

#include "bake/clip/skin_error.h"

/* Gives each component of each joint's quaternion its part, above 0 and up to 1, of the rotation's leverage. It is an
 * estimate from a few of the clip's poses. NULL when memory runs out. */
trp_value *trp_axis_leverage(const trp_skin_meter *meter, trp_curves *curves, trp_arena *arena);

#endif
