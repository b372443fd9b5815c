#include "play/advance.h"

#include "play/blend_space/play.h"
#include "play/bulk.h"
#include "play/layer/one_shot.h"
#include "play/machine/machine.h"
#include "play/movement/course.h"
#include "play/start.h"

/* Two centuries, which leaves room to add any wait. */
#define LAST_TICK (INT64_C(1) << 62)

enum {
    LOOK_AHEAD = 2 /* characters to fetch ahead, each of which is many cache lines */
};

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
    trp_timers_set(&animator->storage.timers, layer_index, due == TRP_NEVER ? due : record->anchor + due);
}

/* Returns false, having done nothing, for an inertial transition that it may not take. */
static bool fire(trp_animator *animator, uint32_t character, uint32_t layer_number, bool may_cut)
{
    const uint32_t layer_index = character * animator->layer_count + layer_number;
    /* An exit time is found by looking back a tick, which opening the layer would rule out. */
    const trp_next_transition next = trp_machine_next(animator, layer_index);
    const bool transition_due = next.due <= trp_elapsed(animator, trp_record_at(animator, layer_index));
    if (transition_due && !may_cut && (next.transition->play_flags & TRP_PLAY_INERTIAL))
        return false;
    const trp_layer layer = trp_layer_open(animator, character, layer_number);
    if (transition_due)
        trp_machine_take(&layer, next.transition);
    else if (layer.record->control & TRP_CONTROL_WAITING)
        trp_layer_start_waiting(&layer);
    else if (layer.record->control & TRP_CONTROL_CROWDED)
        trp_space_steer(&layer);
    else if (layer.record->control & TRP_CONTROL_ONE_SHOT)
        trp_one_shot_leave(&layer);
    trp_layer_close(&layer);
    return true;
}

typedef struct time_step {
    trp_ticks start, end;
    bool may_cut;
} time_step;

/* Each timer fires at its own tick, and the lowest layer's first, so one large step is the same as many small ones.
 * Characters do not affect each other, so each takes the whole step in turn. */
static void run_character(trp_animator *worker, const time_step *step, uint32_t character)
{
    const uint32_t first = character * worker->layer_count;
    for (worker->now = step->start;;) {
        uint32_t soonest = 0;
        for (uint32_t i = 1; i < worker->layer_count; i++) {
            if (trp_timer_due(&worker->storage.timers, first + i) <
                trp_timer_due(&worker->storage.timers, first + soonest))
                soonest = i;
        }
        const trp_ticks due = trp_timer_due(&worker->storage.timers, first + soonest);
        if (due > step->end)
            return;
        worker->now = TRP_MAX(worker->now, due);
        if (!fire(worker, character, soonest, step->may_cut))
            break;
    }
    /* It stops short, and its timers are set again so that the next pass finds them. */
    for (uint32_t i = first; i < first + worker->layer_count; i++)
        trp_timers_set(&worker->storage.timers, i, trp_timer_due(&worker->storage.timers, i));
}

static void run_layers(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    const time_step *step = context;
    const uint32_t layers = worker->layer_count;
    uint32_t due[TRP_DUE_LIST_SIZE], next = first * layers, count;
    while ((count = trp_timers_list_due(&worker->storage.timers, &next, end * layers, step->end, due)) > 0) {
        for (uint32_t i = 0; i < count + LOOK_AHEAD; i++) {
            if (i < count) {
                trp_prefetch_character(worker, due[i] / layers);
                if (worker->storage.transitions)
                    TRP_PREFETCH(&worker->storage.transitions[due[i]]);
            }
            if (i >= LOOK_AHEAD)
                run_character(worker, step, due[i - LOOK_AHEAD] / layers);
        }
    }
}

static void refresh_courses(const trp_animator *worker, uint32_t first, uint32_t end)
{
    uint32_t due[TRP_DUE_LIST_SIZE], count;
    while ((count = trp_timers_list_due(&worker->storage.course_timers, &first, end, worker->now, due)) > 0) {
        for (uint32_t i = 0; i < count; i++)
            trp_course_refresh(worker, due[i]);
    }
}

static void take_step(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    const time_step *step = context;
    trp_owed_ways owed;
    trp_begin_owing_ways(worker, &owed);
    run_layers(worker, step, first, end);
    worker->now = step->end;
    if (worker->storage.courses)
        refresh_courses(worker, first, end);
    trp_end_owing_ways(worker);
}

trp_status trp_animator_advance(trp_animator *animator, trp_ticks step, trp_error *err)
{
    if (!animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is NULL");
    if (step < 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the step is negative: to play backwards, give a negative speed");
    if (step > LAST_TICK - animator->now)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the step takes the clock past its limit of 2^62 ticks");

    const time_step taken = {animator->now, animator->now + step, false};
    const trp_storage *storage = &animator->storage;
    const uint32_t count = animator->character_count, layers = count * animator->layer_count;
    const uint64_t busy_groups = trp_timers_busy_groups(&storage->timers, layers, taken.end) +
                                 trp_timers_busy_groups(&storage->course_timers, count, taken.end);
    if (busy_groups > 0) {
        const uint64_t cost_ns = busy_groups * TRP_BUSY_GROUP_NS;
        trp_cuts_prepare_for_threads(animator);
        /* Cuts come from one pool, so the threads leave inertial transitions, and what follows each, to this one. */
        if (animator->has_inertial_machine) {
            trp_run_blocks(animator, 0, count, cost_ns, run_layers, &taken);
            run_layers(animator, &(time_step){taken.start, taken.end, true}, 0, count);
        }
        trp_run_blocks(animator, 0, count, cost_ns, take_step, &taken);
    }
    animator->now = taken.end;
    return TRP_OK;
}
