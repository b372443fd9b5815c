/* Which of an asset's clips and joints play which part in the battle. */
#ifndef DEMO_BATTLE_ROLES_H
#define DEMO_BATTLE_ROLES_H

#include <troupe/asset.h>

typedef struct battle_roles {
    uint32_t walk, run, attack, upper_clip;
    const char *spine, *chest, *head; /* joints, which parts may renumber; the upper body starts at the spine */
    float height_m;
    float walk_speed, run_speed; /* in metres a second */
    bool travels;                /* the gaits have root motion */
    bool has_footfalls;
    bool attack_keeps_step; /* it is one stride of the walk */
    const char *hit;        /* the event that the attack lands with */
} battle_roles;

/* Chooses by the usual names, and marks footsteps and a hit on clips that have no events. Errors: TRP_ERR_ARGUMENT if
 * the body has no clip. */
trp_status cast_roles(trp_asset *body, battle_roles *roles, trp_error *err);

#endif
