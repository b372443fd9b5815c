#include "play/inertial_cut.h"

#include <string.h>

#include "play/layer_recipe.h"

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
        if (record->slot_count && trp_layer_recipe(animator, record, elapsed, &recipe->layers[recipe->layer_count]))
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
