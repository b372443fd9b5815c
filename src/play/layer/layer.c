#include "play/layer/layer.h"

#include "play/advance.h"
#include "play/events/shared_queue.h"
#include "play/events/watch.h"
#include "play/events/windows.h"
#include "play/movement/course.h"

static void move_anchor(const trp_layer *layer, trp_ticks elapsed)
{
    trp_layer_record *record = layer->record;
    const float fade = trp_ramp_progress(record->fade_rate, elapsed);
    for (uint32_t i = 0; i < record->slot_count; i++) {
        trp_slot_record *slot = &layer->slots[i];
        slot->position = trp_slot_position(slot, elapsed);
        slot->weight_from = trp_slot_weight(slot, fade);
        if (slot->rate != 0 && (slot->flags & TRP_SLOT_CURRENT))
            trp_layer_clear(layer, TRP_CONTROL_UNMOVED);
    }
    record->fade_rate = trp_remaining_rate(record->fade_rate, fade);
    record->weight_from = trp_layer_own_weight(record, elapsed);
    record->weight_rate = trp_remaining_rate(record->weight_rate, trp_ramp_progress(record->weight_rate, elapsed));
    record->anchor += elapsed;
    trp_layer_drop_spent(layer);

    if (record->control & TRP_CONTROL_MACHINE)
        layer->control->hold = TRP_MAX(layer->control->hold - elapsed, 0);
}

trp_layer trp_layer_open(trp_animator *animator, uint32_t character, uint32_t layer)
{
    const uint32_t index = character * animator->layer_count + layer;
    trp_layer_record *record = trp_record_at(animator, index);
    trp_layer opened = {.animator = animator,
                        .record = record,
                        .slots = (trp_slot_record *)(record + 1),
                        .control = &animator->storage.controls[index],
                        .character = character,
                        .index = index,
                        .was_timed = record->control & TRP_CONTROL_TIMED};
    if (record->control & TRP_CONTROL_WATCHED)
        trp_watch_catch_up(animator, character);
    if (trp_is_listening(animator))
        trp_queue_catch_up(animator, character);
    if (trp_is_steered(animator, character))
        trp_course_settle(animator, character, animator->now);
    trp_undo_keep(animator, character, layer);
    const trp_ticks elapsed = trp_elapsed(animator, record);
    if (elapsed != 0)
        move_anchor(&opened, elapsed);
    opened.tells_windows =
        animator->has_windows && ((record->control & TRP_CONTROL_WATCHED) || trp_is_listening(animator));
    if (opened.tells_windows)
        opened.windows = trp_windows_open_on(animator, record);
    return opened;
}

void trp_layer_tell(const trp_layer *layer, const trp_event *event)
{
    if (layer->record->control & TRP_CONTROL_WATCHED)
        trp_event_queue_add_now(&layer->animator->storage.characters[layer->character].watch->queue, layer, event);
    if (trp_is_listening(layer->animator))
        trp_queue_now(layer, event);
}

void trp_layer_close(const trp_layer *layer)
{
    if (layer->tells_windows)
        trp_tell_of_windows(layer);
    if (layer->was_timed || (layer->record->control & TRP_CONTROL_TIMED))
        trp_schedule(layer->animator, layer->index);
    if (trp_is_listening(layer->animator))
        trp_queue_schedule(layer->animator, layer->index);
    if (trp_is_steered(layer->animator, layer->character))
        trp_course_plan(layer->animator, layer->character);
    trp_note_change(layer->animator, layer->index);
}

void trp_layer_clear_slots(const trp_layer *layer, uint32_t slot_flags)
{
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        layer->slots[i].flags &= (uint8_t)~slot_flags;
}

bool trp_layer_events(const trp_animator *animator, const trp_layer_record *record, trp_ticks from,
                      const trp_event_filter *filter, trp_event_run *run)
{
    const trp_slot_record *slot = record->flags & TRP_LAYER_INACTIVE ? NULL : trp_firing_slot(record);
    run->next = TRP_NEVER;
    return slot && trp_event_run_start(run, slot, &animator->clips[slot->clip], from - record->anchor,
                                       animator->now - record->anchor,
                                       from == record->anchor && (record->control & TRP_CONTROL_UNMOVED), filter);
}

void trp_layer_drop_spent(const trp_layer *layer)
{
    uint8_t kept = 0;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (layer->slots[i].weight_from == 0 && !(layer->slots[i].flags & (TRP_SLOT_CURRENT | TRP_SLOT_STANDS_IN)))
            continue;
        if (kept != i)
            layer->slots[kept] = layer->slots[i];
        kept++;
    }
    layer->record->slot_count = kept;
}

trp_phase trp_layer_reference_phase(const trp_layer *layer, uint32_t clip)
{
    const trp_layer_record *record = layer->record;
    if ((record->flags & TRP_LAYER_BLEND_BITS) != TRP_BLEND_ADDITIVE || record->reference_clip == TRP_REFERENCE_REST)
        return 0;
    const uint32_t reference = record->reference_clip == TRP_REFERENCE_OWN_CLIP ? clip : record->reference_clip;
    return trp_phase_at(layer->control->reference_s, layer->animator->clips[reference].info.duration_s);
}

trp_slot_record *trp_layer_add_slot(const trp_layer *layer, uint32_t clip, trp_play_mode mode)
{
    trp_slot_record *slot = &layer->slots[layer->record->slot_count++];
    *slot = (trp_slot_record){.clip = (uint16_t)clip,
                              .mode = (uint8_t)mode,
                              .flags = TRP_SLOT_CURRENT,
                              .reference_phase = trp_layer_reference_phase(layer, clip)};
    return slot;
}

/* Clips that were on their way out go first, and those that a blend space still wants go last. */
static float claim_to_stay(const trp_slot_record *slot)
{
    const float rank = !(slot->flags & TRP_SLOT_CURRENT) ? 0.0F : slot->weight_to == 0 ? 2.0F : 4.0F;
    return rank + slot->weight_from;
}

void trp_layer_make_room(const trp_layer *layer, float longest_s)
{
    trp_slot_record *weakest = &layer->slots[0];
    for (uint32_t i = 1; i < layer->record->slot_count; i++) {
        if (claim_to_stay(&layer->slots[i]) < claim_to_stay(weakest))
            weakest = &layer->slots[i];
    }
    float others = 0;
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        others += &layer->slots[i] == weakest ? 0 : layer->slots[i].weight_from;

    const float total = TRP_MIN(others + weakest->weight_from, 1);
    const float even_share = 1 / (float)(layer->record->slot_count - 1);
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        layer->slots[i].weight_to = total * (others > 0 ? layer->slots[i].weight_from / others : even_share);
    weakest->weight_to = 0;
    weakest->flags &= (uint8_t)~TRP_SLOT_CURRENT;
    layer->record->fade_rate = trp_ramp_rate(TRP_MIN(weakest->weight_from * TRP_DEFAULT_FADE_S, longest_s));
}

void trp_layer_fade_out(const trp_layer *layer, float fade_s)
{
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        layer->slots[i].weight_to = 0;
    layer->record->fade_rate = fade_s > 0 ? trp_ramp_rate(fade_s) : 0;
    if (fade_s == 0)
        layer->record->slot_count = 0;
}
