/* Finds the events that a slot fires between two times, and the very tick of each.
 *
 * A mark is a place where something fires: each cycle of a clip has those of asset/clip/marks.h, in the order of
 * travel, and one for its end. A mark is passed on arrival, so no event is missed or doubled, however time is cut up.
 */
#include "play/events/event_run.h"

#include <string.h>

#include "asset/clip/marks.h"
#include "base/error.h"

trp_status trp_read_kinds(uint32_t given, uint32_t *kinds, trp_error *err)
{
    const uint32_t all = (2U << TRP_EVENT_FOOTFALL) - 1;
    if (given & ~all)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown kinds of event 0x%x", given & ~all);
    *kinds = given != 0 ? given : all & ~(1U << TRP_EVENT_FOOTFALL);
    return TRP_OK;
}

bool trp_filter_passes(const trp_event_filter *filter, trp_event_kind kind, const char *name)
{
    bool named = filter->name_count == 0;
    for (uint32_t i = 0; !named && i < filter->name_count; i++)
        named = strcmp(filter->names[i], name) == 0;
    return named && (filter->kinds >> kind & 1);
}

static uint32_t marks_before(const trp_clip *clip, int64_t phase)
{
    uint32_t low = 0;
    for (uint32_t count = trp_mark_count(clip); count > 0; count /= 2)
        low += trp_marks(clip)[low + count / 2].phase < phase ? (count + 1) / 2 : 0;
    return low;
}

static bool runs_backwards(const trp_event_run *run)
{
    return run->slot.mode == TRP_PLAY_PING_PONG && run->cycle % 2 != 0;
}

static void pass_mark(trp_event_run *run, const trp_clip *clip)
{
    const bool forwards = run->slot.rate > 0, wraps = run->mark == (forwards ? trp_mark_count(clip) : 0);
    const uint32_t step = forwards ? 1 : UINT32_MAX;
    run->mark = wraps ? trp_mark_count(clip) - run->mark : run->mark + step;
    run->cycle = (int32_t)((uint32_t)run->cycle + (wraps ? step : 0));
}

/* Goes to the first mark at or after `within` in a cycle, or to the last before it for a slot that plays backwards. */
static void go_to(trp_event_run *run, const trp_clip *clip, int64_t cycle, int64_t within)
{
    run->cycle = (int32_t)cycle;
    run->mark = runs_backwards(run) ? trp_mark_count(clip) - marks_before(clip, TRP_PHASE_END - within + 1)
                                    : marks_before(clip, within);
    if (run->slot.rate < 0)
        pass_mark(run, clip);
}

/* Gives how far into its cycle the mark is. The name is NULL for one that is silent. */
static TRP_FORCE_INLINE trp_phase describe_mark(const trp_event_run *run, const trp_clip *clip, trp_event *event)
{
    if (run->mark == trp_mark_count(clip)) {
        event->kind = run->slot.mode == TRP_PLAY_CLAMP ? TRP_EVENT_END : TRP_EVENT_LOOP;
        event->name = "";
        event->value = 0;
        return TRP_PHASE_END;
    }
    const bool backwards = runs_backwards(run);
    const trp_clip_event *named = &trp_marks(clip)[backwards ? trp_mark_count(clip) - 1 - run->mark : run->mark];
    const bool is_window = named->kind == TRP_EVENT_OPEN || named->kind == TRP_EVENT_CLOSE;
    const bool is_reversed = is_window && backwards != (run->slot.rate < 0);
    event->kind = is_reversed ? TRP_EVENT_OPEN + TRP_EVENT_CLOSE - named->kind : named->kind;
    event->value = is_window ? clip->info.windows[named->index].value : (float)named->index;
    /* A ping-pong touches each end once as it turns, and the forward cycles count those. */
    event->name = backwards && !is_window && (named->phase == 0 || named->phase == TRP_PHASE_END) ? NULL : named->name;
    return backwards ? TRP_PHASE_END - named->phase : named->phase;
}

/* A clamped slot has one cycle's marks, and the end that it can come back to. */
static bool is_out_of_reach(const trp_event_run *run, const trp_clip *clip)
{
    return run->slot.mode == TRP_PLAY_CLAMP && run->cycle != 0 &&
           !(run->slot.rate < 0 && run->cycle == -1 && run->mark == trp_mark_count(clip));
}

