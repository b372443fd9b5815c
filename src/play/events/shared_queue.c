/* Filling the shared queue. */
#include "play/events/shared_queue.h"

#include <string.h>

#include "base/desc.h"
#include "play/bulk.h"

enum {
    PREFETCH_DISTANCE = 16,
    DEFAULT_ROOM = 2,
    MAX_ROOM = 65536
};

/* NULL if the block's part is full. */
static TRP_FORCE_INLINE trp_queued_event *append(const trp_animator *animator, uint32_t character)
{
    const uint32_t number = character / TRP_BLOCK_CHARACTERS, room = animator->storage.block_event_room;
    trp_event_block *block = &animator->storage.event_blocks[number];
    if (block->count < room)
        return &animator->storage.events[(size_t)number * room + block->count++];
    block->lost = true;
    return NULL;
}

void trp_queue_schedule(const trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    const trp_slot_record *slot = record->flags & TRP_LAYER_INACTIVE ? NULL : trp_firing_slot(record);
    const trp_cue_list *list = slot ? trp_cues_of(&animator->listener.cues, slot) : NULL;
    const trp_ticks now = animator->now, elapsed = now - record->anchor;
    trp_approach next = {.arrival = TRP_NEVER};
    if (!list || (elapsed == 0 && (record->control & TRP_CONTROL_UNMOVED))) {
        trp_event_run run;
        /* Only a run knows the events that a slot starts on. They are dated now, but fire once time has moved. */
        if (trp_layer_events(animator, record, now, &animator->listener.filter, &run))
            list = NULL;
        if (run.next != TRP_NEVER)
            next.arrival = TRP_MAX(record->anchor + run.next, now + 1);
    }
    if (list)
        next = trp_first_cue(&animator->listener.cues, *list, slot, elapsed, now);
    trp_await_cue(animator, layer_index, next, trp_layer_state(animator, layer_index));
}

static TRP_NO_INLINE void fire_run(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    const uint32_t index = character * animator->layer_count + layer;
    const trp_ticks due = trp_timer_due(&animator->storage.event_timers, index);
    const trp_layer_record *record = trp_record_at(animator, index);
    const uint32_t state = trp_layer_state(animator, index);
    trp_event_run run;
    bool more = trp_layer_events(animator, record, due - 1, &animator->listener.filter, &run);
    for (trp_queued_event *queued; more && (queued = append(animator, character)) != NULL;) {
        const trp_ticks tick = record->anchor + run.next;
        trp_event event;
        more = trp_event_run_take(&run, &animator->clips[run.slot.clip], &animator->listener.filter, &event);
        *queued = (trp_queued_event){event.name,  tick,          character,           state,
                                     event.value, run.slot.clip, (uint8_t)event.kind, (uint8_t)layer};
    }
    trp_queue_schedule(animator, index);
}

static TRP_FORCE_INLINE void fire(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    const uint32_t index = character * animator->layer_count + layer;
    const trp_cue_cursor cursor = animator->storage.cue_cursors[index];
    const uint32_t state = (uint32_t)(cursor.rate_and_state & TRP_CURSOR_LOW_MASK) - 1U;
    trp_approach next = {trp_timer_due(&animator->storage.event_timers, index),
                         cursor.rate_and_state >> TRP_CURSOR_LOW_BITS, cursor.overshoot_and_cue >> TRP_CURSOR_LOW_BITS,
                         cursor.overshoot_and_cue & TRP_CURSOR_LOW_MASK};
    if (next.cue == 0) {
        fire_run(animator, character, layer);
        return;
    }
    do {
        trp_queued_event *queued = append(animator, character);
        if (!queued) {
            trp_queue_schedule(animator, index);
            return;
        }
        const trp_cue *cue = &animator->listener.cues.all.items[next.cue];
        *queued = (trp_queued_event){cue->name,  next.arrival, character, state,
                                     cue->value, cue->clip,    cue->kind, (uint8_t)layer};
        next = trp_pass_cue(&animator->listener.cues, next);
    } while (next.arrival <= animator->now);
    trp_await_cue(animator, index, next, state);
}

void trp_queue_fire(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    fire(animator, character, layer);
}

