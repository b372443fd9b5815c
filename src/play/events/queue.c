#include "play/events/queue.h"

#include <string.h>

#include "base/desc.h"
#include "play/events/event_run.h"
#include "play/events/root_motion.h"

enum {
    DEFAULT_QUEUE_SIZE = 32,
    MAX_QUEUE_SIZE = 65536
};

typedef struct queued_events {
    trp_event_run run;
    trp_ticks anchor;       /* that the run counts from */
    const char *state_name; /* not NULL: this is the entry to a state, and no run */
    uint32_t layer, state;
} queued_events;

typedef struct trp_watch {
    trp_ticks caught_up_to;
    trp_move motion;
    trp_event polled;
    bool lost_events;
    uint32_t count, capacity;
    queued_events queue[]; /* oldest first */
} trp_watch;

static void dequeue(trp_watch *watch, uint32_t index)
{
    watch->count--;
    memmove(&watch->queue[index], &watch->queue[index + 1], (watch->count - index) * sizeof *watch->queue);
}

static void enqueue(trp_watch *watch, const queued_events *events)
{
    if (watch->count == watch->capacity) {
        dequeue(watch, 0);
        watch->lost_events = true;
    }
    watch->queue[watch->count++] = *events;
}

static void catch_up_layer(const trp_animator *animator, trp_watch *watch, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    const trp_slot_record *slot = trp_leading_slot(record);
    const trp_ticks from = watch->caught_up_to - record->anchor;
    const bool has_machine = record->control & TRP_CONTROL_MACHINE;
    queued_events events = {.anchor = record->anchor,
                            .layer = layer_index % animator->layer_count,
                            .state = has_machine ? animator->storage.controls[layer_index].state : TRP_NONE};
    if (slot &&
        trp_event_run_start(&events.run, slot, &animator->asset->clips[slot->clip], from, trp_elapsed(animator, record),
                            from == 0 && (record->control & TRP_CONTROL_UNMOVED)))
        enqueue(watch, &events);
}

void trp_watch_catch_up(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    const uint32_t first = character * animator->layer_count;
    if (watch->caught_up_to != animator->now && !(trp_record_at(animator, first)->flags & TRP_LAYER_INACTIVE)) {
        for (uint32_t layer = 0; layer < animator->layer_count; layer++)
            catch_up_layer(animator, watch, first + layer);
        watch->motion =
            trp_move_then(watch->motion, trp_root_motion(animator, character, watch->caught_up_to, animator->now));
    }
    watch->caught_up_to = animator->now;
}

void trp_watch_state(const trp_layer *layer, const char *state_name)
{
    if (layer->record->control & TRP_CONTROL_WATCHED)
        enqueue(layer->animator->storage.characters[layer->character].watch,
                &(queued_events){.anchor = layer->animator->now,
                                 .state_name = state_name,
                                 .layer = layer->index % layer->animator->layer_count,
                                 .state = layer->control->state});
}

void trp_watch_forget(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (watch)
        *watch = (trp_watch){.caught_up_to = animator->now, .polled = watch->polled, .capacity = watch->capacity};
}

/* A run counts its clip's events, so it holds only for a clip that has them at the same places. */
static bool fires_alike(const trp_clip *a, const trp_clip *b)
{
    bool alike = a->event_count == b->event_count && a->footfall_count == b->footfall_count &&
                 memcmp(a->footfalls, b->footfalls, a->footfall_count * sizeof *a->footfalls) == 0;
    for (uint32_t i = 0; alike && i < a->event_count; i++)
        alike = a->events[i].phase == b->events[i].phase && strcmp(a->events[i].name, b->events[i].name) == 0;
    return alike;
}

void trp_watch_move(const trp_animator *animator, uint32_t character, const trp_asset_match *match)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (!watch)
        return;
    trp_watch_catch_up(animator, character);
    for (uint32_t i = watch->count; i-- > 0;) {
        if (watch->queue[i].state_name)
            continue;
        trp_slot_record *slot = &watch->queue[i].run.slot;
        const uint32_t clip = match->clips[slot->clip];
        if (clip != TRP_NONE && fires_alike(&match->from->clips[slot->clip], &match->to->clips[clip])) {
            slot->clip = (uint16_t)clip;
        } else {
            dequeue(watch, i);
            watch->lost_events = true;
        }
    }
}

