/* The 2D demo: sprites of the mannequin walk and run in rings about a fire, all in one draw call. */
#ifndef DEMO_SPRITE_DEMO_H
#define DEMO_SPRITE_DEMO_H

#include "stage/sprite_stage.h"

enum {
    SPRITE_DEMO_COUNT = 56
};

typedef struct sprite_demo {
    trp_asset *asset;
    uint32_t count; /* of people */
    float pixels_per_m;
} sprite_demo;

/* Draws the mannequin's sheet and fills an empty stage. Close the demo after the stage, whether or not this succeeds.
 */
trp_status sprite_demo_start(sprite_demo *self, sprite_stage *set, const trp_asset *mannequin, uint32_t count,
                             trp_error *err);
void sprite_demo_close(sprite_demo *self);

/* Moves everyone to where they are at the stage's clock. */
trp_status sprite_demo_direct(const sprite_demo *self, const sprite_stage *set, trp_error *err);

#endif
