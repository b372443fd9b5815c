/* The demo: mannequins that each idle, walk and run at their own pace, and now and then reload. */
#ifndef DEMO_CROWD_H
#define DEMO_CROWD_H

#include "stage/stage.h"

enum {
    CROWD_DEMO_COUNT = 400
};

typedef struct crowd_demo {
    trp_animator *animator;
    uint32_t gaits[3]; /* idle, walk, run */
    uint32_t reload;
    uint32_t turns_taken;
    double turns_due;
    bool resting; /* gives no orders */
} crowd_demo;

/* Adds the mannequin's group to an empty stage, sets it going and aims the view into it. */
trp_status crowd_demo_start(crowd_demo *demo, stage *set, const trp_asset *mannequin, uint32_t count,
                            uint32_t least_layers, trp_error *err);

/* Gives orders to those whose turn comes within the step. The stage is advanced separately. */
trp_status crowd_demo_direct(crowd_demo *demo, double step_s, trp_error *err);

#endif
