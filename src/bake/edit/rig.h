/* A source's nodes as something to pose. */
#ifndef TRP_BAKE_EDIT_RIG_H
#define TRP_BAKE_EDIT_RIG_H

#include "bake/clip/curve.h"
#include "import/reader.h"

typedef struct trp_rig {
    const trp_source *source;
    const trp_source_node *nodes;
    uint32_t count;
    trp_pose_shape shape;
    uint32_t *order; /* parents before their children */
    uint32_t *depths;
    trp_value *rest;
    trp_mat34 *rest_world;
    trp_mat34 *world; /* of the pose last placed */
} trp_rig;

/* False when memory runs out. */
bool trp_rig_make(trp_rig *rig, const trp_source *source, trp_arena *arena);

void trp_rig_place(trp_rig *rig, const trp_value *pose);

/* A node holds itself and all below it. TRP_NONE stands for the scene, which holds every node. */
bool trp_rig_holds(const trp_rig *rig, uint32_t ancestor, uint32_t node);

/* The deepest node that holds both, or TRP_NONE. */
uint32_t trp_rig_common_ancestor(const trp_rig *rig, uint32_t a, uint32_t b);

/* Either array's matrix for a node, and the identity for TRP_NONE. */
trp_mat34 trp_world_of(const trp_mat34 *worlds, uint32_t node);

/* `world` as seen from `space`. A space that is scaled to nothing shows nothing either way, and counts as the world. */
trp_mat34 trp_relative_to(const trp_mat34 *space, const trp_mat34 *world);

trp_vec3 trp_rest_position(const trp_rig *rig, uint32_t node);

/* Sorts one or more measurements, and gives the one that has that part of them below it. */
float trp_quantile(float *values, uint32_t count, float part);

/* A bone wins over another node of that name. Errors: TRP_ERR_NOT_FOUND. */
trp_status trp_find_node(const trp_reader *reader, const char *name, uint32_t *node);

#endif
