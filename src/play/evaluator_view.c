#include "play/evaluator_view.h"

#include <string.h>

#include "play/animator.h"

trp_records trp_animator_records(const trp_animator *animator)
{
    return (trp_records){.asset = animator->asset,
                         .now = animator->now,
                         .character_count = animator->character_count,
                         .layer_count = animator->layer_count,
                         .slot_count = animator->slot_count,
                         .layer_bytes = animator->layer_bytes,
                         .bytes = animator->storage.records,
                         .mask_count = trp_mask_count(animator),
                         .mask_stride = animator->mask_stride,
                         .masks = animator->masks.items,
                         .additive_layers = animator->additive_layers};
}

bool trp_animator_has(const trp_animator *animator, uint32_t character)
{
    return trp_check_layer(animator, character, 0, NULL) == TRP_OK;
}

static void set_references(const trp_layer_record *record, const trp_clip *clips, trp_recipe_layer *layer)
{
    for (uint32_t i = 0; i < layer->sample_count && record->reference_clip != TRP_REFERENCE_REST; i++) {
        trp_recipe_sample *sample = &layer->samples[i];
        sample->reference =
            record->reference_clip == TRP_REFERENCE_OWN_CLIP ? sample->clip : &clips[record->reference_clip];
    }
}

/* Returns whether the layer shows at all. */
static TRP_FORCE_INLINE bool read_layer(const trp_animator *animator, const trp_layer_record *record, trp_ticks elapsed,
                                        trp_recipe_layer *layer)
{
    const trp_clip *clips = animator->asset->clips;
    const float fade = trp_ramp_progress(record->fade_rate, elapsed);
    const trp_slot_record *slot = trp_slots_of(record);
    uint32_t sample_count = 0;
    float weight_sum = 0;
    for (const trp_slot_record *end = slot + record->slot_count; slot != end; slot++) {
        const float weight = trp_slot_weight(slot, fade);
        if (weight <= 0)
            continue;
        weight_sum += weight;
        const trp_clip *clip = &clips[slot->clip];
        layer->samples[sample_count] = (trp_recipe_sample){.clip = clip,
                                                           .phase = trp_slot_phase(slot, clip, elapsed),
                                                           .reference_phase = slot->reference_phase,
                                                           .mix = sample_count ? weight / weight_sum : 1};
        sample_count++;
    }
    const float weight = trp_layer_own_weight(record, elapsed) * trp_slot_coverage(weight_sum);
    layer->mask = record->mask ? trp_mask_weights(animator, record->mask) : NULL;
    layer->weight = TRP_MIN(weight, 1);
    layer->blend = record->flags & TRP_LAYER_BLEND_BITS;
    layer->sample_count = sample_count;
    if (layer->blend == TRP_BLEND_ADDITIVE)
        set_references(record, clips, layer);
    return weight > 0;
}

void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe)
{
    const uint32_t first = character * animator->layer_count, end = first + animator->layer_count;
    uint32_t shown = 0;
    for (uint32_t index = first; index < end; index++) {
        const trp_layer_record *record = trp_record_at(animator, index);
        if (record->slot_count && read_layer(animator, record, trp_elapsed(animator, record), &recipe->layers[shown]))
            shown++;
    }
    recipe->layer_count = shown;
}

void trp_animator_copy(const trp_animator *animator, uint32_t character, trp_character_copy *copy)
{
    const trp_layer_record *first = trp_record_at(animator, character * animator->layer_count);
    copy->now = first->anchor + trp_elapsed(animator, first);
    copy->latest_anchor = first->anchor;
    copy->layer_count = animator->layer_count;
    copy->mask_count = trp_mask_count(animator);
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        memcpy(&copy->layers[layer], record, animator->layer_bytes);
        copy->latest_anchor = TRP_MAX(copy->latest_anchor, record->anchor);
    }
}

bool trp_copy_suits(const trp_animator *animator, const trp_character_copy *copy)
{
    return copy->mask_count <= trp_mask_count(animator);
}

void trp_copy_recipe(const trp_animator *animator, const trp_character_copy *copy, trp_ticks tick, trp_recipe *recipe)
{
    recipe->layer_count = 0;
    for (uint32_t layer = 0; layer < copy->layer_count; layer++) {
        const trp_layer_record *record = &copy->layers[layer].record;
        const trp_ticks elapsed = record->flags & TRP_LAYER_INACTIVE ? 0 : tick - record->anchor;
        if (record->slot_count && read_layer(animator, record, elapsed, &recipe->layers[recipe->layer_count]))
            recipe->layer_count++;
    }
}

bool trp_animator_has_inertial_cuts(const trp_animator *animator)
{
    return animator->has_inertial_cuts;
}

trp_inertial_cut trp_animator_inertial_cut(const trp_animator *animator, uint32_t character)
{
    const trp_character *state = &animator->storage.characters[character];
    const trp_layer_record *first = trp_record_at(animator, character * animator->layer_count);
    const trp_ticks own_now = first->anchor + trp_elapsed(animator, first);
    return (trp_inertial_cut){state->cut_serial, state->cut_duration_s, own_now - state->cut_tick};
}
