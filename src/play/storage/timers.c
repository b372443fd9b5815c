#include "play/storage/timers.h"

enum {
    LINES_PER_GROUP = TRP_TIMERS_PER_GROUP / TRP_TIMERS_PER_LINE
};

uint32_t trp_timers_busy_groups(const trp_timers *timers, uint32_t item_count, trp_ticks until)
{
    uint32_t busy = 0;
    for (uint32_t group = 0; timers->groups && group * TRP_TIMERS_PER_GROUP < item_count; group++)
        busy += timers->groups[group] >= TRP_NEVER - until;
    return busy;
}

/* Appends the indices of those that are at least `due`, and gives the most urgent of the others. It has no branches,
 * since nothing could predict them, so it writes one place past what it lists. */
static TRP_FORCE_INLINE int64_t sift(const int64_t *urgencies, uint32_t first, uint32_t count, int64_t due,
                                     uint32_t **list)
{
    int64_t others = 0;
    TRP_UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        const int64_t urgency = urgencies[first + i], waits = (urgency - due) >> 63;
        **list = first + i;
        *list += 1 + waits;
        others = TRP_MAX(others, urgency & waits);
    }
    return others;
}

uint32_t trp_timers_list_due(const trp_timers *timers, uint32_t *next, uint32_t end, trp_ticks until,
                             uint32_t list[TRP_DUE_LIST_SIZE])
{
    const int64_t due = TRP_NEVER - until;
    uint32_t *listed = list;
    for (; *next < end && listed - list < TRP_TIMERS_PER_GROUP; *next += TRP_TIMERS_PER_GROUP) {
        const uint32_t group = *next / TRP_TIMERS_PER_GROUP;
        if (timers->groups[group] < due)
            continue;
        uint32_t lines[LINES_PER_GROUP + 1], *lines_end = lines;
        int64_t bound = sift(timers->lines, group * LINES_PER_GROUP, LINES_PER_GROUP, due, &lines_end);
        for (const uint32_t *line = lines; line != lines_end; line++)
            TRP_PREFETCH(&timers->items[*line * TRP_TIMERS_PER_LINE]);
        for (const uint32_t *line = lines; line != lines_end; line++) {
            timers->lines[*line] = sift(timers->items, *line * TRP_TIMERS_PER_LINE, TRP_TIMERS_PER_LINE, due, &listed);
            bound = TRP_MAX(bound, timers->lines[*line]);
        }
        timers->groups[group] = bound;
    }
    return (uint32_t)(listed - list);
}
