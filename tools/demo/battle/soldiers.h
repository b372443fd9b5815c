/* What the battle's soldiers wear and play. */
#ifndef DEMO_BATTLE_SOLDIERS_H
#define DEMO_BATTLE_SOLDIERS_H

#include <troupe/troupe.h>

#include "roles.h"

typedef struct battle_assets {
    trp_asset *body; /* a battle gives it footsteps and a hit, if it lacks them */
    trp_asset *crest, *banner;
    bool fits_feet; /* to the slopes, if the body's legs are named as the mannequin's are */
} battle_assets;

typedef struct soldiers {
    trp_asset *asset; /* the body with both parts, whose meshes are the last two */
    trp_animator *animator;
    uint32_t count;
    uint32_t speed, attack; /* parameters */
    trp_modifier look;
} soldiers;

/* Each runs a state machine over a walk-run blend space with an attack, under an upper-body layer, from a phase of its
 * own. Close them whether or not this succeeds. */
trp_status soldiers_open(soldiers *troops, const battle_assets *assets, const battle_roles *roles, uint32_t count,
                         const trp_scheduler *scheduler, trp_error *err);
void soldiers_close(const soldiers *troops);

#endif
