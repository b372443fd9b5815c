/* One timer for each of many items, in arrays that the animator owns. Setting one is a store, and those that are due
 * are found in order of item through two levels of bounds, which skip all the items that have nothing due.
 *
 * Threads may work at once on different groups. */
#ifndef TRP_PLAY_STORAGE_TIMERS_H
#define TRP_PLAY_STORAGE_TIMERS_H

#include "play/slot.h"

enum {
    TRP_TIMERS_PER_LINE = 8,
    TRP_TIMERS_PER_GROUP = 512,
    TRP_DUE_LIST_SIZE = 4 * TRP_TIMERS_PER_GROUP
};

/* Each value is an urgency, TRP_NEVER less the tick, so that zeroed memory holds no timer. */
typedef struct trp_timers {
    int64_t *items;  /* a whole number of lines */
    int64_t *lines;  /* at least as urgent as any of the line's items; a whole number of groups */
    int64_t *groups; /* likewise, for a group's */
} trp_timers;

static inline trp_ticks trp_timer_due(const trp_timers *timers, uint32_t item)
{
    return TRP_NEVER - timers->items[item];
}

/* TRP_NEVER cancels it. A tick before the clock's start counts as 0. */
static inline void trp_timers_set(const trp_timers *timers, uint32_t item, trp_ticks due)
{
    const int64_t urgency = TRP_NEVER - TRP_MAX(due, 0);
    timers->items[item] = urgency;
    if (urgency == 0)
        return;
    int64_t *line = &timers->lines[item / TRP_TIMERS_PER_LINE], *group = &timers->groups[item / TRP_TIMERS_PER_GROUP];
    *line = TRP_MAX(*line, urgency);
    *group = TRP_MAX(*group, urgency);
}

/* How many groups of the first item_count items may have a timer that is due by `until`. */
uint32_t trp_timers_busy_groups(const trp_timers *timers, uint32_t item_count, trp_ticks until);

/* Lists items that are due by `until`, from *next, which starts a group, and moves *next on. Gives 0 once that has
 * reached `end`. The caller must set or cancel each listed timer. */
uint32_t trp_timers_list_due(const trp_timers *timers, uint32_t *next, uint32_t end, trp_ticks until,
                             uint32_t list[TRP_DUE_LIST_SIZE]);

#endif
