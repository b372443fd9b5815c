/* Random use of all that an animator offers. Equal seeds make equal calls, so one script can drive several. */
#ifndef TESTS_PLAY_SCRIPT_H
#define TESTS_PLAY_SCRIPT_H

#include "play/stage.h"
#include "support/random.h"

/* The stage's asset with events on its clips. */
trp_asset *script_asset(void);

typedef enum travel_kind {
    TRAVELS_EVENLY,
    TRAVELS_UNEVENLY,  /* the gaits surge and sway, as captured ones do, and the reload lunges */
    TRAVELS_AND_TURNS, /* and the turn is kept, which the others lack */
    TRAVEL_KINDS
} travel_kind;

/* The same, with other root motion. */
trp_asset *travelling_asset(travel_kind kind);

/* An animator with the masks, blend spaces and machine that scripts use, and character 0 watched. */
stage script_stage(trp_asset *asset, uint32_t slots_per_layer, const trp_allocator *allocator);
stage script_stage_with(trp_asset *asset, trp_animator_desc desc);

/* One call on character 0 that promises not to pop, and whose fades take at least 0.05 s. */
void smooth_call(rng *r, const stage *s);

/* The same, or now and then a cut, a seek or a change of mask. */
void any_call(rng *r, const stage *s);

/* Bit for bit. */
void assert_same_recipe(const trp_recipe *a, const trp_recipe *b);
void assert_same_playback(const stage *a, const stage *b);

/* Takes all events from both, which must agree in every field. Gives how many there were. */
uint32_t assert_same_events(const stage *a, const stage *b);

#endif
