#include "play/advance.h"

#include "play/blend_space/play.h"
#include "play/machine/machine.h"
#include "play/one_shot.h"
#include "play/start.h"

/* Two centuries, which leaves room to add any wait. */
#define LAST_TICK (INT64_C(1) << 62)

/* Counted from the layer's anchor, or TRP_NEVER. */
static trp_ticks room_due(const trp_layer_record *record)
{
    return record->control & (TRP_CONTROL_WAITING | TRP_CONTROL_CROWDED) ? trp_ramp_end(record->fade_rate) : TRP_NEVER;
}

void trp_schedule(trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    trp_ticks due = TRP_NEVER;
    if (!(record->flags & TRP_LAYER_INACTIVE)) {
        const trp_ticks room = room_due(record);
        const trp_ticks fade_out = trp_one_shot_due(record, &animator->storage.controls[layer_index].request);
        const trp_ticks transition = trp_machine_next(animator, layer_index).due;
        due = TRP_MIN(TRP_MIN(room, fade_out), transition);
    }
    trp_timers_set(&animator->timers, layer_index, due == TRP_NEVER ? due : record->anchor + due);
}

static void fire(trp_animator *animator, uint32_t layer_index)
{
    /* An exit time is found by looking back a tick, which opening the layer would rule out. */
    const trp_next_transition next = trp_machine_next(animator, layer_index);
    const bool transition_due = next.due <= trp_elapsed(animator, trp_record_at(animator, layer_index));
    const trp_layer layer =
        trp_layer_open(animator, layer_index / animator->layer_count, layer_index % animator->layer_count);
    if (transition_due)
        trp_machine_take(&layer, next.transition);
    else if (layer.record->control & TRP_CONTROL_WAITING)
        trp_layer_start_waiting(&layer);
    else if (layer.record->control & TRP_CONTROL_CROWDED)
        trp_space_steer(&layer);
    else if (layer.record->control & TRP_CONTROL_ONE_SHOT)
        trp_one_shot_leave(&layer);
    trp_layer_close(&layer);
}

trp_status trp_animator_advance(trp_animator *animator, trp_ticks step, trp_error *err)
{
    if (!animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is NULL");
    if (step < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the step is negative: to play backwards, give a negative speed");
    if (step > LAST_TICK - animator->now)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the step takes the clock past its limit of 2^62 ticks");

    /* Each timer fires at its own tick, so one large step is the same as many small ones. */
    const trp_ticks end = animator->now + step;
    while (animator->timers.count && animator->timers.heap[0].due <= end) {
        animator->now = TRP_MAX(animator->now, animator->timers.heap[0].due);
        fire(animator, animator->timers.heap[0].layer_index);
    }
    animator->now = end;
    return TRP_OK;
}
