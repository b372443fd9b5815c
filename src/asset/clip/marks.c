#include "asset/clip/marks.h"

#include <troupe/events.h>

void trp_insert_mark(trp_clip_event *marks, uint32_t *count, trp_clip_event mark)
{
    uint32_t place = (*count)++;
    for (; place > 0 && marks[place - 1].phase > mark.phase; place--)
        marks[place] = marks[place - 1];
    marks[place] = mark;
}

bool trp_list_marks(trp_clip *clip, trp_arena *arena)
{
    const trp_clip_info *info = &clip->info;
    const size_t others = (size_t)info->footfall_count + 2 * (size_t)info->window_count;
    trp_clip_event *marks = others != 0 ? TRP_NEW(arena, trp_clip_event, clip->event_count + others) : NULL;
    if (others != 0 && !marks)
        return false;
    clip->marks = marks;
    clip->mark_count = clip->mark_capacity = 0;
    if (!marks)
        return true;
    for (uint32_t event = 0, footfall = 0; event < clip->event_count || footfall < info->footfall_count;) {
        const trp_phase phase =
            footfall < info->footfall_count ? trp_mark_phase(clip, info->footfalls[footfall].time_s) : UINT32_MAX;
        if (event < clip->event_count && clip->events[event].phase <= phase)
            trp_insert_mark(marks, &clip->mark_count, clip->events[event++]);
        else
            trp_insert_mark(marks, &clip->mark_count,
                            (trp_clip_event){"", phase, TRP_EVENT_FOOTFALL, (uint16_t)info->footfalls[footfall++].leg});
    }
    /* Where one window gives way to the next, the first has closed before the second opens. */
    for (uint32_t i = 0; i < 2 * info->window_count; i++) {
        const uint16_t index = (uint16_t)(i < info->window_count ? i : i - info->window_count);
        const trp_window *window = &info->windows[index];
        const trp_phase start = trp_mark_phase(clip, window->start_s), end = trp_mark_phase(clip, window->end_s);
        const bool is_first_pass = i < info->window_count;
        if (!is_first_pass)
            trp_insert_mark(marks, &clip->mark_count, (trp_clip_event){window->name, start, TRP_EVENT_OPEN, index});
        if (is_first_pass == (start != end))
            trp_insert_mark(marks, &clip->mark_count, (trp_clip_event){window->name, end, TRP_EVENT_CLOSE, index});
    }
    return true;
}
