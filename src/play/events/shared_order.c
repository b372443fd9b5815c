/* Handing out the shared queue's events in order of time. */
#include <string.h>

#include "play/events/shared_queue.h"

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
    PREFETCH_DISTANCE = 8
};

/* One stable pass of a radix sort. */
static void sort_by_digit(const trp_event_key *from, trp_event_key *to, uint32_t count, uint32_t shift)
{
    uint32_t places[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++)
        places[from[i].key >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, sum = 0; digit < DIGITS; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (uint32_t i = 0; i < count; i++)
        to[places[from[i].key >> shift & (DIGITS - 1)]++] = from[i];
}

/* The sort is stable, so a character's events of one tick stay in the order in which they fired. */
static void sort_by_tick(const trp_queued_event *events, trp_event_key *order, uint32_t count, trp_ticks earliest,
                         uint64_t span)
{
    trp_event_key *from = order, *to = order + count;
    for (uint32_t shift = 0; shift < 64 && span >> shift != 0; shift += DIGIT_BITS) {
        for (uint32_t i = 0; shift % 32 == 0 && i < count; i++)
            from[i].key = (uint32_t)((uint64_t)(events[from[i].index].tick - earliest) >> shift);
        sort_by_digit(from, to, count, shift % 32);
        trp_event_key *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != order)
        memcpy(order, from, count * sizeof *order);
}

/* Frees the room of the events that have been handed out, and puts the rest in order. Returns whether any were lost. */
static bool take_stock(trp_animator *animator)
{
    trp_queue_catch_up_all(animator);
    const trp_storage *storage = &animator->storage;
    const uint32_t room = trp_block_event_room(&storage->shape);
    trp_ticks earliest = TRP_NEVER, latest = 0;
    uint32_t count = 0;
    bool lost = false;
    for (uint32_t number = 0; number * TRP_BLOCK_CHARACTERS < animator->character_count; number++) {
        trp_event_block *block = &storage->event_blocks[number];
        trp_queued_event *events = &storage->events[(size_t)number * room];
        const uint32_t left = block->count - block->sorted;
        if (block->sorted > 0)
            memmove(events, events + block->sorted, left * sizeof *events);
        lost = lost || block->lost;
        *block = (trp_event_block){.count = left, .sorted = left};
        for (uint32_t i = 0; i < left; i++) {
            storage->event_order[count++].index = number * room + i;
            earliest = TRP_MIN(earliest, events[i].tick);
            latest = TRP_MAX(latest, events[i].tick);
        }
    }
    if (count > 1)
        sort_by_tick(storage->events, storage->event_order, count, earliest, (uint64_t)(latest - earliest));
    animator->listener.next = 0;
    animator->listener.count = count;
    return lost;
}

const trp_event *trp_animator_next_event(trp_animator *animator)
{
    if (!animator || !trp_is_listening(animator))
        return NULL;
    trp_listener *listener = &animator->listener;
    if (listener->next == listener->count && take_stock(animator)) {
        listener->polled = trp_lost_event(TRP_NONE);
        return &listener->polled;
    }
    if (listener->next == listener->count)
        return NULL;
    const trp_event_key *order = &animator->storage.event_order[listener->next++];
    if (listener->count - listener->next > PREFETCH_DISTANCE)
        TRP_PREFETCH(&animator->storage.events[order[PREFETCH_DISTANCE].index]);
    const trp_queued_event *queued = &animator->storage.events[order->index];
    listener->polled = (trp_event){.name = queued->name,
                                   .age = animator->now - queued->tick,
                                   .kind = queued->kind,
                                   .layer = queued->layer,
                                   .clip = queued->clip,
                                   .state = queued->state,
                                   .character = queued->character};
    return &listener->polled;
}
