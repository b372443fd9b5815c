#include "bake/clip/key_times.h"

#include "base/math3d.h"

enum {
    LONGEST_SHORTCUT = 12,   /* in breakpoints; it keeps thinning linear */
    MAX_HALVINGS = 12,       /* of one span between corners */
    FREE_KEYS = 8192,        /* a clip may always have this many keys, */
    MAX_KEYS_PER_CORNER = 64 /* and this many more per corner, so that no curve makes the bake run away */
};

/* The kernels' slerp is exact enough between rotations up to 140 degrees apart: the cosine of half that. */
static const float MIN_NEIGHBOUR_DOT = 0.342F;

/* A corner within this part of a span of a key is on it. */
static const double ON_KEY = 2e-5;

/* Two keys, and room to compare the way between them with the curves. */
typedef struct span {
    trp_curves *curves;
    trp_skin_meter *meter;
    double from_s, to_s;
    trp_value *from, *to, *mixed, *exact;
} span;

static void span_end_at(span *s, double time_s)
{
    s->to_s = time_s;
    trp_curves_sample(s->curves, time_s, s->to);
}

static void span_advance(span *s)
{
    trp_value *spare = s->from;
    s->from = s->to;
    s->from_s = s->to_s;
    s->to = spare;
}

static float span_error_at(span *s, double time_s)
{
    trp_curves_sample(s->curves, time_s, s->exact);
    trp_curves_mix(s->curves, s->from, s->to, (float)((time_s - s->from_s) / (s->to_s - s->from_s)), s->mixed);
    return trp_skin_error(s->meter, s->exact, s->mixed);
}

/* Between corners, curves that are not cubic are straight, and err only if the span turns too far. */
static float span_error(span *s)
{
    for (uint32_t i = 0; i < s->curves->moving_count; i++) {
        const trp_curve *curve = &s->curves->moving[i];
        if (curve->track->path == TRP_PATH_ROTATION &&
            fabsf(trp_quat_dot(s->from[curve->track_index].rotation, s->to[curve->track_index].rotation)) <
                MIN_NEIGHBOUR_DOT)
            return INFINITY;
    }
    float worst = 0;
    for (uint32_t quarter = 1; s->curves->cubic && quarter < 4; quarter++)
        worst = fmaxf(worst, span_error_at(s, s->from_s + (s->to_s - s->from_s) * quarter / 4));
    return worst;
}

static void show_scales(span *s, const trp_breakpoints *corners)
{
    trp_skin_meter_begin_scales(s->meter);
    bool scales = true;
    for (uint32_t i = 0; scales && i < corners->list.count; i++) {
        scales = false;
        for (uint32_t c = 0; c < s->curves->moving_count; c++) {
            trp_curve *curve = &s->curves->moving[c];
            if (curve->track->path == TRP_PATH_SCALE) {
                s->exact[curve->track_index] = trp_curve_at(curve, corners->list.items[i].time_s);
                scales = true;
            }
        }
        trp_skin_meter_see_scales(s->meter, s->exact);
    }
    trp_skin_meter_end_scales(s->meter);
}

/* Halves the way to `end` until each part fits, adding keys up to but without the end's own. */
static bool refine_span(span *s, double end_s, float tolerance_m, uint64_t max_keys, trp_key_times *times,
                        trp_arena *arena)
{
    const double shortest_s = (end_s - s->from_s) / (1 << MAX_HALVINGS) * 1.5;
    double ends[MAX_HALVINGS + 1] = {end_s};
    for (uint32_t depth = 0;;) {
        span_end_at(s, ends[depth]);
        const float error_m = span_error(s);
        if (error_m > tolerance_m && depth < MAX_HALVINGS && s->to_s - s->from_s > shortest_s &&
            times->table.list.count < max_keys) {
            ends[++depth] = (s->from_s + s->to_s) / 2;
            continue;
        }
        times->error_m = fmaxf(times->error_m, error_m);
        if (depth-- == 0)
            return true;
        if (!trp_breakpoints_add(&times->table, (trp_breakpoint){s->to_s, s->to_s}, arena))
            return false;
        span_advance(s);
    }
}

static bool refine(span *s, const trp_breakpoints *corners, float tolerance_m, trp_key_times *times, trp_arena *arena)
{
    const uint64_t max_keys = FREE_KEYS + (uint64_t)corners->list.count * MAX_KEYS_PER_CORNER;
    for (uint32_t i = 0; i < corners->list.count; i++) {
        const trp_breakpoint *corner = &corners->list.items[i];
        if (i == 0 || !trp_breakpoints_span(corner - 1, corner))
            span_end_at(s, corner->time_s);
        else if (!refine_span(s, corner->time_s, tolerance_m, max_keys, times, arena))
            return false;
        if (!trp_breakpoints_add(&times->table, *corner, arena))
            return false;
        span_advance(s);
    }
    return true;
}

/* Stops as soon as the tolerance is passed. */
static float even_error(span *s, const trp_key_times *times, float tolerance_m)
{
    const trp_breakpoint *breakpoint = times->table.list.items, *end = breakpoint + times->table.list.count;
    float worst = 0;
    span_end_at(s, trp_key_time(times, 0));
    for (uint32_t key = 1; key <= times->even_spans && worst <= tolerance_m; key++) {
        span_advance(s);
        span_end_at(s, trp_key_time(times, key));
        const double on_key_s = (s->to_s - s->from_s) * ON_KEY;
        for (; breakpoint < end && breakpoint->time_s < s->to_s - on_key_s && worst <= tolerance_m; breakpoint++) {
            if (breakpoint->time_s > s->from_s + on_key_s)
                worst = fmaxf(worst, span_error_at(s, breakpoint->time_s));
        }
        worst = fmaxf(worst, span_error(s));
    }
    return worst;
}

