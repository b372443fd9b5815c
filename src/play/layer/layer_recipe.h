/* Reads a layer's record at one instant. Inline, since a batch does this for every character. */
#ifndef TRP_PLAY_LAYER_LAYER_RECIPE_H
#define TRP_PLAY_LAYER_LAYER_RECIPE_H

#include "asset/recipe.h"
#include "play/animator.h"

static inline void trp_set_references(const trp_layer_record *record, const trp_clip *clips, trp_recipe_layer *layer)
{
    for (uint32_t i = 0; i < layer->sample_count && record->reference_clip != TRP_REFERENCE_REST; i++) {
        trp_recipe_sample *sample = &layer->samples[i];
        sample->reference =
            record->reference_clip == TRP_REFERENCE_OWN_CLIP ? sample->clip : &clips[record->reference_clip];
    }
}

/* Returns whether the layer shows at all. */
static TRP_FORCE_INLINE bool trp_layer_recipe(const trp_animator *animator, const trp_layer_record *record,
                                              trp_ticks elapsed, trp_recipe_layer *layer)
{
    const trp_clip *clips = animator->clips;
    const float fade = trp_ramp_progress(record->fade_rate, elapsed);
    const trp_slot_record *slot = trp_slots_of(record);
    trp_recipe_sample *sample = layer->samples;
    float weight_sum = 0;
    for (const trp_slot_record *end = slot + record->slot_count; slot != end; slot++) {
        const float weight = trp_slot_weight(slot, fade);
        if (weight <= 0)
            continue;
        weight_sum += weight;
        const trp_clip *clip = &clips[slot->clip];
        sample->phase = trp_slot_phase(slot, clip, elapsed);
        sample->clip = clip;
        sample->reference = NULL;
        sample->mix = sample != layer->samples ? weight / weight_sum : 1;
        sample++->reference_phase = slot->reference_phase;
    }
    const float weight = trp_layer_own_weight(record, elapsed) * trp_slot_coverage(weight_sum);
    layer->mask = record->mask ? trp_mask_weights(animator, record->mask) : NULL;
    layer->weight = TRP_MIN(weight, 1);
    layer->blend = record->flags & TRP_LAYER_BLEND_BITS;
    layer->sample_count = (uint32_t)(sample - layer->samples);
    if (TRP_RARELY(layer->blend == TRP_BLEND_ADDITIVE))
        trp_set_references(record, clips, layer);
    return weight > 0;
}

#endif
