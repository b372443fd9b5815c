/* Keeps the character's feet on the ground where the actor's are.
 *
 * Legs of other proportions that point as the actor's do carry the feet along a slightly different path, so they slide.
 * A first pass over the clip finds how far each foot must be moved to hold still; IK then moves it there. */
#ifndef TRP_BAKE_RETARGET_FOOTSTEPS_H
#define TRP_BAKE_RETARGET_FOOTSTEPS_H

#include "bake/retarget/links.h"

typedef struct trp_foothold {
    trp_vec3 shift; /* of the ankle */
    float hold;     /* 1 while it is planted, easing to 0 in the air */
} trp_foothold;

typedef struct trp_footsteps {
    float lift_m; /* of the whole clip, which puts its feet on the character's floor */
    double duration_s;
    uint32_t span_count;
    trp_foothold *holds[TRP_SIDES]; /* at even times: one more than there are spans */
} trp_footsteps;

/* In reader->scratch. */
trp_status trp_find_footsteps(const trp_reader *reader, trp_links *links, const trp_source_clip *clip,
                              trp_footsteps *steps);

/* Places links that have been turned, with the legs bent to reach their footholds. */
void trp_place_on_footsteps(trp_links *links, const trp_footsteps *steps, double time_s);

#endif
