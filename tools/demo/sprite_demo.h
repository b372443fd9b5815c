/* The 2D demo: sprites of the mannequin walk and run in rings about a fire, all in one draw call. */
#ifndef DEMO_SPRITE_DEMO_H
#define DEMO_SPRITE_DEMO_H

#include "stage/sprite_stage.h"

enum {
    CAMP_COUNT = 56
};

typedef struct camp {
    trp_asset *asset;
    uint32_t count; /* of people */
    float pixels_per_m;
} camp;

/* Draws the mannequin's sheet and fills an empty stage. Close the camp after the stage, whether or not this succeeds.
 */
trp_status camp_start(camp *self, sprite_stage *set, const trp_asset *mannequin, uint32_t count, trp_error *err);
void camp_close(camp *self);

/* Moves everyone to where they are at the stage's clock. */
trp_status camp_direct(const camp *self, const sprite_stage *set, trp_error *err);

#endif
