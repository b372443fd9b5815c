/* Times both rasterisers on the card, once, with some of a crowd's own characters and out of sight. */
#ifndef TRP_CROWD_TIMING_RASTER_TRIAL_H
#define TRP_CROWD_TIMING_RASTER_TRIAL_H

#include <troupe/crowd.h>

enum {
    TRP_TRIAL_CHARACTERS = 64,
    TRP_TRIAL_SIZES = 2,
    TRP_TRIAL_RUNS = TRP_TRIAL_SIZES * 2 * 2 + 1 /* each rasteriser twice at each size, and one for triangles alone */
};

typedef enum trp_trial_stage {
    TRP_TRIAL_DUE,
    TRP_TRIAL_RUNNING,
    TRP_TRIAL_OVER
} trp_trial_stage;

typedef struct trp_raster_trial {
    trp_trial_stage stage;
    uint32_t timestamps[TRP_TRIAL_RUNS][2];
    double triangles; /* in the last run */

    float compute_below_px;          /* for TRP_RASTER_AUTO */
    uint32_t triangles_per_dispatch; /* that the card gets through long before a driver's watchdog would bark */
} trp_raster_trial;

/* For a card that has not been timed, which may be a slow one. */
#define TRP_UNTRIED ((trp_raster_trial){.compute_below_px = 128, .triangles_per_dispatch = 1U << 26})

struct trp_draw_state;

/* Given a draw that has been prepared: starts the trial if that draw needs its result. If so, this gives true, and the
 * draw must be prepared again. A trial that fails only leaves the usual figures. */
bool trp_trial_start(const struct trp_draw_state *draw);

/* Takes the result if it has come. It waits only where the back end's timestamps do. */
void trp_trial_collect(trp_crowd *crowd);

void trp_trial_destroy(trp_crowd *crowd);

#endif
