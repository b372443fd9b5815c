#include "bake/clip/breakpoints.h"

#include <float.h>
#include <string.h>

/* Early by more than this, a step is followed by a key at its true time, so that nothing else runs early too. */
static const double NOTICEABLE_S = 1e-5;

typedef struct corner {
    double time_s;
    bool step;
} corner;

typedef TRP_LIST(corner) corner_list;

/* Covers a time's rounding to a float or to six decimals, and a phase's. */
static double slack_at(double time_s, double duration_s)
{
    return 1e-6 + time_s * FLT_EPSILON + duration_s / TRP_PHASE_END * 2;
}

/* Corners this close cannot be told apart. */
static bool coincide(double earlier_s, double later_s, double duration_s)
{
    return later_s - earlier_s <= 2 * slack_at(later_s, duration_s);
}

static bool steps_into(const trp_source_track *track, uint32_t key, double duration_s)
{
    if (key == 0 || (track->interpolation != TRP_INTERPOLATE_STEP &&
                     !coincide(track->times[key - 1], track->times[key], duration_s)))
        return false;
    const trp_value before = trp_track_key(track, key - 1), after = trp_track_key(track, key);
    return before.c[0] != after.c[0] || before.c[1] != after.c[1] || before.c[2] != after.c[2] ||
           before.c[3] != after.c[3];
}

static bool add_corner(corner_list *corners, corner next, trp_arena *arena)
{
    corner *last = corners->count != 0 ? &corners->items[corners->count - 1] : NULL;
    if (last && last->time_s == next.time_s) {
        last->step = last->step || next.step;
        return true;
    }
    last = TRP_PUSH(arena, corners);
    if (last)
        *last = next;
    return last != NULL;
}

static bool merge_track(const corner_list *known, const trp_source_track *track, double duration_s, corner_list *merged,
                        trp_arena *arena)
{
    uint32_t next = 0;
    bool done = true;
    merged->count = 0;
    for (uint32_t key = 0; done && key < track->key_count; key++) {
        const corner own = {track->times[key], steps_into(track, key, duration_s)};
        if (own.time_s <= 0 || !coincide(duration_s, own.time_s, duration_s))
            continue;
        if (track->interpolation == TRP_INTERPOLATE_STEP && !own.step)
            continue;
        while (done && next < known->count && known->items[next].time_s <= own.time_s)
            done = add_corner(merged, known->items[next++], arena);
        done = done && add_corner(merged, own, arena);
    }
    while (done && next < known->count)
        done = add_corner(merged, known->items[next++], arena);
    return done;
}

bool trp_breakpoints_add(trp_breakpoints *breakpoints, trp_breakpoint breakpoint, trp_arena *arena)
{
    trp_breakpoint *added = TRP_PUSH(arena, &breakpoints->list);
    if (added)
        *added = breakpoint;
    return added != NULL;
}

/* One corner, or several that coincide, which lasts from first_s to last_s. */
static bool add_cluster(trp_breakpoints *breakpoints, double first_s, double last_s, bool step, double duration_s,
                        trp_arena *arena)
{
    if (breakpoints->list.count == 0)
        return trp_breakpoints_add(breakpoints, (trp_breakpoint){step ? last_s : 0, 0}, arena);
    const bool ends = last_s >= duration_s;
    if (!step) {
        const double time_s = ends ? duration_s : first_s;
        return trp_breakpoints_add(breakpoints, (trp_breakpoint){time_s, time_s}, arena);
    }

    const double previous_s = breakpoints->list.items[breakpoints->list.count - 1].time_s;
    const double place_s = TRP_MIN(TRP_MAX(first_s - slack_at(first_s, duration_s), previous_s), duration_s);
    breakpoints->has_steps = true;
    if (!trp_breakpoints_add(breakpoints, (trp_breakpoint){place_s, place_s}, arena) ||
        !trp_breakpoints_add(breakpoints, (trp_breakpoint){last_s, place_s}, arena))
        return false;
    if (!ends && last_s - place_s <= NOTICEABLE_S)
        return true;
    return trp_breakpoints_add(breakpoints, (trp_breakpoint){last_s, TRP_MIN(last_s, duration_s)}, arena);
}

bool trp_breakpoints_find(trp_breakpoints *breakpoints, const trp_curves *curves, trp_arena *arena)
{
    const double duration_s = curves->duration_s;
    corner_list corners = {0}, spare = {0};
    if (!add_corner(&corners, (corner){0, false}, arena) || !add_corner(&corners, (corner){duration_s, false}, arena))
        return false;
    for (uint32_t i = 0; i < curves->moving_count; i++) {
        if (!merge_track(&corners, curves->moving[i].track, duration_s, &spare, arena))
            return false;
        const corner_list merged = spare;
        spare = corners;
        corners = merged;
    }

    memset(breakpoints, 0, sizeof *breakpoints);
    for (uint32_t first = 0, end = 0; first < corners.count; first = end) {
        const double first_s = corners.items[first].time_s;
        bool step = false;
        /* What lies just past the end is one with it. */
        while (end < corners.count && coincide(first_s, TRP_MIN(corners.items[end].time_s, duration_s), duration_s))
            step = corners.items[end++].step || step;
        if (!add_cluster(breakpoints, first_s, corners.items[end - 1].time_s, step, duration_s, arena))
            return false;
    }
    const double first_s = breakpoints->list.items[0].time_s;
    return breakpoints->list.count > 1 ||
           trp_breakpoints_add(breakpoints, (trp_breakpoint){TRP_MAX(first_s, duration_s), duration_s}, arena);
}
