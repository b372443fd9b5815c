#include "play/slot.h"

static trp_phase step_length(const trp_clip *clip, uint32_t step)
{
    const trp_phase next = clip->footfalls[step + 1 < clip->footfall_count ? step + 1 : 0];
    return clip->footfall_count == 1 ? TRP_PHASE_END : (next - clip->footfalls[step]) & (TRP_PHASE_END - 1);
}

int64_t trp_stride_to_phase(const trp_clip *clip, trp_phase stride)
{
    const uint64_t place = (uint64_t)stride * clip->footfall_count;
    const uint32_t step = (uint32_t)(place >> TRP_PHASE_BITS);
    const uint64_t into_step = (place & (TRP_PHASE_END - 1)) * step_length(clip, step) >> TRP_PHASE_BITS;
    const trp_phase from_first = (clip->footfalls[step] - clip->footfalls[0]) & (TRP_PHASE_END - 1);
    return (int64_t)clip->footfalls[0] + from_first + (int64_t)into_step;
}

trp_phase trp_phase_to_stride(const trp_clip *clip, trp_phase phase)
{
    for (uint32_t step = 0; step < clip->footfall_count; step++) {
        const uint64_t into_step = (phase - clip->footfalls[step]) & (TRP_PHASE_END - 1);
        const trp_phase length = step_length(clip, step);
        if (into_step >= length)
            continue;
        /* Rounding down must not take it back before the footfall, which would then fire again. */
        const uint64_t start = (uint64_t)step * TRP_PHASE_END, into = into_step * TRP_PHASE_END / length;
        return (trp_phase)((start + TRP_MAX(into, clip->footfall_count - 1)) / clip->footfall_count);
    }
    return 0;
}

int64_t trp_slot_first_position(const trp_slot_record *slot, const trp_clip *clip, int64_t travel)
{
    if (!(slot->flags & TRP_SLOT_BY_FOOTFALLS))
        return (int64_t)((uint64_t)travel * 2);
    const uint64_t from_first = (uint64_t)travel - clip->footfalls[0];
    uint64_t into_step = from_first & (TRP_PHASE_END - 1);
    uint32_t step = 0;
    while (into_step >= step_length(clip, step))
        into_step -= step_length(clip, step++);
    /* trp_stride_to_phase rounds down, so undoing it rounds up. Footsteps are at the footfalls, and need no division.
     */
    const trp_phase length = step_length(clip, step);
    const uint64_t place =
        (uint64_t)step * TRP_PHASE_END + (into_step ? (into_step * TRP_PHASE_END + length - 1) / length : 0);
    const uint64_t stride = (place + clip->footfall_count - 1) / clip->footfall_count;
    return (int64_t)(((from_first & ~(uint64_t)(TRP_PHASE_END - 1)) + stride) * 2);
}

float trp_speed_of(int64_t rate, double duration_s)
{
    const double cycles_per_second = (double)rate * ((double)TRP_TICKS_PER_SECOND * 0x1p-64);
    return (float)(cycles_per_second * (duration_s > 0 ? duration_s : TRP_SINGLE_POSE_S));
}

/* Positions wrap, so they are compared by their difference. */
static int64_t distance_ahead(const trp_slot_record *slot, int64_t position, trp_ticks elapsed)
{
    const uint64_t ahead = (uint64_t)position - (uint64_t)trp_slot_position(slot, elapsed);
    return (int64_t)(slot->rate < 0 ? 0 - ahead : ahead);
}

trp_ticks trp_slot_arrival(const trp_slot_record *slot, int64_t position)
{
    const int64_t distance = distance_ahead(slot, position, 0);
    if (distance <= 0)
        return 0;
    const double ticks_per_position = slot->rate ? 0x1p32 / fabs((double)slot->rate) : TRP_LONGEST_WAIT;
    const double estimate = (double)distance * ticks_per_position;
    if (estimate >= TRP_LONGEST_WAIT)
        return TRP_NEVER;

    /* Positions round down, which brings a slot that plays backwards in one position early. */
    const double crossing = slot->rate < 0 ? estimate - ticks_per_position : estimate;
    const double part_of_tick = crossing - (double)(trp_ticks)crossing;
    if (estimate < 0x1p40 && part_of_tick > 0.001 && part_of_tick < 0.999)
        return (trp_ticks)crossing + 1;

    /* The estimate is out by a rounding of the position or of the double, so close in on the very tick. */
    const double margin = ticks_per_position + estimate * 0x1p-48 + 2;
    trp_ticks before = (trp_ticks)fmax(estimate - margin, 0), after = (trp_ticks)(estimate + margin);
    while (after - before > 1) {
        const trp_ticks middle = before + (after - before) / 2;
        if (distance_ahead(slot, position, middle) <= 0)
            after = middle;
        else
            before = middle;
    }
    return after;
}

trp_ticks trp_ramp_end(float rate)
{
    return rate == 0 ? 0 : (trp_ticks)fmin((1 + 0x1p-22) / rate + 1, TRP_LONGEST_WAIT);
}
