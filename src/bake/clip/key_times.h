/* Where a clip's keys go. */
#ifndef TRP_BAKE_CLIP_KEY_TIMES_H
#define TRP_BAKE_CLIP_KEY_TIMES_H

#include "bake/clip/breakpoints.h"
#include "bake/clip/skin_error.h"

typedef struct trp_key_times {
    /* Enough keys to follow the curves: their corners and steps, and more between where they bend or turn far. */
    trp_breakpoints table;
    trp_breakpoints uneven; /* those of them that cannot be done without */
    uint32_t even_spans; /* if not 0, this many equal spans follow the curves well enough too, and are used instead */
    float error_m;       /* what the choice costs, before any key is rounded */
} trp_key_times;

/* Also readies the meter for this clip. False when memory runs out. */
bool trp_choose_key_times(trp_key_times *times, trp_curves *curves, trp_skin_meter *meter, float tolerance_m,
                          trp_arena *arena);

/* Falls back on the whole table. False if that is what was chosen. */
static inline bool trp_use_every_key(trp_key_times *times)
{
    const bool changes = times->even_spans != 0 || times->uneven.list.count != times->table.list.count;
    times->even_spans = 0;
    times->uneven = times->table;
    return changes;
}

static inline uint32_t trp_key_count(const trp_key_times *times)
{
    return times->even_spans != 0 ? times->even_spans + 1 : times->uneven.list.count;
}

/* When the curves are read for a key. */
static inline double trp_key_time(const trp_key_times *times, uint32_t key)
{
    const trp_breakpoint *table = times->table.list.items;
    if (times->even_spans == 0)
        return times->uneven.list.items[key].time_s;
    const double start_s = table[0].time_s, end_s = table[times->table.list.count - 1].time_s;
    return key == times->even_spans ? end_s : start_s + (end_s - start_s) * key / times->even_spans;
}

#endif
