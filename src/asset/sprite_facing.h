/* Clips that show one action from several sides, and the choice among them. */
#ifndef TRP_ASSET_SPRITE_FACING_H
#define TRP_ASSET_SPRITE_FACING_H

#include <troupe/sprite.h>

#include "base/compiler.h"

typedef struct trp_facing {
    uint32_t clip;    /* a sprite clip */
    uint32_t degrees; /* below 360, from down the screen towards the right; TRP_NONE if it is seen from every side */
} trp_facing;

/* The sprite clips that one of an asset's trackless clips stands for. */
typedef struct trp_timeline {
    uint32_t facing_count; /* at least 1 */
    trp_facing *facings;
} trp_timeline;

/* The degrees that the end of a name such as run_left states, and the length of the rest; or TRP_NONE. */
TRP_PRIVATE_API uint32_t trp_facing_in_name(const char *name, size_t *stem_length);

/* The heading is finite. flips is as in trp_asset_find_sprite_facing. */
uint32_t trp_timeline_choose(const trp_timeline *timeline, float heading, trp_sprite_flips *flips);

#endif
