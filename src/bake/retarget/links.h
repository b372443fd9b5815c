/* Which of the character's joints follows which of the actor's, and the pose that this gives. */
#ifndef TRP_BAKE_RETARGET_LINKS_H
#define TRP_BAKE_RETARGET_LINKS_H

#include "bake/retarget/figure.h"

/* A joint of the character that the clip moves. Its vectors are in model space, as the character rests. */
typedef struct trp_link {
    uint32_t node;
    uint32_t inner;  /* the link that it grows from; TRP_NONE for the hips */
    trp_mat34 base;  /* where it is at rest; a rider may be set right first */
    uint32_t leader; /* the actor's node; TRP_NONE for a rider, which just moves with the inner link */
    trp_quat offset; /* from the leader's rotation to the link's turn */

    trp_vec3 bone; /* if not zero, it is laid along the way between two spots of the actor */
    trp_spot from, to;

    uint32_t hand;    /* a forearm's twist bone takes a share of this link's roll about `bone` */
    float roll_share; /* 0 for any other */

    /* At the instant in hand: from rest to now. */
    trp_quat turn;
    trp_mat34 moved;
} trp_link;

typedef struct trp_links {
    const trp_figure *actor, *character;
    trp_link *items; /* inner links first */
    uint32_t count;
    uint32_t *of_node; /* for each of the character's nodes: its link, or TRP_NONE */
    trp_quat space;    /* from the actor's model space to the character's */
    float scale;       /* the same for lengths */
} trp_links;

/* False when memory runs out. */
bool trp_link_figures(trp_links *links, const trp_figure *actor, const trp_figure *character, trp_arena *arena);

/* Its last step: links the skinned bones that are no parts, and would go wrong if they were left to their parents. */
void trp_link_riders(trp_links *links);

trp_link *trp_add_link(trp_links *links, uint32_t node, uint32_t inner);

/* The link of a node, or else of its nearest linked ancestor, or TRP_NONE. */
uint32_t trp_link_holding(const trp_links *links, uint32_t node);

/* Sets each link's turn from the pose in which the actor's rig is placed. */
void trp_turn_links(trp_links *links);

/* Joins the turned links up, with the hips where the actor's are, but for a shift. */
void trp_place_links(trp_links *links, trp_vec3 shift);

/* Where a spot of the placed actor is in the character's space, and where one of the character's own is. */
trp_vec3 trp_actor_spot(const trp_links *links, trp_spot spot);
trp_vec3 trp_character_spot(const trp_links *links, trp_spot spot);

#endif
