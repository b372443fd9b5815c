#include "play/events/queue.h"

#include <string.h>

#include "asset/clip/marks.h"

static void dequeue(trp_event_queue *queue, uint32_t index)
{
    queue->count--;
    memmove(&queue->entries[index], &queue->entries[index + 1], (queue->count - index) * sizeof *queue->entries);
}

static void enqueue(trp_event_queue *queue, const trp_queued_run *entry)
{
    if (queue->count == queue->capacity) {
        dequeue(queue, 0);
        queue->lost_events = true;
    }
    queue->entries[queue->count++] = *entry;
}

void trp_event_queue_add_run(trp_event_queue *queue, const trp_animator *animator, uint32_t layer_index, trp_ticks from)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    trp_queued_run entry = {.anchor = record->anchor,
                            .layer = layer_index % animator->layer_count,
                            .state = trp_layer_state(animator, layer_index)};
    if (trp_layer_events(animator, record, from, &queue->filter, &entry.run))
        enqueue(queue, &entry);
}

void trp_event_queue_add_now(trp_event_queue *queue, const trp_layer *layer, const trp_event *event)
{
    if (trp_filter_passes(&queue->filter, event->kind, event->name))
        enqueue(queue, &(trp_queued_run){.run.slot.clip = (uint16_t)event->clip,
                                         .anchor = layer->animator->now,
                                         .name = event->name,
                                         .kind = event->kind,
                                         .value = event->value,
                                         .layer = layer->index % layer->animator->layer_count,
                                         .state = trp_layer_state(layer->animator, layer->index)});
}

/* A run counts its clip's marks, so it holds only for a clip that has them at the same places. */
static bool fires_alike(const trp_clip *a, const trp_clip *b)
{
    bool alike = trp_mark_count(a) == trp_mark_count(b) && a->footfall_count == b->footfall_count &&
                 memcmp(a->footfalls, b->footfalls, a->footfall_count * sizeof *a->footfalls) == 0;
    for (uint32_t i = 0; alike && i < trp_mark_count(a); i++) {
        const trp_clip_event *mark = &trp_marks(a)[i], *other = &trp_marks(b)[i];
        alike = mark->phase == other->phase && mark->kind == other->kind && strcmp(mark->name, other->name) == 0;
    }
    return alike;
}

void trp_event_queue_move(trp_event_queue *queue, const trp_asset_match *match)
{
    for (uint32_t i = queue->count; i-- > 0;) {
        if (queue->entries[i].kind == TRP_EVENT_STATE)
            continue;
        trp_slot_record *slot = &queue->entries[i].run.slot;
        const uint32_t clip = match->clips[slot->clip];
        /* A single event's name is the old asset's. */
        if (!queue->entries[i].name && clip != TRP_NONE &&
            fires_alike(&match->from->clips[slot->clip], &match->to->clips[clip])) {
            slot->clip = (uint16_t)clip;
        } else {
            dequeue(queue, i);
            queue->lost_events = true;
        }
    }
}

static trp_ticks next_tick(const trp_queued_run *entry)
{
    return entry->anchor + entry->run.next;
}

const trp_event *trp_event_queue_take(trp_event_queue *queue, const trp_animator *animator, uint32_t character)
{
    if (queue->lost_events) {
        queue->lost_events = false;
        queue->polled = trp_lost_event(character);
        return &queue->polled;
    }
    if (queue->count == 0)
        return NULL;
    uint32_t oldest = 0;
    for (uint32_t i = 1; i < queue->count; i++)
        oldest = next_tick(&queue->entries[i]) < next_tick(&queue->entries[oldest]) ? i : oldest;
    trp_queued_run *entry = &queue->entries[oldest];
    queue->polled = (trp_event){.name = entry->name,
                                .age = animator->now - next_tick(entry),
                                .kind = entry->kind,
                                .value = entry->value,
                                .layer = entry->layer,
                                .clip = entry->kind == TRP_EVENT_STATE ? TRP_NONE : entry->run.slot.clip,
                                .state = entry->state,
                                .character = character};
    if (entry->name ||
        !trp_event_run_take(&entry->run, &animator->clips[entry->run.slot.clip], &queue->filter, &queue->polled))
        dequeue(queue, oldest);
    return &queue->polled;
}
