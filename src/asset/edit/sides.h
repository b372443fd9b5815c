/* Which joints and names are each other's left and right. */
#ifndef TRP_ASSET_EDIT_SIDES_H
#define TRP_ASSET_EDIT_SIDES_H

#include "asset/compose/rest_rig.h"

/* A copy with its sides changed over: "hand_r" for "hand_l", "RightFoot" for "LeftFoot". NULL when memory runs out. */
char *trp_other_side_name(trp_arena *arena, const char *name);

typedef struct trp_sides {
    trp_rest_rig rig;
    /* For each joint: its twin, or itself if it is on the centre line. TRP_NONE for what only one side has. */
    uint32_t *twins;
    trp_vec3 flip; /* -1 on the axis that runs from left to right, which is X or Z, and 1 on the others */
} trp_sides;

/* Pairs joints by their names, and the rest by where they lie. Errors: TRP_ERR_UNSUPPORTED if none pair; _MEMORY. */
trp_status trp_find_sides(const trp_asset *asset, trp_arena *arena, trp_sides *sides, trp_error *err);

#endif
