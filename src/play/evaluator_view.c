#include "play/evaluator_view.h"

#include "play/layer/layer_recipe.h"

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
                         .additive_layers = animator->additive_layers,
                         .scheduler = &animator->scheduler};
}

bool trp_animator_has(const trp_animator *animator, uint32_t character)
{
    return trp_check_layer(animator, character, 0, NULL) == TRP_OK;
}

static TRP_NO_INLINE bool read_layer(const trp_animator *animator, const trp_layer_record *record,
                                     trp_recipe_layer *layer)
{
    return trp_layer_recipe(animator, record, trp_elapsed(animator, record), layer);
}

/* Most layers hold one clip, with nothing fading. This reads them as read_layer does, in under half the instructions.
 */
static bool read_steady_layer(const trp_animator *animator, const trp_layer_record *record, trp_recipe_layer *layer)
{
    const trp_slot_record *slot = trp_slots_of(record);
    if (record->slot_count != 1 || record->flags != TRP_BLEND_OVERRIDE || record->fade_rate != 0 ||
        record->weight_rate != 0 || record->weight_to <= 0 || slot->weight_to != 1 ||
        (slot->flags & TRP_SLOT_BY_FOOTFALLS))
        return false;
    const trp_clip *clip = &animator->clips[slot->clip];
    layer->samples[0] = (trp_recipe_sample){
        .clip = clip, .phase = trp_slot_phase(slot, clip, animator->now - record->anchor), .mix = 1};
    layer->mask = record->mask ? trp_mask_weights(animator, record->mask) : NULL;
    layer->weight = TRP_MIN(record->weight_to, 1);
    layer->blend = TRP_BLEND_OVERRIDE;
    layer->sample_count = 1;
    return true;
}

void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe)
{
    const uint8_t *bytes = (const uint8_t *)trp_record_at(animator, character * animator->layer_count);
    const size_t stride = animator->layer_bytes, all = animator->layer_count * stride;
    trp_recipe_layer *layer = recipe->layers;
    for (const uint8_t *end = bytes + all; bytes != end; bytes += stride) {
        /* A batch will soon want the later characters' records. */
        TRP_PREFETCH_PAST(bytes, 4 * all);
        TRP_PREFETCH_PAST(bytes, 4 * all + TRP_CACHE_LINE);
        const trp_layer_record *record = (const trp_layer_record *)bytes;
        if (record->slot_count)
            layer += read_steady_layer(animator, record, layer) || read_layer(animator, record, layer);
    }
    recipe->layer_count = (uint32_t)(layer - recipe->layers);
}
