/* Finds the events that a slot fires between two times, by counting how many it has passed at each and subtracting.
 *
 * A mark is a place where something fires: each cycle of a clip has one for each event, in the order of travel, and one
 * for its end. Marks are numbered on through all cycles, so no event is missed or doubled, however time is cut up. */
#include "play/events/event_run.h"

static uint32_t events_before(const trp_clip *clip, int64_t phase)
{
    uint32_t low = 0, high = clip->event_count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (clip->events[middle].phase < phase)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int64_t marks_per_cycle(const trp_clip *clip)
{
    return (int64_t)clip->event_count + 1;
}

static bool runs_backwards(const trp_slot_record *slot, int64_t cycle)
{
    return slot->mode == TRP_PLAY_PING_PONG && cycle % 2 != 0;
}

/* Those of earlier cycles, and this cycle's events that come before `within`. */
static int64_t marks_before(const trp_slot_record *slot, const trp_clip *clip, int64_t cycle, int64_t within)
{
    const uint32_t events = runs_backwards(slot, cycle)
                                ? clip->event_count - events_before(clip, TRP_PHASE_END - within + 1)
                                : events_before(clip, within);
    return cycle * marks_per_cycle(clip) + events;
}

/* A mark is passed on arrival: it is behind a slot that has come forwards to it, and ahead of one that has come back.
 */
static int64_t marks_behind_at(const trp_slot_record *slot, const trp_clip *clip, trp_ticks elapsed)
{
    const int64_t travel = trp_slot_travel(slot, clip, elapsed) - (slot->rate < 0);
    const int64_t marks = marks_before(slot, clip, travel >> TRP_PHASE_BITS, (travel & (TRP_PHASE_END - 1)) + 1);
    return slot->mode == TRP_PLAY_CLAMP ? TRP_MAX(-1, TRP_MIN(marks, marks_per_cycle(clip))) : marks;
}

/* A slot that has not moved has still to pass the events that it stands on, but not the end that it starts from. */
static int64_t marks_behind_unmoved(const trp_slot_record *slot, const trp_clip *clip)
{
    const int64_t travel = trp_slot_travel(slot, clip, 0);
    const bool at_end = travel == (slot->mode == TRP_PLAY_LOOP ? TRP_PHASE_END - 1 : TRP_PHASE_END);
    const int64_t cycle = at_end ? 0 : travel >> TRP_PHASE_BITS;
    const int64_t within = at_end ? TRP_PHASE_END : travel & (TRP_PHASE_END - 1);
    return marks_before(slot, clip, cycle, within + (slot->rate < 0));
}

static bool passes_next_mark(const trp_event_run *run, const trp_clip *clip, trp_ticks elapsed)
{
    const int64_t marks = marks_behind_at(&run->slot, clip, elapsed);
    return run->slot.rate > 0 ? marks > run->marks_behind : marks < run->marks_behind;
}

/* Returns false for a mark that is silent. */
static bool describe_next_mark(const trp_event_run *run, const trp_clip *clip, trp_event *event)
{
    const int64_t mark = run->marks_behind - (run->slot.rate < 0), per_cycle = marks_per_cycle(clip);
    const int64_t index = (mark % per_cycle + per_cycle) % per_cycle;
    if (index == clip->event_count) {
        event->kind = run->slot.mode == TRP_PLAY_CLAMP ? TRP_EVENT_END : TRP_EVENT_LOOP;
        event->name = "";
        return true;
    }
    const bool backwards = runs_backwards(&run->slot, (mark - index) / per_cycle);
    const trp_clip_event *named = &clip->events[backwards ? clip->event_count - 1 - index : index];
    event->kind = TRP_EVENT_NAMED;
    event->name = named->name;
    /* A ping-pong touches each end once as it turns, and the forward cycles count those. */
    return !backwards || (named->phase != 0 && named->phase != TRP_PHASE_END);
}

static void pass_mark(trp_event_run *run)
{
    run->marks_behind += run->slot.rate > 0 ? 1 : -1;
}

/* Moves `next` on to the very tick of the next event, which is what orders events across layers. */
static bool find_next(trp_event_run *run, const trp_clip *clip)
{
    trp_event ignored;
    while (!describe_next_mark(run, clip, &ignored))
        pass_mark(run);
    if (!passes_next_mark(run, clip, run->last))
        return false;
    for (trp_ticks passed = run->last; run->next < passed;) {
        const trp_ticks middle = run->next + (passed - run->next) / 2;
        if (passes_next_mark(run, clip, middle))
            passed = middle;
        else
            run->next = middle + 1;
    }
    return true;
}

bool trp_event_run_start(trp_event_run *run, const trp_slot_record *slot, const trp_clip *clip, trp_ticks from,
                         trp_ticks to, bool unmoved)
{
    *run = (trp_event_run){*slot, from, to,
                           unmoved ? marks_behind_unmoved(slot, clip) : marks_behind_at(slot, clip, from)};
    return slot->rate != 0 && find_next(run, clip);
}

bool trp_event_run_take(trp_event_run *run, const trp_clip *clip, trp_event *event)
{
    describe_next_mark(run, clip, event);
    pass_mark(run);
    return find_next(run, clip);
}
