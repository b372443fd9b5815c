/* An asset's joints at rest, and how those of two assets compare. */
#ifndef TRP_ASSET_COMPOSE_REST_RIG_H
#define TRP_ASSET_COMPOSE_REST_RIG_H

#include "asset/asset.h"

typedef struct trp_rest_rig {
    const trp_joint *joints;
    uint32_t count;
    trp_mat34 *model;
    trp_quat *rotations; /* in model space, whatever the scales */
    const char **bare_names;
} trp_rest_rig;

/* False when memory runs out. */
bool trp_rest_rig_make(const trp_asset *asset, trp_arena *arena, trp_rest_rig *rig);

/* The joint of `in` that has the name of one of `of`, or TRP_NONE. Only those that are `offered` count, if that is
 * not NULL. Among several, the best is spelt alike, hangs from its parent's match, and is of its kind. */
uint32_t trp_find_namesake(const trp_rest_rig *of, uint32_t joint, const trp_rest_rig *in, const bool *offered,
                           const uint32_t *matches);

/* The nearest joint above this one that has a match, or TRP_NONE. */
uint32_t trp_matched_ancestor(const trp_rest_rig *rig, const uint32_t *matches, uint32_t joint);

/* Whether `above` is an ancestor of the joint. TRP_NONE is above all. */
bool trp_rest_rig_holds(const trp_rest_rig *rig, uint32_t above, uint32_t joint);

/* How much the joint and its ancestors scale what hangs from it. 1 for TRP_NONE, or if it collapses. */
float trp_rest_scale(const trp_rest_rig *rig, uint32_t joint);

/* Takes the meshes from first_mesh on into the asset's rest box, and works out its size. False when memory runs out. */
bool trp_widen_rest_box(trp_asset *asset, uint32_t first_mesh, trp_arena *scratch);

/* A limb runs to a matched joint from its matched ancestor. */
typedef struct trp_limb_comparison {
    bool same_axes;     /* limbs point alike in their joints' own axes, so that rotations carry over */
    bool same_stance;   /* they point alike in model space */
    uint32_t odd_joint; /* one of `of` whose limb does not have the same axes */
    float length_ratio; /* of all the limbs of `of` to those of `in`; 1 if there are none */
} trp_limb_comparison;

trp_limb_comparison trp_compare_limbs(const trp_rest_rig *of, const trp_rest_rig *in, const uint32_t *matches);

#endif
