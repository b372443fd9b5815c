#include "play/move/layer_clips.h"

#include "play/blend_space/blend_space.h"
#include "play/blend_space/play.h"

trp_layer_clips trp_layer_clips_of(trp_layer_record *record, trp_layer_control *control)
{
    trp_layer_clips clips;
    trp_slot_record *slots = (trp_slot_record *)(record + 1);
    for (clips.count = 0; clips.count < record->slot_count; clips.count++)
        clips.numbers[clips.count] = &slots[clips.count].clip;
    if (record->reference_clip < TRP_REFERENCE_OWN_CLIP)
        clips.numbers[clips.count++] = &record->reference_clip;
    if ((record->control & TRP_CONTROL_WAITING) && !control->request.space)
        clips.numbers[clips.count++] = &control->request.clip;
    return clips;
}

static void refit_rate(trp_slot_record *slot, float old_s, double new_s, bool paused)
{
    /* A looping single pose has no rate to tell its speed by. */
    const bool was_pose = old_s == 0 && slot->mode != TRP_PLAY_CLAMP && !paused;
    if (old_s != (float)new_s)
        slot->rate = trp_rate_for(was_pose ? 1 : trp_speed_of(slot->rate, old_s), new_s, slot->mode);
}

/* A slot of the blend space keeps step by footfalls whenever it can, and any other only while it still can. */
static bool steps_by_footfalls(const trp_animator *animator, uint32_t layer_index, const trp_slot_record *slot)
{
    if (animator->clips[slot->clip].footfall_count == 0 || slot->mode != TRP_PLAY_LOOP)
        return false;
    if ((trp_record_at(animator, layer_index)->control & TRP_CONTROL_SPACE) && (slot->flags & TRP_SLOT_CURRENT)) {
        const trp_blend_space *space = trp_space_at(animator, animator->storage.controls[layer_index].request.space);
        return space->sync == TRP_SYNC_FOOTFALLS && trp_keeps_step(space, &animator->clips[slot->clip]);
    }
    return slot->flags & TRP_SLOT_BY_FOOTFALLS;
}

void trp_layer_refit(trp_animator *animator, uint32_t character, uint32_t layer, const float *old_durations_s)
{
    const uint32_t index = character * animator->layer_count + layer;
    const trp_clip *clips = animator->clips;
    trp_slot_record *slots = (trp_slot_record *)(trp_record_at(animator, index) + 1);
    const trp_layer_clips named = trp_layer_clips_at(animator, index);
    bool changed = false;
    uint16_t numbers[TRP_MAX_LAYER_CLIPS]; /* opening the layer may drop slots, and so change their order */
    for (uint32_t i = 0; i < named.count; i++) {
        numbers[i] = *named.numbers[i];
        changed = changed || old_durations_s[i] != (float)clips[numbers[i]].info.duration_s;
    }
    for (uint32_t i = 0; i < trp_record_at(animator, index)->slot_count; i++) {
        const uint8_t flags = (uint8_t)trp_with_flag(slots[i].flags, TRP_SLOT_BY_FOOTFALLS,
                                                     steps_by_footfalls(animator, index, &slots[i]));
        changed = changed || flags != slots[i].flags;
        slots[i].flags = flags;
    }
    if (!changed)
        return;

    const trp_layer opened = trp_layer_open(animator, character, layer);
    for (trp_slot_record *slot = slots; slot != slots + opened.record->slot_count; slot++) {
        float old_s = 0;
        for (uint32_t i = 0; i < named.count; i++)
            old_s = numbers[i] == slot->clip ? old_durations_s[i] : old_s;
        refit_rate(slot, old_s, clips[slot->clip].info.duration_s, opened.record->control & TRP_CONTROL_PAUSED);
        slot->reference_phase = trp_layer_reference_phase(&opened, slot->clip);
    }
    if (opened.record->control & TRP_CONTROL_SPACE)
        trp_space_set_rates(&opened);
    trp_layer_close(&opened);
}
