/* At most one timer for each layer, in a binary heap over arrays that the animator owns. */
#ifndef TRP_PLAY_TIMERS_H
#define TRP_PLAY_TIMERS_H

#include <troupe/base.h>

typedef struct trp_timer {
    trp_ticks due;
    uint32_t layer_index;
} trp_timer;

typedef struct trp_timers {
    trp_timer *heap;  /* the first is due soonest; lower layers go first at one tick */
    uint32_t *places; /* each layer's place in the heap plus 1, or 0 */
    uint32_t count;
} trp_timers;

/* Sets or moves a layer's timer. TRP_NEVER cancels it. */
void trp_timers_set(trp_timers *timers, uint32_t layer_index, trp_ticks due);

#endif
