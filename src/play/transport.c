#include "play/transport.h"

#include "play/space.h"
#include "play/space_play.h"

static float speed_of(const trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    if (record->control & TRP_CONTROL_KEEPS_SPEED)
        return animator->storage.controls[layer_index].request.speed;
    const trp_slot_record *slot = trp_leading_slot(record);
    return slot ? trp_speed_of(slot->rate, animator->asset->clips[slot->clip].info.duration_s) : 0;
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
            slot->rate =
                trp_rate_for(running_speed, layer->animator->asset->clips[slot->clip].info.duration_s, slot->mode);
    }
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
        const float speed = speed_of(animator, opened.index);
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
    const trp_clip *clip = &layer->animator->asset->clips[leader.clip];
    const int64_t position = trp_slot_position_at(&leader, clip, trp_phase_at(time_s, clip->info.duration_s));
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (layer->slots[i].flags == leader.flags && layer->slots[i].position == leader.position)
            layer->slots[i].position = position;
    }
    layer->record->control |= TRP_CONTROL_UNMOVED;
}

trp_status trp_animator_seek(trp_animator *animator, uint32_t character, uint32_t layer, float time_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!isfinite(time_s))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "time_s must be finite");
    const trp_layer opened = trp_layer_open(animator, character, layer);
    const trp_slot_record *leader = trp_leading_slot(opened.record);
    if (opened.record->control & TRP_CONTROL_WAITING) {
        /* A start_s of 0 would mean the end to a clip that plays backwards, and any less is clamped to the start. */
        opened.control->request.start_s = time_s != 0 ? time_s : -1;
        opened.control->request.flags = trp_with_flag(opened.control->request.flags, TRP_PLAY_KEEP_PHASE, false);
    } else if (leader) {
        seek_current(&opened, *leader, time_s);
    }
    trp_layer_close(&opened);
    return TRP_OK;
}

static void describe_slot(const trp_animator *animator, const trp_slot_record *slot, trp_ticks elapsed,
                          trp_layer_status *status)
{
    const trp_clip *clip = &animator->asset->clips[slot->clip];
    const trp_phase phase = trp_slot_phase(slot, clip, elapsed);
    status->clip = slot->clip;
    status->mode = slot->mode;
    status->progress = (float)phase / (float)TRP_PHASE_END;
    status->time_s = (float)(clip->info.duration_s * phase / TRP_PHASE_END);
    status->finished = slot->mode == TRP_PLAY_CLAMP && phase == (status->speed < 0 ? 0 : TRP_PHASE_END);
}

static trp_layer_status describe(const trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    const trp_layer_control *control = &animator->storage.controls[layer_index];
    const trp_ticks elapsed = trp_elapsed(animator, record);
    const float fade = trp_ramp_progress(record->fade_rate, elapsed);
    float weight_sum = 0;
    for (uint32_t i = 0; i < record->slot_count; i++)
        weight_sum += trp_slot_weight(&trp_slots_of(record)[i], fade);

    trp_layer_status status = {.clip = TRP_NONE,
                               .space = trp_layer_space(animator, layer_index),
                               .state = record->control & TRP_CONTROL_MACHINE ? control->state : TRP_NONE,
                               .speed = speed_of(animator, layer_index),
                               .weight = trp_layer_own_weight(record, elapsed) * trp_slot_coverage(weight_sum),
                               .paused = record->control & TRP_CONTROL_PAUSED,
                               .fading = fade < 1,
                               .active = !(record->flags & TRP_LAYER_INACTIVE)};
    const trp_slot_record *leader = trp_leading_slot(record);
    if (leader) {
        describe_slot(animator, leader, elapsed, &status);
    } else if (record->control & TRP_CONTROL_WAITING) {
        const trp_request *request = &control->request;
        trp_slot_record coming = {.clip = request->clip, .mode = (uint8_t)request->mode};
        if (request->space)
            coming.clip = (uint16_t)trp_space_targets(trp_space_at(animator, request->space), request->x, request->y)
                              .items[0]
                              .clip;
        coming.position = trp_start_position(&coming, &animator->asset->clips[coming.clip], request, (trp_lead_in){0});
        describe_slot(animator, &coming, 0, &status);
        status.paused = request->flags & TRP_PLAY_PAUSED;
    }
    return status;
}

trp_status trp_animator_get_layer(const trp_animator *animator, uint32_t character, uint32_t layer,
                                  trp_layer_status *status, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!status || status->struct_size < sizeof *status)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "set the status's struct_size to sizeof(trp_layer_status)");
    const uint32_t their_size = status->struct_size;
    *status = describe(animator, character * animator->layer_count + layer);
    status->struct_size = their_size;
    return TRP_OK;
}