static trp_ticks arrival_at(const trp_event_run *run, const trp_clip *clip, trp_phase within)
{
    const bool backwards = run->slot.rate < 0;
    const int64_t travel = (int64_t)run->cycle * TRP_PHASE_END + within + backwards;
    const uint64_t position = (uint64_t)trp_slot_first_position(&run->slot, clip, travel) - backwards;
    /* Positions are compared by their difference, so they are counted from near by. This rounds nothing. */
    const trp_ticks base = run->next & ~(trp_ticks)UINT32_MAX;
    trp_slot_record recent = run->slot;
    if (base != 0)
        recent.position = trp_slot_position(&run->slot, base);
    const trp_ticks arrival = trp_slot_arrival(&recent, (int64_t)position);
    return arrival == TRP_NEVER ? TRP_NEVER : TRP_MAX(base + arrival, run->next);
}

/* Two cycles hold every mark in each direction, so if none of theirs is wanted, none ever is. */
static bool find_next(trp_event_run *run, const trp_clip *clip, const trp_event_filter *filter)
{
    for (uint32_t tries = 0; tries / 2 <= trp_mark_count(clip) && !is_out_of_reach(run, clip); tries++) {
        trp_event event;
        const trp_phase within = describe_mark(run, clip, &event);
        if (event.name && trp_filter_passes(filter, event.kind, event.name)) {
            run->next = arrival_at(run, clip, within);
            return run->next <= run->last;
        }
        pass_mark(run, clip);
    }
    run->next = TRP_NEVER;
    return false;
}

static void go_to_time(trp_event_run *run, const trp_clip *clip, trp_ticks from, bool unmoved)
{
    const trp_slot_record *slot = &run->slot;
    const bool backwards = slot->rate < 0;
    const int64_t travel = trp_slot_travel(slot, clip, from);
    /* A slot that has not moved has still to pass the events that it stands on, but not the end that it starts from. */
    if (unmoved && travel == (slot->mode == TRP_PLAY_LOOP ? TRP_PHASE_END - 1 : TRP_PHASE_END))
        go_to(run, clip, 0, (int64_t)TRP_PHASE_END + backwards);
    else if (unmoved)
        go_to(run, clip, travel >> TRP_PHASE_BITS, (travel & (TRP_PHASE_END - 1)) + backwards);
    else
        go_to(run, clip, (travel - backwards) >> TRP_PHASE_BITS, ((travel - backwards) & (TRP_PHASE_END - 1)) + 1);
}

bool trp_event_run_start(trp_event_run *run, const trp_slot_record *slot, const trp_clip *clip, trp_ticks from,
                         trp_ticks to, bool unmoved, const trp_event_filter *filter)
{
    *run = (trp_event_run){*slot, slot->rate != 0 ? from : TRP_NEVER, .last = to};
    if (slot->rate == 0)
        return false;
    go_to_time(run, clip, from, unmoved);
    return find_next(run, clip, filter);
}

bool trp_event_run_take(trp_event_run *run, const trp_clip *clip, const trp_event_filter *filter, trp_event *event)
{
    describe_mark(run, clip, event);
    pass_mark(run, clip);
    return find_next(run, clip, filter);
}

/* They are counted from the marks that a run would start after, so that they agree with its events to the tick. */
uint64_t trp_slot_open_windows(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed, bool unmoved)
{
    trp_event_run run = {.slot = *slot};
    go_to_time(&run, clip, elapsed, unmoved);
    if (is_out_of_reach(&run, clip))
        return 0;
    const uint32_t count = trp_mark_count(clip), behind = (run.mark + (slot->rate < 0)) % (count + 1);
    uint64_t open = 0;
    for (uint32_t i = 0; i < (runs_backwards(&run) ? count - behind : behind); i++) {
        const trp_clip_event *mark = &trp_marks(clip)[i];
        if (mark->kind == TRP_EVENT_OPEN || mark->kind == TRP_EVENT_CLOSE)
            open ^= UINT64_C(1) << mark->index;
    }
    return open;
}