/* The spans of the grid that the table would lie on, if it has one. */
static double grid_spans(const trp_breakpoints *table)
{
    const trp_breakpoint *breakpoints = table->list.items;
    double shortest_s = INFINITY, spans = 0;
    for (uint32_t i = 1; i < table->list.count; i++)
        shortest_s = fmin(shortest_s, breakpoints[i].time_s - breakpoints[i - 1].time_s);
    for (uint32_t i = 1; i < table->list.count; i++)
        spans += round((breakpoints[i].time_s - breakpoints[i - 1].time_s) / shortest_s);
    return spans;
}

/* Even keys seek faster and need no table, which is worth half as many keys again. */
static bool worth_being_even(double spans, const trp_breakpoints *uneven)
{
    return spans >= 1 && spans <= 1.5 * uneven->list.count && spans < TRP_MAX_KEYS;
}

static bool try_even_keys(span *s, double spans, float tolerance_m, trp_key_times *times)
{
    if (!worth_being_even(spans, &times->uneven))
        return false;
    times->even_spans = (uint32_t)spans;
    const float error_m = even_error(s, times, tolerance_m);
    if (error_m <= tolerance_m)
        times->error_m = error_m;
    else
        times->even_spans = 0;
    return times->even_spans != 0;
}

/* Tries every eighth point of a grid, every fourth, and so on. */
static bool try_grid(span *s, double spans, float tolerance_m, trp_key_times *times)
{
    double tried = 0;
    for (uint32_t stride = 8; stride > 0; stride /= 2) {
        const double fewer = ceil(spans / stride);
        if (fewer > tried && try_even_keys(s, fewer, tolerance_m, times))
            return true;
        tried = fewer;
    }
    return false;
}

/* Of one span from the key in hand to `last`, in place of all the breakpoints from `first` on. */
static float shortcut_error(span *s, const trp_breakpoint *first, const trp_breakpoint *last, float tolerance_m)
{
    span_end_at(s, last->time_s);
    float worst = span_error(s);
    for (const trp_breakpoint *skipped = last; skipped-- > first && worst <= tolerance_m;)
        worst = fmaxf(worst, span_error_at(s, skipped->time_s));
    return worst;
}

/* One curve's corner costs every track a key, so those that hardly show are left out. */
static bool thin(span *s, float tolerance_m, trp_key_times *times, trp_arena *arena)
{
    const trp_breakpoint *key = times->table.list.items, *last = key + times->table.list.count - 1;
    times->uneven = (trp_breakpoints){.has_steps = times->table.has_steps};
    while (trp_breakpoints_add(&times->uneven, *key, arena)) {
        if (key == last)
            return true;
        span_end_at(s, key->time_s);
        span_advance(s);
        const trp_breakpoint *next = key + 1;
        for (; next < last && next - key < LONGEST_SHORTCUT; next++) {
            if (!trp_breakpoints_span(next - 1, next) || !trp_breakpoints_span(next, next + 1))
                break;
            const float error_m = shortcut_error(s, key + 1, next + 1, tolerance_m);
            if (error_m > tolerance_m)
                break;
            times->error_m = fmaxf(times->error_m, error_m);
        }
        key = next;
    }
    return false;
}

static bool choose_from_table(span *s, float tolerance_m, trp_key_times *times, trp_arena *arena)
{
    const trp_breakpoints *table = &times->table;
    times->uneven = *table;
    if (table->list.count == 2) {
        times->even_spans = 1;
        return true;
    }
    const double grid = table->has_steps ? 0 : grid_spans(table);
    if (worth_being_even(grid, table) && try_grid(s, grid, tolerance_m, times))
        return true;
    /* A cubic's table has no key to spare. */
    if (!s->curves->cubic && !thin(s, tolerance_m, times, arena))
        return false;
    if (table->has_steps)
        return true;

    const double frames = round(s->curves->duration_s * s->curves->frame_rate_hz);
    for (uint32_t per_frame = 1; per_frame <= 4; per_frame++) {
        if (try_even_keys(s, frames * per_frame, tolerance_m, times))
            return true;
    }
    try_grid(s, grid, tolerance_m, times);
    return true;
}

bool trp_choose_key_times(trp_key_times *times, trp_curves *curves, trp_skin_meter *meter, float tolerance_m,
                          trp_arena *arena)
{
    span s = {.curves = curves,
              .meter = meter,
              .from = trp_curves_new_pose(curves, arena),
              .to = trp_curves_new_pose(curves, arena),
              .mixed = trp_curves_new_pose(curves, arena),
              .exact = trp_curves_new_pose(curves, arena)};
    trp_breakpoints corners;
    if (!s.from || !s.to || !s.mixed || !s.exact || !trp_breakpoints_find(&corners, curves, arena))
        return false;
    show_scales(&s, &corners);

    *times = (trp_key_times){.table.has_steps = corners.has_steps};
    return refine(&s, &corners, tolerance_m, times, arena) && choose_from_table(&s, tolerance_m, times, arena);
}
