#include "import/fbx/curve.h"

#include <math.h>

static double bezier(double p0, double p1, double p2, double p3, double u)
{
    const double v = 1 - u;
    return v * v * (v * p0 + 3 * u * p1) + u * u * (3 * v * p2 + u * p3);
}

/* The parameter at which a weighted span has covered that share of its time. */
static double solve_parameter(double weight_out, double weight_in, double share)
{
    if (fabs(weight_out - 1.0 / 3) < 1e-6 && fabs(weight_in - 1.0 / 3) < 1e-6)
        return share;
    double low = 0, high = 1;
    for (uint32_t i = 0; i < 32; i++) {
        const double middle = (low + high) / 2;
        if (bezier(0, weight_out, 1 - weight_in, 1, middle) < share)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

/* The last key at or before the time, which must lie before the curve's last key and not before its first. */
static const fbx_key *find_span(fbx_curve *curve, double time)
{
    const fbx_key *keys = curve->keys;
    uint32_t low = 0, high = curve->key_count - 1;
    if (keys[curve->cursor].time <= time) {
        low = curve->cursor;
        if (low + 2 < high && time < keys[low + 2].time)
            high = low + 2;
    }
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (keys[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    curve->cursor = low;
    return &keys[low];
}

static double interpolate(fbx_curve *curve, double time)
{
    const fbx_key *last = &curve->keys[curve->key_count - 1];
    if (!(time < last->time))
        return last->value;
    if (time < curve->keys[0].time)
        return curve->keys[0].value;
    const fbx_key *from = find_span(curve, time), *to = from + 1;
    if (from->span == FBX_SPAN_HOLD || time == from->time)
        return from->value;
    const double length = to->time - from->time, share = (time - from->time) / length;
    if (from->span == FBX_SPAN_LINEAR)
        return from->value * (1 - share) + to->value * share;
    return bezier(from->value, from->value + length * from->slope_out * from->weight_out,
                  to->value - length * to->slope_in * to->weight_in, to->value,
                  solve_parameter(from->weight_out, to->weight_in, share));
}

/* `near` is the end key that the time lies beyond, and `far` the other one. */
static double extrapolate(fbx_curve *curve, const fbx_key *near, const fbx_key *far, bool after, double time)
{
    const fbx_extrapolation rule = after ? curve->after : curve->before;
    const double beyond = time - near->time, period = near->time - far->time; /* both negative before the keys */
    if (rule.mode == FBX_EXTRAPOLATE_SLOPE)
        return near->value + beyond * (after ? near->slope_out : near->slope_in);
    if (!fbx_extrapolation_cycles(rule) || period == 0 || rule.cycles == 0)
        return near->value;
    if (rule.mode == FBX_EXTRAPOLATE_REPEAT && after && beyond < FBX_STEP_DELAY_S)
        return near->value;

    const double cycles = fmin(beyond / period, rule.cycles);
    const double whole = fmin(floor(cycles), rule.cycles - 1), part = cycles - whole;
    const bool backwards = rule.mode == FBX_EXTRAPOLATE_MIRROR && fmod(whole, 2) == 0;
    const double value = interpolate(curve, backwards ? near->time - part * period : far->time + part * period);
    return rule.mode == FBX_EXTRAPOLATE_ACCUMULATE ? value + (whole + 1) * ((double)near->value - far->value) : value;
}

float trp_fbx_evaluate_curve(fbx_curve *curve, double time)
{
    const fbx_key *first = curve->keys, *last = first + curve->key_count - 1;
    if (curve->constant)
        return first->value;
    if (time < first->time)
        return (float)extrapolate(curve, first, last, false, time);
    if (time > last->time)
        return (float)extrapolate(curve, last, first, true, time);
    return (float)interpolate(curve, time);
}
