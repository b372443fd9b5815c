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

void trp_animator_recipe(const trp_animator *animator, uint32_t character, trp_recipe *recipe)
{
    const uint32_t first = character * animator->layer_count, end = first + animator->layer_count;
    uint32_t shown = 0;
    for (uint32_t index = first; index < end; index++) {
        const trp_layer_record *record = trp_record_at(animator, index);
        if (record->slot_count &&
            trp_layer_recipe(animator, record, trp_elapsed(animator, record), &recipe->layers[shown]))
            shown++;
    }
    recipe->layer_count = shown;
}
