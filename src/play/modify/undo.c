#include "play/modify/undo.h"

#include <string.h>

#include "play/animator.h"

enum {
    SHARED_SHIFT = 12
};

_Static_assert(1 << SHARED_SHIFT == TRP_BLOCK_CHARACTERS, "only one thread at a time writes to a row");
_Static_assert(TRP_MAX_LAYERS <= 8, "a row has a bit for each layer");

static uint16_t owner_number(const trp_undo *undo, uint32_t character)
{
    return (uint16_t)(character & ((1U << undo->shift) - 1));
}

static trp_layer_record *kept_record(const trp_animator *animator, const trp_undo *undo, uint32_t row, uint32_t layer)
{
    return (trp_layer_record *)(undo->records + ((size_t)row * animator->layer_count + layer) * animator->layer_bytes);
}

trp_status trp_undo_reserve(trp_animator *animator, uint32_t capacity, bool will_cut, trp_error *err)
{
    const trp_undo *old = &animator->undo;
    trp_undo made = *old;
    made.is_needed = old->is_needed || will_cut;
    made.shift = made.is_needed || capacity <= TRP_BLOCK_CHARACTERS ? 0 : SHARED_SHIFT;
    made.row_count = made.shift ? (capacity >> made.shift) + 1 : capacity;
    if (made.row_count != old->row_count || made.shift != old->shift) {
        const size_t record_bytes = (size_t)animator->layer_count * animator->layer_bytes;
        made.rows = trp_alloc(&animator->arena.allocator, made.row_count, sizeof *made.rows + record_bytes);
        if (!made.rows)
            return TRP_FAIL_MEMORY(err);
        made.records = (uint8_t *)(made.rows + made.row_count);
        for (uint32_t from = 0; from < old->row_count; from++) {
            const uint32_t character = (from << old->shift) + old->rows[from].owner, to = character >> made.shift;
            if (character >= animator->character_count)
                break;
            made.rows[to] = old->rows[from];
            made.rows[to].owner = owner_number(&made, character);
            memcpy(kept_record(animator, &made, to, 0), kept_record(animator, old, from, 0), record_bytes);
        }
        trp_free(&animator->arena.allocator, old->rows);
    }
    animator->undo = made;
    return TRP_OK;
}

static bool is_current(const trp_animator *animator, const trp_undo_row *row, uint32_t character)
{
    return row->tick == animator->now && row->round == animator->undo.round &&
           row->owner == owner_number(&animator->undo, character);
}

static void begin_row(const trp_animator *animator, trp_undo_row *row, uint32_t character, trp_ticks started_at,
                      bool has_past)
{
    *row = (trp_undo_row){.tick = animator->now,
                          .started_at = started_at,
                          .round = animator->undo.round,
                          .owner = owner_number(&animator->undo, character),
                          .has_past = has_past};
}

void trp_undo_start(trp_animator *animator, uint32_t character, bool has_past)
{
    begin_row(animator, &animator->undo.rows[character >> animator->undo.shift], character, animator->now, has_past);
}

void trp_undo_keep(trp_animator *animator, uint32_t character, uint32_t layer)
{
    const uint32_t index = character >> animator->undo.shift;
    trp_undo_row *row = &animator->undo.rows[index];
    if (!is_current(animator, row, character) || row->looks.value != 0)
        begin_row(animator, row, character, row->started_at, true);
    if (!row->has_past || (row->layers >> layer & 1))
        return;
    row->layers |= (uint8_t)(1U << layer);
    const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
    memcpy(kept_record(animator, &animator->undo, index, layer), record, trp_cut_record_size(record));
}

void trp_undo_note_look(const trp_animator *animator, uint32_t character)
{
    trp_undo_row *row = &animator->undo.rows[character >> animator->undo.shift];
    TRP_PREFETCH_PAST(row, 8 * sizeof *row); /* for a batch */
    if (is_current(animator, row, character) && trp_atomic_load(&row->looks) == 0)
        trp_atomic_increment(&row->looks);
}

const trp_layer_record *trp_undone_record(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    const uint32_t index = character >> animator->undo.shift;
    const trp_undo_row *row = &animator->undo.rows[index];
    if (is_current(animator, row, character) && row->looks.value == 0 && (row->layers >> layer & 1))
        return kept_record(animator, &animator->undo, index, layer);
    return trp_record_at(animator, character * animator->layer_count + layer);
}
