#include "play/snapshot/saved_layer.h"

#include <string.h>

#include "play/machine/machine.h"
#include "play/request.h"

enum {
    SAVED_CONTROL = TRP_CONTROL_KEEPS_REQUEST | TRP_CONTROL_TIMED | TRP_CONTROL_UNMOVED
};

trp_saved_layer trp_save_layer(const trp_animator *animator, uint32_t layer_index)
{
    const trp_layer_record *record = trp_record_at(animator, layer_index);
    const trp_layer_control *control = &animator->storage.controls[layer_index];
    trp_saved_layer saved = {.control.reference_s = control->reference_s, .record = *record};
    saved.record.anchor = trp_elapsed(animator, record);
    saved.record.control &= SAVED_CONTROL;
    memcpy(saved.slots, trp_slots_of(record), record->slot_count * sizeof *saved.slots);
    if (record->control & TRP_CONTROL_KEEPS_REQUEST)
        saved.control.request = control->request;
    if (!(record->control & TRP_CONTROL_WAITING))
        saved.control.request.clip = 0;
    if (record->control & TRP_CONTROL_MACHINE) {
        saved.control.hold = control->hold;
        saved.control.machine = control->machine;
        saved.control.state = control->state;
    }
    return saved;
}

static bool slot_is_sound(const trp_slot_record *slot)
{
    const uint32_t known_flags =
        TRP_SLOT_CURRENT | TRP_SLOT_STANDS_IN | (slot->mode == TRP_PLAY_LOOP ? TRP_SLOT_BY_FOOTFALLS : 0);
    return slot->mode <= TRP_PLAY_PING_PONG && !(slot->flags & ~known_flags) && trp_is_saved_share(slot->weight_from) &&
           trp_is_saved_share(slot->weight_to) && slot->rate >= -TRP_MAX_RATE && slot->rate <= TRP_MAX_RATE &&
           slot->reference_phase <= TRP_PHASE_END && slot->position == trp_slot_position(slot, 0);
}

static bool record_is_sound(const trp_animator *animator, const trp_layer_record *record)
{
    const bool inactive = record->flags & TRP_LAYER_INACTIVE;
    return trp_is_saved_time(record->anchor) && !(inactive && record->anchor != 0) &&
           trp_is_saved_share(record->fade_rate) && trp_is_saved_share(record->weight_rate) &&
           trp_is_saved_share(record->weight_from) && trp_is_saved_share(record->weight_to) &&
           (record->flags & ~TRP_LAYER_INACTIVE) <= TRP_BLEND_MESH_SPACE && !(record->control & ~SAVED_CONTROL) &&
           record->slot_count <= animator->slot_count;
}

/* The control flags promise things about the slots and the request, which the timers rely on. */
static bool control_is_sound(const trp_saved_layer *layer)
{
    const uint32_t flags = layer->record.control;
    const trp_request *request = &layer->control.request;
    const trp_slot_record *leader = trp_leading_slot(&layer->record);
    const bool one_shot = flags & (TRP_CONTROL_ONE_SHOT | TRP_CONTROL_LEAVING);
    if ((flags & TRP_CONTROL_WAITING) &&
        (leader || (flags & TRP_CONTROL_SPACE) || (request->flags & (TRP_PLAY_CUT | TRP_PLAY_INERTIAL))))
        return false;
    if (!(flags & TRP_CONTROL_WAITING) && trp_firing_slot(&layer->record) != leader)
        return false;
    if (one_shot && (!leader || leader->mode != TRP_PLAY_CLAMP || (flags & TRP_CONTROL_SPACE)))
        return false;
    if (flags & TRP_CONTROL_SPACE ? request->space == 0 : (flags & TRP_CONTROL_CROWDED) != 0)
        return false;
    return trp_is_saved_time(layer->control.hold) && trp_check_seconds(layer->control.reference_s, "", NULL) == TRP_OK;
}

bool trp_saved_slots_are_sound(const trp_animator *animator, const trp_saved_layer *layer)
{
    bool sound = record_is_sound(animator, &layer->record);
    for (uint32_t i = 0; sound && i < layer->record.slot_count; i++) {
        const trp_slot_record *slot = &layer->slots[i];
        sound = slot_is_sound(slot);
        for (uint32_t j = 0; j < i; j++)
            sound = sound &&
                    !(slot->clip == layer->slots[j].clip && slot->flags & layer->slots[j].flags & TRP_SLOT_CURRENT);
    }
    return sound;
}

bool trp_saved_layer_is_sound(const trp_animator *animator, const trp_saved_layer *layer)
{
    return trp_saved_slots_are_sound(animator, layer) && control_is_sound(layer);
}

static bool request_fits(const trp_animator *animator, const trp_request *request)
{
    const trp_play_desc desc = {.clip = request->clip,
                                .mode = request->mode,
                                .flags = request->flags,
                                .speed = request->speed,
                                .fade_s = request->fade_s,
                                .start_s = request->start_s,
                                .fade_out_s = request->fade_out_s,
                                .space = request->space,
                                .x = request->x,
                                .y = request->y};
    trp_request remade;
    return trp_request_make(animator, &desc, &remade, NULL) == TRP_OK && remade.mode == request->mode &&
           remade.clip == request->clip && (request->fade_s > 0 || (request->flags & TRP_PLAY_CUT));
}

static bool machine_fits(const trp_animator *animator, const trp_saved_layer *layer)
{
    const trp_layer_control *control = &layer->control;
    return control->machine != 0 && control->machine <= animator->machines.count &&
           control->state < trp_machine_at(animator, control->machine)->state_count;
}

bool trp_saved_layer_fits(const trp_animator *animator, const trp_saved_layer *layer)
{
    const trp_layer_record *record = &layer->record;
    for (uint32_t i = 0; i < record->slot_count; i++) {
        const trp_slot_record *slot = &layer->slots[i];
        if (slot->clip >= animator->clip_count ||
            ((slot->flags & TRP_SLOT_BY_FOOTFALLS) && animator->clips[slot->clip].footfall_count == 0))
            return false;
    }
    return record->mask < trp_mask_count(animator) &&
           (record->reference_clip >= TRP_REFERENCE_OWN_CLIP || record->reference_clip < animator->clip_count) &&
           (!(record->control & TRP_CONTROL_KEEPS_REQUEST) || request_fits(animator, &layer->control.request)) &&
           (!(record->control & TRP_CONTROL_MACHINE) || machine_fits(animator, layer));
}
