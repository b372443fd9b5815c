/* The evaluator in plain scalar code. It runs on any processor, and the vector kernels are tested against it. */
#ifndef TRP_POSE_REFERENCE_H
#define TRP_POSE_REFERENCE_H

#include <troupe/pose.h>

#include "asset/recipe.h"
#include "pose/locals.h"

/* A joint's product of rotations from the root down, while a mesh-space layer is laid over a pose. */
typedef struct trp_facings {
    trp_quat below, layer, mixed;
} trp_facings;

void trp_reference_evaluate(const trp_asset *asset, const trp_recipe *recipe, trp_facings *facings,
                            const trp_locals *locals);

#endif
