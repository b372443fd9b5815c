/* What the battle page's module exports besides the runtime's functions. */
#ifndef WEB_NATIVE_BATTLE_H
#define WEB_NATIVE_BATTLE_H

#include "demo/battle/battle.h"

/* JavaScript reads all but the last field. It destroys the asset and the animator, and then closes the battle. */
typedef struct web_battle {
    trp_asset *asset;
    trp_animator *animator;
    const trp_ground_desc *ground;
    uint32_t mesh_count;
    float height_m, side_m;
    double footsteps, hits;
    battle fight;
} web_battle;

trp_status web_battle_open(trp_asset *body, trp_asset *crest, trp_asset *banner, uint32_t count, web_battle **opened,
                           trp_error *err);
trp_status web_battle_step(web_battle *self, double step_s, trp_error *err);
void web_battle_close(web_battle *self);

#endif
