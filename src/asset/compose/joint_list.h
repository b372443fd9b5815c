/* The result's joints while parts are added to them: the body's, then each part's own, in no final order. */
#ifndef TRP_ASSET_COMPOSE_JOINT_LIST_H
#define TRP_ASSET_COMPOSE_JOINT_LIST_H

#include "asset/compose/composer.h"

typedef struct trp_listed_joint {
    trp_joint joint;
    trp_mat34 model; /* at rest */
    bool is_drawn;
    bool is_fixed; /* a part's node that nothing moves, so that its meshes can bind to the joint above instead */
} trp_listed_joint;

typedef struct trp_joint_list {
    trp_listed_joint *items;
    uint32_t count;
} trp_joint_list;

/* Marks a joint and all that it depends on. */
void trp_mark_drawn(const trp_joint_list *list, uint32_t joint);

/* Gives the result its joints, skeletons and morphs, drawn joints first, and renumbers the pieces' to match. */
trp_status trp_store_joints(trp_composer *composer, const trp_joint_list *list);

#endif
