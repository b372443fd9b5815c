/* The moments at which any of a clip's curves has a corner or a step. */
#ifndef TRP_BAKE_CLIP_BREAKPOINTS_H
#define TRP_BAKE_CLIP_BREAKPOINTS_H

#include "bake/clip/curve.h"

/* A key to be: the curves are read at time_s, and the result is played at place_s. The two differ only at a step, which
 * is two moments at one place. That is a hair early, so that a time rounded to a float still finds the new value. */
typedef struct trp_moment {
    double time_s;
    double place_s;
} trp_moment;

typedef struct trp_moments {
    TRP_LIST(trp_moment) list; /* at least two, from the clip's start to its end */
    bool has_steps;
} trp_moments;

/* False when memory runs out. */
bool trp_moments_find(trp_moments *moments, const trp_curves *curves, trp_arena *arena);
bool trp_moments_add(trp_moments *moments, trp_moment moment, trp_arena *arena);

/* Whether the curves run on from one moment to the next, and there is anything between them. */
static inline bool trp_moments_span(const trp_moment *from, const trp_moment *to)
{
    return to->place_s > from->place_s && to->time_s > from->time_s;
}

#endif
