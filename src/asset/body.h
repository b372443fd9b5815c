/* What an asset knows of its character's body. Joints are held by name, so that composing need not renumber them. */
#ifndef TRP_ASSET_BODY_H
#define TRP_ASSET_BODY_H

#include <troupe/edit.h>

#include "base/compiler.h"

typedef struct trp_body {
    const trp_spring *springs;
    const trp_collider *colliders;
    const trp_leg *legs; /* a leg with no toe has its ankle for one */
    uint32_t spring_count, collider_count, leg_count;
} trp_body;

typedef struct trp_leg_joints {
    uint32_t hip, knee, ankle, toe;
} trp_leg_joints;

/* False unless the asset has them all, each below the one before. */
TRP_PRIVATE_API bool trp_find_leg(const trp_asset *asset, const trp_leg *leg, trp_leg_joints *joints);

#endif
