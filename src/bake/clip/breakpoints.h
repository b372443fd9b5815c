/* The breakpoints at which any of a clip's curves has a corner or a step. */
#ifndef TRP_BAKE_CLIP_BREAKPOINTS_H
#define TRP_BAKE_CLIP_BREAKPOINTS_H

#include "bake/clip/curve.h"

/* A key to be: the curves are read at time_s, and the result is played at place_s. The two differ only at a step, which
 * is two breakpoints at one place. That is a hair early, so that a time rounded to a float still finds the new value.
 */
typedef struct trp_breakpoint {
    double time_s;
    double place_s;
} trp_breakpoint;

typedef struct trp_breakpoints {
    TRP_LIST(trp_breakpoint) list; /* at least two, from the clip's start to its end */
    bool has_steps;
} trp_breakpoints;

/* False when memory runs out. */
bool trp_breakpoints_find(trp_breakpoints *breakpoints, const trp_curves *curves, trp_arena *arena);
bool trp_breakpoints_add(trp_breakpoints *breakpoints, trp_breakpoint breakpoint, trp_arena *arena);

/* Whether the curves run on from one breakpoint to the next, and there is anything between them. */
static inline bool trp_breakpoints_span(const trp_breakpoint *from, const trp_breakpoint *to)
{
    return to->place_s > from->place_s && to->time_s > from->time_s;
}

#endif
