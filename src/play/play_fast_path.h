/* The play that a horde makes thousands of times a frame: a fade to one clip, on a layer with nothing else going on.
 * It leaves the same record as the general route does, in so few instructions that the processor can wait for several
 * characters' cache misses at once. */
#ifndef TRP_PLAY_PLAY_FAST_PATH_H
#define TRP_PLAY_PLAY_FAST_PATH_H

#include <float.h>

#include "play/request.h"

/* Whether a call is valid and plain, judged without reading any record. */
static TRP_FORCE_INLINE bool trp_is_plain_play(const trp_animator *animator, uint32_t character,
                                               const trp_play_desc *desc)
{
    /* A sum is finite only if every term is. */
    return desc->struct_size == sizeof *desc && character < animator->character_count &&
           desc->layer < animator->layer_count && desc->clip < animator->clip_count &&
           desc->mode <= TRP_PLAY_PING_PONG && (desc->flags | desc->space) == 0 && desc->fade_s >= 0 &&
           desc->fade_out_s >= 0 &&
           fabsf(desc->speed + desc->start_s + desc->fade_s + desc->fade_out_s + desc->x + desc->y) <= FLT_MAX;
}

/* Returns false, having changed nothing, if the layer is not plain too. */
static TRP_FORCE_INLINE bool trp_play_plainly(trp_animator *animator, uint32_t character, const trp_play_desc *desc)
{
    const uint32_t index = character * animator->layer_count + desc->layer;
    trp_layer_record *record = trp_record_at(animator, index);
    trp_slot_record *slots = (trp_slot_record *)(record + 1);
    TRP_PREFETCH(&slots[1]);
    if ((record->control & ~(TRP_CONTROL_UNMOVED | TRP_CONTROL_LEAVING)) ||
        (record->flags & (TRP_LAYER_INACTIVE | TRP_BLEND_ADDITIVE)) || record->weight_rate != 0 ||
        animator->storage.events || animator->storage.courses)
        return false;
    const trp_ticks elapsed = animator->now - record->anchor;
    const float fade = trp_ramp_progress(record->fade_rate, elapsed);
    if (record->slot_count == animator->slot_count && trp_slot_weight(&slots[0], fade) != 0)
        return false;

    /* A fade makes no jump, so a horde that has never used a cut is spared this. */
    if (animator->undo.shift == 0)
        trp_undo_keep(animator, character, desc->layer);
    trp_slot_record *kept = slots;
    for (const trp_slot_record *slot = slots, *end = slots + record->slot_count; slot != end; slot++) {
        const float weight = trp_slot_weight(slot, fade);
        if (weight == 0)
            continue;
        const int64_t position = trp_slot_position(slot, elapsed);
        *kept = *slot;
        kept->position = position;
        kept->weight_from = weight;
        kept->weight_to = 0;
        kept->flags &= (uint8_t)~TRP_SLOT_CURRENT;
        kept++;
    }
    const double duration_s = animator->clips[desc->clip].info.duration_s;
    const float speed = desc->speed != 0 ? desc->speed : 1;
    *kept =
        (trp_slot_record){.position = trp_position_of(trp_start_phase(desc->start_s, speed, duration_s), desc->mode),
                          .rate = trp_rate_for(speed, duration_s, desc->mode),
                          .weight_to = 1,
                          .clip = (uint16_t)desc->clip,
                          .mode = (uint8_t)desc->mode,
                          .flags = TRP_SLOT_CURRENT};
    record->anchor = animator->now;
    record->fade_rate = trp_ramp_rate(desc->fade_s != 0 ? desc->fade_s : TRP_DEFAULT_FADE_S);
    record->slot_count = (uint8_t)(kept + 1 - slots);
    record->control = TRP_CONTROL_UNMOVED;
    trp_note_change(animator, index);
    return true;
}

#endif
