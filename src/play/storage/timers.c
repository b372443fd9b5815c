#include "play/storage/timers.h"

enum {
    LINES_PER_GROUP = TRP_TIMERS_PER_GROUP / TRP_TIMERS_PER_LINE,
    GROUPS_AHEAD = 3,
    MOST_LINES = TRP_DUE_LIST_SIZE / TRP_TIMERS_PER_LINE
};

uint32_t trp_timers_busy_groups(const trp_timers *timers, uint32_t item_count, trp_ticks until)
{
    uint32_t busy = 0;
    for (uint32_t group = 0; timers->groups && group * TRP_TIMERS_PER_GROUP < item_count; group++)
        busy += timers->groups[group] >= TRP_NEVER - until;
    return busy;
}

static TRP_FORCE_INLINE void prefetch_lines(const trp_timers *timers, uint32_t group)
{
    for (uint32_t i = 0; i < LINES_PER_GROUP; i += TRP_TIMERS_PER_LINE)
        TRP_PREFETCH(&timers->lines[group * LINES_PER_GROUP + i]);
}

/* Appends the numbers of a group's lines that may have an item due, and starts to fetch their items. */
static uint32_t *list_lines(const trp_timers *timers, uint32_t group, int64_t due, uint32_t *list)
{
    const int64_t *lines = &timers->lines[group * LINES_PER_GROUP];
    uint64_t bits = 0;
    TRP_UNROLLED
    for (uint32_t i = LINES_PER_GROUP; i-- > 0;)
        bits = bits + bits + ((uint64_t)due - 1 < (uint64_t)lines[i]);

    /* A busy group is likely to be so next time, so only a quiet one is worth a close bound. */
    int64_t bound = bits != 0 ? due - 1 : 0;
    for (uint32_t i = 0; bits == 0 && i < LINES_PER_GROUP; i++)
        bound = TRP_MAX(bound, lines[i]);
    timers->groups[group] = bound;

    for (; bits != 0; bits &= bits - 1) {
        *list = group * LINES_PER_GROUP + trp_lowest_bit(bits);
        TRP_PREFETCH(&timers->items[*list++ * TRP_TIMERS_PER_LINE]);
    }
    return list;
}

/* Appends a line's items that are due, and bounds the line by the others. It has no branches, since nothing could
 * predict them, so it writes one place past what it lists. */
static uint32_t *list_items(const trp_timers *timers, uint32_t line, int64_t due, uint32_t *list)
{
    const int64_t *items = &timers->items[line * TRP_TIMERS_PER_LINE];
    int64_t others = 0;
    TRP_UNROLLED
    for (uint32_t i = 0; i < TRP_TIMERS_PER_LINE; i++) {
        const int64_t waits = (items[i] - due) >> 63;
        *list = line * TRP_TIMERS_PER_LINE + i;
        list += 1 + waits;
        others = TRP_MAX(others, items[i] & waits);
    }
    timers->lines[line] = others;
    return list;
}

uint32_t trp_timers_list_due(const trp_timers *timers, uint32_t *next, uint32_t end, trp_ticks until,
                             uint32_t list[TRP_DUE_LIST_SIZE])
{
    const int64_t due = TRP_NEVER - until;
    uint32_t *listed = list;
    while (*next < end && listed == list) {
        uint32_t lines[MOST_LINES], *lines_end = lines;
        for (; *next < end && lines_end - lines < MOST_LINES - LINES_PER_GROUP; *next += TRP_TIMERS_PER_GROUP) {
            const uint32_t group = *next / TRP_TIMERS_PER_GROUP, ahead = group + GROUPS_AHEAD;
            if (ahead * TRP_TIMERS_PER_GROUP < end && timers->groups[ahead] >= due)
                prefetch_lines(timers, ahead);
            if (timers->groups[group] >= due)
                lines_end = list_lines(timers, group, due, lines_end);
        }
        for (const uint32_t *line = lines; line != lines_end; line++)
            listed = list_items(timers, *line, due, listed);
    }
    return (uint32_t)(listed - list);
}
