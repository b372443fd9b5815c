/* How far a model's joints can go, kept so that a crowd can allow for its modifiers too. */
#ifndef TRP_CROWD_MODEL_BOUNDS_H
#define TRP_CROWD_MODEL_BOUNDS_H

#include "crowd/model/model_state.h"

typedef struct trp_sphere {
    trp_vec3 center;
    float radius;
} trp_sphere;

typedef struct trp_joint_range {
    trp_vec3 low, high; /* of its translation */
    trp_vec3 least_scale, most_scale;
    bool turns; /* or scales */

    /* In model space, and worked out from those. */
    trp_sphere origin;
    float stretch;
    bool is_steady; /* neither it nor any joint above it turns, so that `axes` hold */
    trp_mat34 axes;
} trp_joint_range;

/* About the model's centre, for joints with these ranges whose vertices reach `further` than the clips take them. */
float trp_model_radius(const trp_crowd_model *model, trp_joint_range *ranges, float further, uint32_t additive_layers);

#endif
