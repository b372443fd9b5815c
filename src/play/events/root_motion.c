/* Weights and headings change as a character moves, so its motion is summed in short pieces. The pieces are laid out
 * from the records' anchor and not from the interval, which makes the sum the same however time is cut up. */
#include "play/events/root_motion.h"

static trp_move slot_move(const trp_slot_record *slot, const trp_clip *clip, trp_ticks from, trp_ticks to)
{
    if (clip->motion_count == 0)
        return (trp_move){0};
    const int64_t start = trp_slot_travel(slot, clip, from), end = trp_slot_travel(slot, clip, to);
    const int64_t loops = slot->mode == TRP_PLAY_LOOP ? (end >> TRP_PHASE_BITS) - (start >> TRP_PHASE_BITS) : 0;
    return trp_clip_move_between(clip, trp_travel_phase(start, slot->mode), trp_travel_phase(end, slot->mode), loops);
}

trp_move trp_piece_move(const trp_animator *animator, uint32_t character, trp_ticks from, trp_ticks to)
{
    trp_move move = {0};
    for (uint32_t layer = 0; from != to && layer < animator->layer_count; layer++) {
        const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        const trp_ticks start = from - record->anchor, end = to - record->anchor, middle = start + (end - start) / 2;
        const float hold = trp_hold_on_root(animator, record) * trp_layer_own_weight(record, middle);
        const float fade = trp_ramp_progress(record->fade_rate, middle);
        trp_move layer_move = {0};
        float weight_sum = 0;
        for (uint32_t i = 0; hold > 0 && i < record->slot_count; i++) {
            const trp_slot_record *slot = &trp_slots_of(record)[i];
            const float weight = trp_slot_weight(slot, fade);
            weight_sum += weight;
            if (weight > 0)
                layer_move = trp_move_mix(layer_move, slot_move(slot, &animator->clips[slot->clip], start, end),
                                          weight / weight_sum);
        }
        move = trp_move_mix(move, layer_move, hold * trp_slot_coverage(weight_sum));
    }
    return move;
}

trp_move trp_root_motion(const trp_animator *animator, uint32_t character, trp_ticks from, trp_ticks to)
{
    trp_ticks origin = INT64_MIN;
    bool moves = false;
    for (uint32_t layer = 0; layer < animator->layer_count; layer++) {
        const trp_layer_record *record = trp_record_at(animator, character * animator->layer_count + layer);
        origin = TRP_MAX(origin, record->anchor);
        for (uint32_t i = 0; i < record->slot_count; i++)
            moves = moves || animator->clips[trp_slots_of(record)[i].clip].motion_count != 0;
    }
    if (!moves)
        return (trp_move){0};

    /* The last interval counted part of this piece already. */
    trp_ticks start = from - (from - origin) % TRP_MOTION_PIECE;
    trp_move move = trp_move_undone(trp_piece_move(animator, character, start, from));
    for (uint32_t pieces = 0; pieces < TRP_MAX_MOTION_PIECES && to - start > TRP_MOTION_PIECE;
         pieces++, start += TRP_MOTION_PIECE)
        move = trp_move_then(move, trp_piece_move(animator, character, start, start + TRP_MOTION_PIECE));
    return trp_move_then(move, trp_piece_move(animator, character, start, to));
}
