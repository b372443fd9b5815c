/* Handing out the shared queue's events in order of time. */
#include <string.h>

#include "play/events/shared_queue.h"

enum {
    KEY_BITS = 24, /* of a tick that a key holds at once, which is enough for a frame at 60 Hz */
    WIDE_DIGIT_BITS = 12,
    NARROW_DIGIT_BITS = 6,
    PREFETCH_DISTANCE = 16
};

/* One stable pass of a radix sort. */
static void sort_by_digit(const trp_event_key *from, trp_event_key *to, uint32_t count, uint32_t shift, uint32_t bits)
{
    const uint32_t last = (1U << bits) - 1;
    uint32_t places[1 << WIDE_DIGIT_BITS];
    memset(places, 0, (last + 1) * sizeof *places);
    for (uint32_t i = 0; i < count; i++)
        places[from[i].key >> shift & last]++;
    for (uint32_t digit = 0, sum = 0; digit <= last; digit++) {
        sum += places[digit];
        places[digit] = sum - places[digit];
    }
    for (uint32_t i = 0; i < count; i++)
        to[places[from[i].key >> shift & last]++] = from[i];
}

/* By age, the oldest first. It is stable, so a character's events of one tick stay in the order in which they fired. */
static void sort_by_age(const trp_animator *animator, uint32_t count, uint64_t any_age_bits)
{
    trp_event_key *order = animator->storage.event_order, *spare = order + count;
    const uint32_t bits = count > 1U << WIDE_DIGIT_BITS >> 2 ? WIDE_DIGIT_BITS : NARROW_DIGIT_BITS;
    for (uint32_t low = 0; low < 64 && any_age_bits >> low != 0; low += KEY_BITS) {
        for (uint32_t i = 0; low != 0 && i < count; i++)
            order[i].key = ~(uint32_t)((animator->now - animator->storage.events[order[i].index].tick) >> low);
        for (uint32_t shift = 0; shift < KEY_BITS; shift += 2 * bits) {
            sort_by_digit(order, spare, count, shift, bits);
            sort_by_digit(spare, order, count, shift + bits, bits);
        }
    }
}

/* Frees the room of the events that have been handed out. */
static void make_room(const trp_animator *animator)
{
    const uint32_t room = animator->storage.block_event_room;
    for (uint32_t number = 0; number * TRP_BLOCK_CHARACTERS < animator->character_count; number++) {
        trp_event_block *block = &animator->storage.event_blocks[number];
        trp_queued_event *events = &animator->storage.events[(size_t)number * room];
        block->count -= block->sorted;
        if (block->sorted > 0)
            memmove(events, events + block->sorted, block->count * sizeof *events);
    }
}

/* Puts all that has fired and has not been handed out in order. Returns whether any events were lost. */
static TRP_NO_INLINE bool take_stock(trp_animator *animator)
{
    make_room(animator);
    trp_queue_catch_up_all(animator);
    const trp_queued_event *events = animator->storage.events;
    trp_event_key *order = animator->storage.event_order;
    const uint32_t room = animator->storage.block_event_room;
    uint64_t any_age_bits = 0;
    uint32_t count = 0;
    bool lost = false;
    for (uint32_t number = 0; number * TRP_BLOCK_CHARACTERS < animator->character_count; number++) {
        trp_event_block *block = &animator->storage.event_blocks[number];
        /* Other threads wrote the events, so the next block's are fetched meanwhile. */
        const uint32_t ahead = (number + 1) * TRP_BLOCK_CHARACTERS < animator->character_count ? room : 0;
        for (uint32_t index = number * room, end = index + block->count; index < end; index++) {
            const uint64_t age = (uint64_t)(animator->now - events[index].tick);
            TRP_PREFETCH(&events[index + ahead]);
            order[count++] = (trp_event_key){~(uint32_t)age, index};
            any_age_bits |= age;
        }
        lost = lost || block->lost;
        *block = (trp_event_block){.count = block->count, .sorted = block->count};
    }
    if (count > 1)
        sort_by_age(animator, count, any_age_bits);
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
                                   .clip = queued->kind == TRP_EVENT_STATE ? TRP_NONE : queued->clip,
                                   .state = queued->state,
                                   .character = queued->character,
                                   .value = queued->value};
    return &listener->polled;
}
