/* What every kernel asks of a recipe's layer. */
#ifndef TRP_POSE_LAYER_H
#define TRP_POSE_LAYER_H

#include "asset/recipe.h"

/* An additive layer blends its samples twice: as they are, and as their references. */
typedef enum trp_layer_side {
    TRP_SIDE_POSE,
    TRP_SIDE_REFERENCE
} trp_layer_side;

typedef struct trp_clip_place {
    const trp_clip *clip; /* NULL: the rest pose */
    trp_phase phase;
} trp_clip_place;

static inline trp_clip_place trp_sample_place(const trp_recipe_sample *sample, trp_layer_side side)
{
    return side == TRP_SIDE_POSE ? (trp_clip_place){sample->clip, sample->phase}
                                 : (trp_clip_place){sample->reference, sample->reference_phase};
}

static inline float trp_layer_weight(const trp_recipe_layer *layer, uint32_t joint)
{
    return layer->mask ? layer->weight * layer->mask[joint] : layer->weight;
}

/* A mesh-space layer also changes a joint that it leaves out, to keep its model rotation when the parent's changes. */
static inline bool trp_layer_turns_in_mesh_space(const trp_recipe_layer *layer, uint32_t joint, uint32_t parent)
{
    return trp_layer_weight(layer, joint) != 0 || (parent != TRP_NONE && trp_layer_weight(layer, parent) != 0);
}

#endif
