#include "play/modify/cuts.h"

#include <string.h>

#include "play/layer/layer_recipe.h"

const trp_cut *trp_newest_cut(const trp_animator *animator, uint32_t character)
{
    const trp_cut_block *block = trp_cuts_of(animator, character);
    const trp_cut *newest = NULL;
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;)
        newest = trp_cut_is_running(cut, trp_own_clock(animator, character)) ? cut : newest;
    return newest;
}

bool trp_is_easing(const trp_animator *animator, uint32_t character)
{
    return trp_newest_cut(animator, character) != NULL;
}

static void add_layer(const trp_animator *animator, const trp_layer_record *record, trp_ticks elapsed,
                      trp_recipe *recipe)
{
    if (trp_layer_recipe(animator, record, elapsed - record->anchor, &recipe->layers[recipe->layer_count]))
        recipe->layer_count++;
}

void trp_cut_recipes(const trp_animator *animator, const trp_cut *cut, trp_ticks elapsed, trp_recipe *before,
                     trp_recipe *after)
{
    before->layer_count = after->layer_count = 0;
    const trp_layer_record *record = NULL;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        record = trp_next_cut_record(cut, record);
        add_layer(animator, record, elapsed, before);
        if (cut->changed_layers >> layer & 1)
            record = trp_next_cut_record(cut, record);
        add_layer(animator, record, elapsed, after);
    }
}

/* Copies a record to the cut's end, without counting it. */
static trp_layer_record *stage_record(const trp_animator *animator, const trp_layer_record *record, trp_cut *cut)
{
    trp_layer_record *copy = memcpy((uint8_t *)cut + cut->size, record, trp_cut_record_size(record));
    copy->anchor = -trp_elapsed(animator, record);
    copy->flags &= TRP_LAYER_BLEND_BITS;
    copy->control = 0;
    return copy;
}

static trp_cut *cut_at(const trp_cut_block *block, trp_ticks tick)
{
    trp_cut *cut = trp_next_cut(block, NULL);
    while (cut && cut->tick != tick)
        cut = trp_next_cut(block, cut);
    return cut;
}

static void drop_finished(trp_cut_block *block, trp_ticks now)
{
    uint8_t *cuts = (uint8_t *)(block + 1);
    uint32_t kept = 0;
    for (uint32_t offset = 0; offset < block->size;) {
        const trp_cut cut = *(const trp_cut *)(cuts + offset);
        if (trp_cut_is_running(&cut, now)) {
            memmove(cuts + kept, cuts + offset, cut.size);
            kept += cut.size;
        }
        offset += cut.size;
    }
    block->size = kept;
}

bool trp_begin_cut(trp_animator *animator, uint32_t character, float duration_s)
{
    trp_cut_block *block = trp_cuts_claim(animator, character);
    if (!block)
        return false;
    const trp_ticks now = trp_own_clock(animator, character);
    drop_finished(block, now);
    trp_cut *cut = cut_at(block, now);
    if (!cut) {
        if (sizeof *block + block->size + trp_largest_cut(animator) > animator->cuts.block_bytes)
            return false;
        cut = (trp_cut *)((uint8_t *)(block + 1) + block->size);
        *cut = (trp_cut){.tick = now, .size = sizeof *cut};
        for (uint32_t layer = 0; layer < animator->layer_count; layer++)
            cut->size += (uint16_t)trp_cut_record_size(
                stage_record(animator, trp_undone_record(animator, character, layer), cut));
        block->size += cut->size;
    }
    cut->rate = trp_ramp_rate(duration_s);
    trp_undo_note_cut(animator, character);
    return true;
}

void trp_update_cut(trp_animator *animator, uint32_t character)
{
    trp_cut_block *block = trp_cuts_of(animator, character);
    trp_cut *cut = cut_at(block, trp_own_clock(animator, character));
    if (!cut)
        return;
    trp_cut_draft draft;
    draft.cut = (trp_cut){.tick = cut->tick, .rate = cut->rate, .size = sizeof *cut};
    const trp_layer_record *before = NULL;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        before = trp_next_cut_record(cut, before);
        memcpy((uint8_t *)&draft + draft.cut.size, before, trp_cut_record_size(before));
        draft.cut.size += (uint16_t)trp_cut_record_size(before);
        const trp_layer_record *after =
            stage_record(animator, trp_record_at(animator, character * animator->layer_count + layer), &draft.cut);
        if (after->slot_count != before->slot_count || memcmp(after, before, trp_cut_record_size(after)) != 0) {
            draft.cut.size += (uint16_t)trp_cut_record_size(after);
            draft.cut.changed_layers |= (uint16_t)(1U << layer);
        }
        if (cut->changed_layers >> layer & 1)
            before = trp_next_cut_record(cut, before);
    }
    block->size = block->size - cut->size + draft.cut.size;
    memcpy(cut, &draft, draft.cut.size);
    const uint32_t index = animator->storage.characters[character].cut_block - 1;
    if (!trp_change_set_has(&animator->cuts.changes, index))
        trp_change_set_add(&animator->cuts.changes, index);
}

void trp_cuts_prepare_for_threads(const trp_animator *animator)
{
    for (uint32_t i = 0; animator->tracked && i < animator->cuts.count; i++) {
        const trp_cut_block *block = trp_cut_block_at(&animator->cuts, i);
        if (block->owner != TRP_NONE && cut_at(block, trp_own_clock(animator, block->owner)))
            trp_change_set_add(&animator->cuts.changes, i);
    }
}

void trp_cuts_delay(trp_animator *animator, uint32_t character, trp_ticks wait)
{
    const trp_cut_block *block = trp_cuts_of(animator, character) ? trp_cuts_claim(animator, character) : NULL;
    for (trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;)
        cut->tick += wait;
}
