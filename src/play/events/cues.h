/* The events that the game listens for in each clip, listed once, so that a slot goes from one to the next with one
 * division. They serve a slot that plays forwards and does not turn back. event_run.h has the rules, and serves any. */
#ifndef TRP_PLAY_EVENTS_CUES_H
#define TRP_PLAY_EVENTS_CUES_H

#include "asset/asset.h"
#include "play/events/event_run.h"

/* A fine position counts 2^-64 cycles, as a rate does, so it rounds nothing and wraps with the cycle. */
typedef struct trp_cue {
    uint64_t before; /* the last fine position at which it is still to come */
    const char *name;
    float value;
    uint32_t next; /* the cue that follows, or 0 */
    uint16_t clip;
    uint8_t kind;
} trp_cue;

typedef struct trp_cue_list {
    uint32_t first, count; /* in the order of position */
} trp_cue_list;

enum {
    TRP_CUES_LOOPING,
    TRP_CUES_BY_FOOTFALLS,
    TRP_CUES_CLAMPED,
    TRP_CUE_LISTS
};

typedef struct trp_cues {
    trp_arena arena;
    TRP_LIST(trp_cue) all; /* the first is none */
    trp_cue_list *lists;   /* [clip][TRP_CUE_LISTS] */
    uint32_t clip_count;   /* that have lists */
} trp_cues;

/* Free the arena whether or not this succeeds. Errors: TRP_ERR_MEMORY. */
trp_status trp_cues_make(trp_cues *cues, const trp_allocator *allocator, const trp_asset *asset,
                         const trp_event_filter *filter, trp_error *err);

/* NULL if no list serves the slot. */
static inline const trp_cue_list *trp_cues_of(const trp_cues *cues, const trp_slot_record *slot)
{
    if (slot->rate <= 0 || slot->mode == TRP_PLAY_PING_PONG || slot->clip >= cues->clip_count)
        return NULL;
    const uint32_t looping = slot->flags & TRP_SLOT_BY_FOOTFALLS ? TRP_CUES_BY_FOOTFALLS : TRP_CUES_LOOPING;
    return &cues->lists[slot->clip * TRP_CUE_LISTS + (slot->mode == TRP_PLAY_CLAMP ? TRP_CUES_CLAMPED : looping)];
}

/* A slot on its way to a cue. */
typedef struct trp_approach {
    trp_ticks arrival;
    uint64_t rate;
    uint64_t overshoot; /* how far past the cue it is at that tick, in fine positions */
    uint32_t cue;       /* 0 if it comes to none, and then it arrives at TRP_NEVER */
} trp_approach;

/* `gap` is from where the slot is at `tick` to the cue's `before`. */
static TRP_FORCE_INLINE trp_approach trp_approach_cue(uint32_t cue, trp_ticks tick, uint64_t gap, uint64_t rate)
{
    if (cue == 0 || rate == 0 || gap / rate >= (uint64_t)TRP_LONGEST_WAIT)
        return (trp_approach){.arrival = TRP_NEVER};
    return (trp_approach){tick + (trp_ticks)(gap / rate) + 1, rate, rate - 1 - gap % rate, cue};
}

/* The first cue after `tick`, which is `elapsed` after the slot's anchor. */
static TRP_FORCE_INLINE trp_approach trp_first_cue(const trp_cues *cues, trp_cue_list list, const trp_slot_record *slot,
                                                   trp_ticks elapsed, trp_ticks tick)
{
    if (list.count == 0 || (slot->mode == TRP_PLAY_CLAMP && trp_slot_position(slot, elapsed) == TRP_CYCLE))
        return (trp_approach){.arrival = TRP_NEVER};
    const uint64_t fine = ((uint64_t)slot->position << 32) + (uint64_t)elapsed * (uint64_t)slot->rate;
    const trp_cue *all = cues->all.items;
    /* Masks, since no branch here could be predicted. */
    uint32_t last = list.first;
    for (uint32_t left = list.count; left > 1; left -= left / 2)
        last += left / 2 & (0 - (uint32_t)(all[last + left / 2].before < fine));
    const uint32_t cue = last + ((all[last].next - last) & (0 - (uint32_t)(all[last].before < fine)));
    return trp_approach_cue(cue, tick, all[cue].before - fine, (uint64_t)slot->rate);
}

static TRP_FORCE_INLINE trp_approach trp_pass_cue(const trp_cues *cues, trp_approach from)
{
    const uint32_t cue = cues->all.items[from.cue].next;
    const uint64_t apart = cues->all.items[cue].before - cues->all.items[from.cue].before;
    /* Over the end of a list, cues that are nothing apart are a whole cycle apart. */
    if (apart <= from.overshoot && cue != 0 && (apart != 0 || cue > from.cue))
        return (trp_approach){from.arrival, from.rate, from.overshoot - apart, cue};
    return trp_approach_cue(cue, from.arrival, apart - from.overshoot - 1, from.rate);
}

/* Beside a layer's timer, all that firing its cues needs, so that it reads no record. */
typedef struct trp_cue_cursor {
    uint64_t rate_and_state, overshoot_and_cue;
} trp_cue_cursor;

enum {
    TRP_CURSOR_LOW_BITS = 17, /* of each word: a rate needs the other 47 */
    TRP_CURSOR_LOW_MASK = (1 << TRP_CURSOR_LOW_BITS) - 1
};

#endif
