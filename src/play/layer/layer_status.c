#include "play/layer/layer_status.h"

#include "base/desc.h"
#include "play/blend_space/blend_space.h"
#include "play/machine/machine.h"
#include "play/request.h"
#include "play/speed_and_seek.h"

static trp_phase describe_slot(const trp_animator *animator, const trp_slot_record *slot, trp_ticks elapsed,
                               trp_layer_status *status)
{
    const trp_clip *clip = &animator->clips[slot->clip];
    const trp_phase phase = trp_slot_phase(slot, clip, elapsed);
    status->clip = slot->clip;
    status->mode = slot->mode;
    status->progress = (float)phase / (float)TRP_PHASE_END;
    status->time_s = (float)(clip->info.duration_s * phase / TRP_PHASE_END);
    status->finished = slot->mode == TRP_PLAY_CLAMP && phase == (status->speed < 0 ? 0 : TRP_PHASE_END);
    return phase;
}

trp_layer_status trp_describe_layer(const trp_animator *animator, uint32_t layer_index, trp_phase *phase)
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
                               .state = trp_layer_state(animator, layer_index),
                               .speed = trp_layer_speed(animator, layer_index),
                               .weight = trp_layer_own_weight(record, elapsed) * trp_slot_coverage(weight_sum),
                               .paused = record->control & TRP_CONTROL_PAUSED,
                               .fading = fade < 1,
                               .active = !(record->flags & TRP_LAYER_INACTIVE)};
    status.transition = trp_running_transition(animator, layer_index, &status.transition_progress);
    const trp_slot_record *leader = trp_leading_slot(record);
    if (leader) {
        *phase = describe_slot(animator, leader, elapsed, &status);
    } else if (record->control & TRP_CONTROL_WAITING) {
        const trp_request *request = &control->request;
        trp_slot_record coming = {.clip = request->clip, .mode = (uint8_t)request->mode};
        if (request->space)
            coming.clip = (uint16_t)trp_space_targets(trp_space_at(animator, request->space), request->x, request->y)
                              .items[0]
                              .clip;
        coming.position = trp_start_position(&coming, &animator->clips[coming.clip], request, (trp_lead_in){0});
        *phase = describe_slot(animator, &coming, 0, &status);
        status.paused = request->flags & TRP_PLAY_PAUSED;
    }
    return status;
}

trp_status trp_animator_get_layer(const trp_animator *animator, uint32_t character, uint32_t layer,
                                  trp_layer_status *status, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    TRP_TRY(trp_result_check(status, "trp_layer_status", err));
    trp_phase phase;
    const trp_layer_status known = trp_describe_layer(animator, character * animator->layer_count + layer, &phase);
    trp_result_fill(status, &known, sizeof known);
    return TRP_OK;
}
