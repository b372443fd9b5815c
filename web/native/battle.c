/* The tool's battle, for site/battle/battle.ts. */
#include "battle.h"

#include <stdlib.h>

#include "failure/failure.h"

trp_status web_battle_open(trp_asset *body, trp_asset *crest, trp_asset *banner, uint32_t count, web_battle **opened,
                           trp_error *err)
{
    web_battle *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory(err);
    battle *fight = &made->fight;
    if (battle_open(fight, &(battle_assets){body, crest, banner, .fits_feet = true}, count, NULL, err)) {
        battle_close(fight);
        free(made);
        return err->status;
    }
    made->asset = fight->troops.asset;
    made->animator = fight->troops.animator;
    made->ground = &fight->ground;
    made->mesh_count = trp_asset_get_info(made->asset)->mesh_count;
    made->height_m = fight->roles.height_m;
    made->side_m = fight->side_m;
    *opened = made;
    return TRP_OK;
}

trp_status web_battle_step(web_battle *self, double step_s, trp_error *err)
{
    const trp_status status = battle_step(&self->fight, step_s, err);
    self->footsteps = (double)self->fight.footsteps;
    self->hits = (double)self->fight.hits;
    return status;
}

void web_battle_close(web_battle *self)
{
    self->fight.troops = (soldiers){0};
    battle_close(&self->fight);
    free(self);
}
