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

void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe)
{
    const uint8_t *bytes = (const uint8_t *)trp_record_at(animator, character * animator->layer_count);
    const size_t stride = animator->layer_bytes, all = animator->layer_count * stride;
    uint32_t shown = 0;
    for (const uint8_t *end = bytes + all; bytes != end; bytes += stride) {
        /* A batch will soon want the later characters' records. */
        TRP_PREFETCH_PAST(bytes, 4 * all);
        TRP_PREFETCH_PAST(bytes, 4 * all + TRP_CACHE_LINE);
        const trp_layer_record *record = (const trp_layer_record *)bytes;
        if (record->slot_count)
            shown += read_layer(animator, record, &recipe->layers[shown]);
    }
    recipe->layer_count = shown;
}
