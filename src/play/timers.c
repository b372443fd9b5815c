#include "play/timers.h"

#include "play/slot.h"

static bool sooner(trp_timer a, trp_timer b)
{
    return a.due != b.due ? a.due < b.due : a.layer_index < b.layer_index;
}

static void put(trp_timers *timers, uint32_t place, trp_timer timer)
{
    timers->heap[place] = timer;
    timers->places[timer.layer_index] = place + 1;
}

/* Moves a hole up or down the heap to where the timer belongs. */
static void settle(trp_timers *timers, uint32_t hole, trp_timer timer)
{
    while (hole > 0 && sooner(timer, timers->heap[(hole - 1) / 2])) {
        put(timers, hole, timers->heap[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    for (uint32_t child = 2 * hole + 1; child < timers->count; child = 2 * hole + 1) {
        if (child + 1 < timers->count && sooner(timers->heap[child + 1], timers->heap[child]))
            child++;
        if (!sooner(timers->heap[child], timer))
            break;
        put(timers, hole, timers->heap[child]);
        hole = child;
    }
    put(timers, hole, timer);
}

void trp_timers_set(trp_timers *timers, uint32_t layer_index, trp_ticks due)
{
    const uint32_t place = timers->places[layer_index];
    if (due != TRP_NEVER) {
        const uint32_t hole = place ? place - 1 : timers->count++;
        settle(timers, hole, (trp_timer){due, layer_index});
    } else if (place) {
        timers->places[layer_index] = 0;
        timers->count--;
        if (place <= timers->count)
            settle(timers, place - 1, timers->heap[timers->count]);
    }
}