/* Evaluators ignore the flag, so this is no change to list. */
static void set_watch(const trp_animator *animator, uint32_t character, trp_watch *watch)
{
    trp_free(&animator->arena.allocator, animator->storage.characters[character].watch);
    animator->storage.characters[character].watch = watch;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        record->control = trp_with_flag(record->control, TRP_CONTROL_WATCHED, watch != NULL);
    }
}

void trp_watch_release(const trp_animator *animator, uint32_t character)
{
    if (animator->storage.characters[character].watch)
        set_watch(animator, character, NULL);
}

trp_status trp_animator_watch(trp_animator *animator, uint32_t character, const trp_watch_desc *desc, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    trp_watch_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_watch_desc, &ours, desc, err));
    if (ours.queue_size > MAX_QUEUE_SIZE)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "queue_size is %u, and the limit is %d", ours.queue_size, MAX_QUEUE_SIZE);

    const uint32_t capacity = ours.queue_size ? ours.queue_size : DEFAULT_QUEUE_SIZE;
    trp_watch *watch = trp_alloc(&animator->arena.allocator, 1, sizeof *watch + capacity * sizeof *watch->queue);
    if (!watch)
        return TRP_FAIL_MEMORY(err);
    watch->capacity = capacity;
    watch->caught_up_to = animator->now;
    set_watch(animator, character, watch);
    return TRP_OK;
}

trp_status trp_animator_unwatch(trp_animator *animator, uint32_t character, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    trp_watch_release(animator, character);
    return TRP_OK;
}

/* NULL if the character is not watched. */
static trp_watch *caught_up_watch(const trp_animator *animator, uint32_t character)
{
    trp_watch *watch = animator->storage.characters[character].watch;
    if (watch)
        trp_watch_catch_up(animator, character);
    return watch;
}

static trp_ticks next_tick(const queued_events *events)
{
    return events->anchor + events->run.next;
}

static void take_oldest(const trp_animator *animator, trp_watch *watch)
{
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < watch->count; i++)
        oldest = next_tick(&watch->queue[i]) < next_tick(&watch->queue[oldest]) ? i : oldest;
    queued_events *events = &watch->queue[oldest];
    watch->polled = (trp_event){.name = events->state_name,
                                .age = animator->now - next_tick(events),
                                .kind = TRP_EVENT_STATE,
                                .layer = events->layer,
                                .clip = events->state_name ? TRP_NONE : events->run.slot.clip,
                                .state = events->state};
    if (events->state_name ||
        !trp_event_run_take(&events->run, &animator->asset->clips[events->run.slot.clip], &watch->polled))
        dequeue(watch, oldest);
}

const trp_event *trp_animator_poll_event(trp_animator *animator, uint32_t character)
{
    if (trp_check_layer(animator, character, 0, NULL) != TRP_OK)
        return NULL;
    trp_watch *watch = caught_up_watch(animator, character);
    if (!watch || (watch->count == 0 && !watch->lost_events))
        return NULL;
    if (watch->lost_events)
        watch->polled = (trp_event){.name = "", .kind = TRP_EVENT_LOST, .clip = TRP_NONE, .state = TRP_NONE};
    else
        take_oldest(animator, watch);
    watch->lost_events = false;
    return &watch->polled;
}

trp_status trp_animator_take_motion(trp_animator *animator, uint32_t character, trp_motion *motion, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, 0, err));
    if (!motion)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "motion is NULL");
    trp_watch *watch = caught_up_watch(animator, character);
    if (!watch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "character %u keeps no motion: call trp_animator_watch", character);
    *motion = (trp_motion){{(float)watch->motion.x, 0, (float)watch->motion.z}, (float)watch->motion.yaw};
    watch->motion = (trp_move){0};
    return TRP_OK;
}
