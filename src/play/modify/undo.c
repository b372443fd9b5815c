#include "play/modify/undo.h"

#include <string.h>

#include "play/animator.h"

#define LONGEST_FRAME (TRP_TICKS_PER_SECOND / 8)

enum {
    SHARED_SHIFT = 12,
    FEW_CHARACTERS = 32 /* whose rows cost too little to wait for a first cut */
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
    made.shift = made.is_needed || capacity <= FEW_CHARACTERS ? 0 : SHARED_SHIFT;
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

static trp_undo_row *row_of(const trp_animator *animator, uint32_t character)
{
    return &animator->undo.rows[character >> animator->undo.shift];
}

static bool is_unseen(const trp_animator *animator, const trp_undo_row *row, uint32_t character)
{
    return !row->is_seen.value && row->round == animator->undo.round &&
           row->owner == owner_number(&animator->undo, character);
}

/* Nothing outlasts its tick for a character that nobody looks at, as on a server. */
static bool is_in_frame(const trp_animator *animator, const trp_undo_row *row)
{
    const trp_ticks own_end = (trp_ticks)((uint64_t)row->frame_end[1].value << 32 | row->frame_end[0].value);
    return animator->undo.shift == 0 && animator->now < TRP_MAX(own_end, animator->undo.frame_end);
}

static bool holds_records(const trp_animator *animator, const trp_undo_row *row, uint32_t character)
{
    return is_unseen(animator, row, character) &&
           (row->tick == animator->now || (row->has_jumped && is_in_frame(animator, row)));
}

static void empty_row(const trp_animator *animator, trp_undo_row *row, uint32_t character)
{
    row->has_cut = row->has_cut && is_unseen(animator, row, character);
    row->is_seen.value = false;
    row->round = animator->undo.round;
    row->tick = animator->now;
    row->owner = owner_number(&animator->undo, character);
    row->layers = 0;
    row->has_past = true;
    row->has_jumped = false;
}

void trp_undo_start(trp_animator *animator, uint32_t character, bool has_past)
{
    *row_of(animator, character) = (trp_undo_row){.started_at = animator->now,
                                                  .round = animator->undo.round,
                                                  .tick = animator->now,
                                                  .owner = owner_number(&animator->undo, character)};
    if (has_past)
        trp_undo_note_look(animator, character, 1);
}

void trp_undo_keep(trp_animator *animator, uint32_t character, uint32_t layer)
{
    trp_undo_row *row = row_of(animator, character);
    if (!holds_records(animator, row, character))
        empty_row(animator, row, character);
    if (animator->is_lockstep || !row->has_past || (row->layers >> layer & 1))
        return;
    row->layers |= (uint8_t)(1U << layer);
    const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
    memcpy(kept_record(animator, &animator->undo, character >> animator->undo.shift, layer), record,
           trp_cut_record_size(record));
}

void trp_undo_note_jump(trp_animator *animator, uint32_t character)
{
    trp_undo_row *row = row_of(animator, character);
    if (animator->is_lockstep || !is_in_frame(animator, row))
        return;
    const trp_ticks now = trp_own_clock(animator, character);
    const trp_cut *cut = trp_newest_cut(animator, character);
    if (cut && cut->tick == now)
        return; /* the jump is part of it */
    row->has_jumped = true;
    if (cut && row->has_cut) {
        const trp_ticks left = trp_ramp_end(cut->rate) - (now - cut->tick);
        trp_begin_cut(animator, character, (float)left / (float)TRP_TICKS_PER_SECOND);
        row->has_cut = false; /* or a weight that is set on every step would take all the room for cuts */
    }
}

void trp_undo_note_cut(trp_animator *animator, uint32_t character)
{
    trp_undo_row *row = row_of(animator, character);
    empty_row(animator, row, character);
    row->has_cut = true;
}

void trp_undo_note_look(const trp_animator *animator, uint32_t first, uint32_t count)
{
    const trp_undo *undo = &animator->undo;
    const uint64_t frame_end = (uint64_t)(animator->now + LONGEST_FRAME);
    for (uint32_t index = first >> undo->shift; index <= (first + count - 1) >> undo->shift; index++) {
        trp_undo_row *row = &undo->rows[index];
        TRP_PREFETCH_PAST(row, 8 * sizeof *row); /* for a batch */
        if ((index << undo->shift) + row->owner - first >= count)
            continue;
        trp_atomic_store(&row->frame_end[0], (uint32_t)frame_end);
        trp_atomic_store(&row->frame_end[1], (uint32_t)(frame_end >> 32));
        trp_atomic_store(&row->is_seen, true);
    }
}

void trp_undo_note_look_at_all(trp_animator *animator)
{
    animator->undo.round++;
    animator->undo.frame_end = animator->now + LONGEST_FRAME;
}

const trp_layer_record *trp_undone_record(const trp_animator *animator, uint32_t character, uint32_t layer)
{
    const trp_undo_row *row = row_of(animator, character);
    if (holds_records(animator, row, character) && (row->layers >> layer & 1))
        return kept_record(animator, &animator->undo, character >> animator->undo.shift, layer);
    return trp_record_at(animator, character * animator->layer_count + layer);
}
