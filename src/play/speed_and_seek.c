#include "play/speed_and_seek.h"

#include "play/blend_space/play.h"
#include "play/layer/one_shot.h"

float trp_layer_speed(const trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    if (record->control & TRP_CONTROL_KEEPS_SPEED)
        return animator->storage.controls[layer_index].request.speed;
    const trp_slot_record *slot = trp_leading_slot(record);
    return slot ? trp_speed_of(slot->rate, animator->clips[slot->clip].info.duration_s) : 0;
}

/* A one-shot fades out within the second half of its way, so one that is leaving does this only if it has turned. */
static bool heads_for_far_end(const trp_slot_record *slot)
{
    return slot && slot->rate != 0 && (slot->rate > 0) == (slot->position < TRP_CYCLE / 2);
}

void trp_layer_set_speed(const trp_layer *layer, float speed)
{
    if (layer->record->control & TRP_CONTROL_KEEPS_SPEED)
        layer->control->request.speed = speed;
    if (layer->record->control & TRP_CONTROL_SPACE) {
        trp_space_set_rates(layer);
        return;
    }
    const float running_speed = layer->record->control & TRP_CONTROL_PAUSED ? 0 : speed;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        trp_slot_record *slot = &layer->slots[i];
        if (slot->flags & TRP_SLOT_CURRENT)
            slot->rate = trp_rate_for(running_speed, layer->animator->clips[slot->clip].info.duration_s, slot->mode);
    }
    if (heads_for_far_end(trp_leading_slot(layer->record)))
        trp_one_shot_recall(layer);
}

trp_status trp_animator_set_speed(trp_animator *animator, uint32_t character, uint32_t layer, float speed,
                                  trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!isfinite(speed))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the speed must be finite");
    const trp_layer opened = trp_layer_open(animator, character, layer);
    trp_layer_set_speed(&opened, speed);
    trp_layer_close(&opened);
    return TRP_OK;
}

trp_status trp_animator_set_paused(trp_animator *animator, uint32_t character, uint32_t layer, bool paused,
                                   trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    const trp_layer opened = trp_layer_open(animator, character, layer);
    if (opened.record->control & TRP_CONTROL_WAITING) {
        opened.control->request.flags = trp_with_flag(opened.control->request.flags, TRP_PLAY_PAUSED, paused);
    } else if (trp_leading_slot(opened.record) && paused != (bool)(opened.record->control & TRP_CONTROL_PAUSED)) {
        const float speed = trp_layer_speed(animator, opened.index);
        if (!(opened.record->control & TRP_CONTROL_KEEPS_REQUEST))
            opened.control->request = (trp_request){.fade_s = TRP_DEFAULT_FADE_S};
        opened.record->control = trp_with_flag(opened.record->control, TRP_CONTROL_PAUSED, paused);
        trp_layer_set_speed(&opened, speed);
    }
    trp_layer_close(&opened);
    return TRP_OK;
}

/* Slots that share the leader's clock go with it. */
static void seek_current(const trp_layer *layer, trp_slot_record leader, float time_s)
{
    const trp_clip *clip = &layer->animator->clips[leader.clip];
    const int64_t position = trp_slot_position_at(&leader, clip, trp_phase_at(time_s, clip->info.duration_s));
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (layer->slots[i].flags == leader.flags && layer->slots[i].position == leader.position)
            layer->slots[i].position = position;
    }
    layer->record->control |= TRP_CONTROL_UNMOVED;
    trp_one_shot_recall(layer);
}

trp_status trp_animator_seek(trp_animator *animator, uint32_t character, uint32_t layer, float time_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!isfinite(time_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "time_s must be finite");
    const trp_layer opened = trp_layer_open(animator, character, layer);
    trp_undo_note_jump(animator, character);
    const trp_slot_record *leader = trp_leading_slot(opened.record);
    if (opened.record->control & TRP_CONTROL_WAITING) {
        /* A start_s of 0 would mean the end to a clip that plays backwards, and any less is clamped to the start. */
        opened.control->request.start_s = time_s != 0 ? time_s : -1;
        opened.control->request.flags = trp_with_flag(opened.control->request.flags, TRP_PLAY_KEEP_PHASE, false);
        trp_layer_clear_slots(&opened, TRP_SLOT_STANDS_IN);
    } else if (leader) {
        seek_current(&opened, *leader, time_s);
    }
    trp_layer_close(&opened);
    return TRP_OK;
}