static void fire_due(trp_animator *worker, const void *context, uint32_t first, uint32_t end)
{
    (void)context;
    const uint32_t layers = worker->layer_count;
    uint32_t due[TRP_DUE_LIST_SIZE], next = first * layers, count;
    while ((count = trp_timers_list_due(&worker->storage.event_timers, &next, end * layers, worker->now, due)) > 0) {
        for (uint32_t i = 0; i < count + PREFETCH_DISTANCE; i++) {
            if (i < count)
                TRP_PREFETCH(&worker->storage.cue_cursors[due[i]]);
            if (i >= PREFETCH_DISTANCE)
                fire(worker, due[i - PREFETCH_DISTANCE] / layers, due[i - PREFETCH_DISTANCE] % layers);
        }
    }
}

void trp_queue_catch_up_all(trp_animator *animator)
{
    const uint32_t count = animator->character_count;
    const uint64_t busy_groups =
        trp_timers_busy_groups(&animator->storage.event_timers, count * animator->layer_count, animator->now);
    if (busy_groups > 0)
        trp_run_blocks(animator, 0, count, busy_groups * TRP_BUSY_GROUP_NS, fire_due, NULL);
}

void trp_queue_now(const trp_layer *layer, const trp_event *event)
{
    const trp_animator *animator = layer->animator;
    if (!trp_filter_passes(&animator->listener.filter, event->kind, event->name))
        return;
    trp_queued_event *queued = append(animator, layer->character);
    if (queued)
        *queued = (trp_queued_event){
            event->name,  animator->now,         layer->character,     trp_layer_state(animator, layer->index),
            event->value, (uint16_t)event->clip, (uint8_t)event->kind, (uint8_t)(layer->index % animator->layer_count)};
}

void trp_queue_drop(trp_animator *animator, bool tell)
{
    trp_listener *listener = &animator->listener;
    bool lost = listener->next < listener->count;
    for (uint32_t i = 0; i * TRP_BLOCK_CHARACTERS < animator->character_count; i++) {
        trp_event_block *block = &animator->storage.event_blocks[i];
        lost = lost || block->lost || block->count > block->sorted;
        *block = (trp_event_block){0};
    }
    listener->next = listener->count = 0;
    animator->storage.event_blocks->lost = lost && tell;
}

static trp_status copy_filter(trp_arena *arena, const trp_listen_desc *desc, trp_event_filter *filter, trp_error *err)
{
    uint32_t kinds;
    TRP_TRY(trp_read_kinds(desc->kinds, &kinds, err));
    const char **names = TRP_NEW(arena, const char *, desc->name_count);
    for (uint32_t i = 0; i < desc->name_count; i++) {
        if (!desc->names || !desc->names[i])
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "name %u to listen for is NULL", i);
        if (!names || !(names[i] = trp_arena_string(arena, desc->names[i], strlen(desc->names[i]))))
            return TRP_FAIL_MEMORY(err);
    }
    *filter = (trp_event_filter){kinds, desc->name_count, names};
    return TRP_OK;
}

trp_status trp_animator_listen(trp_animator *animator, const trp_listen_desc *desc, trp_error *err)
{
    if (!animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is NULL");
    trp_listen_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_listen_desc, &ours, desc, err));
    if (!(ours.room_per_character >= 0 && ours.room_per_character <= MAX_ROOM))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "room_per_character must be from 0 to %d", MAX_ROOM);
    trp_storage_shape shape = animator->storage.shape;
    shape.event_room = ours.room_per_character > 0 ? ours.room_per_character : DEFAULT_ROOM;

    trp_listener listener = {.arena = trp_arena_make(&animator->arena.allocator)};
    trp_status status = copy_filter(&listener.arena, &ours, &listener.filter, err);
    if (status == TRP_OK)
        status = trp_cues_make(&listener.cues, &animator->arena.allocator, animator->asset, &listener.filter, err);
    if (status == TRP_OK)
        status = trp_storage_reshape(animator, shape, err);
    trp_listener_free(status == TRP_OK ? &animator->listener : &listener);
    if (status != TRP_OK)
        return status;
    animator->listener = listener;
    if (trp_is_listening(animator))
        trp_queue_drop(animator, false);
    for (uint32_t index = 0; index < animator->character_count * animator->layer_count; index++)
        trp_queue_schedule(animator, index);
    return TRP_OK;
}
