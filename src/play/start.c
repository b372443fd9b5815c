#include "play/start.h"

enum {
    KNOWN_FLAGS = TRP_PLAY_CUT | TRP_PLAY_PAUSED | TRP_PLAY_ONCE | TRP_PLAY_KEEP_PHASE | TRP_PLAY_INERTIAL
};

static trp_status check_source(const trp_animator *animator, const trp_play_desc *desc, trp_error *err)
{
    if (desc->space > animator->spaces.count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no blend space %u in this animator", desc->space);
    if (!desc->space && desc->clip >= animator->asset->info.clip_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no clip %u: the asset has %u", desc->clip,
                        animator->asset->info.clip_count);
    return TRP_OK;
}

trp_status trp_request_make(const trp_animator *animator, const trp_play_desc *desc, trp_request *request,
                            trp_error *err)
{
    if (desc->mode > TRP_PLAY_PING_PONG)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no play mode %u", desc->mode);
    if (desc->flags & ~(uint32_t)KNOWN_FLAGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "unknown play flags 0x%x", desc->flags & ~(uint32_t)KNOWN_FLAGS);
    if ((desc->flags & TRP_PLAY_INERTIAL) && animator->mirrored)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "TRP_PLAY_INERTIAL is CPU only, and a crowd draws this animator");
    if (!isfinite(desc->speed) || !isfinite(desc->start_s) || !isfinite(desc->x) || !isfinite(desc->y))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "speed, start_s, x and y must be finite");
    TRP_TRY(trp_check_seconds(desc->fade_s, "fade_s", err));
    TRP_TRY(trp_check_seconds(desc->fade_out_s, "fade_out_s", err));
    TRP_TRY(check_source(animator, desc, err));

    const float fade_s = desc->fade_s != 0 ? desc->fade_s : TRP_DEFAULT_FADE_S;
    *request = (trp_request){.clip = (uint16_t)(desc->space ? 0 : desc->clip),
                             .space = (uint16_t)desc->space,
                             .mode = (uint16_t)(desc->flags & TRP_PLAY_ONCE ? TRP_PLAY_CLAMP : desc->mode),
                             .flags = (uint16_t)desc->flags,
                             .speed = desc->speed != 0 ? desc->speed : 1,
                             .fade_s = fade_s,
                             .fade_out_s = desc->fade_out_s != 0 ? desc->fade_out_s : fade_s,
                             .start_s = desc->start_s,
                             .x = desc->x,
                             .y = desc->y};
    return TRP_OK;
}

static trp_phase start_phase(const trp_clip *clip, const trp_request *request, trp_lead_in lead_in)
{
    if (!lead_in.clip) {
        const bool from_end = request->speed < 0 && request->start_s == 0;
        return from_end ? TRP_PHASE_END : trp_phase_at(request->start_s, clip->info.duration_s);
    }
    if (clip->footfall_count == 0 || clip->footfall_count != lead_in.clip->footfall_count || clip == lead_in.clip)
        return lead_in.phase;
    const trp_phase stride = trp_phase_to_stride(lead_in.clip, lead_in.phase);
    return trp_travel_phase(trp_stride_to_phase(clip, stride), TRP_PLAY_LOOP);
}

int64_t trp_start_position(const trp_slot_record *slot, const trp_clip *clip, const trp_request *request,
                           trp_lead_in lead_in)
{
    const trp_phase phase = start_phase(clip, request, lead_in);
    return trp_position_of(slot->flags & TRP_SLOT_BY_FOOTFALLS ? trp_phase_to_stride(clip, phase) : phase, slot->mode);
}

/* What a request keeps in step with: the leading slot, or else the heaviest. */
static const trp_slot_record *pacemaker(const trp_layer *layer)
{
    const trp_slot_record *leader = trp_leading_slot(layer->record), *heaviest = NULL;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (!heaviest || layer->slots[i].weight_from > heaviest->weight_from)
            heaviest = &layer->slots[i];
    }
    return leader ? leader : heaviest;
}

/* The clips that fade out take the new clip's pace, so that they stay in step all through the fade. */
static void match_pace(const trp_layer *layer, int64_t old_rate)
{
    const int64_t new_rate = trp_leading_slot(layer->record)->rate;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (!(layer->slots[i].flags & TRP_SLOT_CURRENT) && layer->slots[i].rate == old_rate)
            layer->slots[i].rate = new_rate;
    }
}

static void retire_current(const trp_layer *layer)
{
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        layer->slots[i].flags &= (uint8_t)~TRP_SLOT_CURRENT;
    layer->record->control &= TRP_CONTROL_OF_CHARACTER | TRP_CONTROL_MACHINE;
    trp_layer_drop_spent(layer);
}

void trp_layer_stop(const trp_layer *layer, float fade_s)
{
    retire_current(layer);
    trp_layer_fade_out(layer, fade_s);
}

static void note_inertial_cut(const trp_layer *layer, float duration_s)
{
    trp_character *character = &layer->animator->storage.characters[layer->character];
    character->cut_serial = character->cut_serial % UINT32_MAX + 1;
    character->cut_duration_s = duration_s;
    character->cut_tick = layer->record->anchor;
}

static void start_clip(const trp_layer *layer, const trp_request *request, trp_lead_in lead_in)
{
    const trp_clip *clip = &layer->animator->asset->clips[request->clip];
    trp_slot_record *slot = trp_layer_add_slot(layer, request->clip, request->mode);
    slot->position = trp_start_position(slot, clip, request, lead_in);
    if (!(request->flags & TRP_PLAY_PAUSED))
        slot->rate = trp_rate_for(request->speed, clip->info.duration_s, request->mode);
    slot->weight_from = layer->record->fade_rate == 0 ? 1 : 0;
    slot->weight_to = 1;
}

static void wait_for_room(const trp_layer *layer, const trp_request *request)
{
    trp_layer_make_room(layer, request->fade_s);
    layer->record->control |= TRP_CONTROL_WAITING;
    layer->control->request = *request;
}

void trp_layer_start(const trp_layer *layer, const trp_request *request)
{
    trp_layer_record *record = layer->record;
    const bool cut = request->flags & (TRP_PLAY_CUT | TRP_PLAY_INERTIAL);
    if ((record->control & TRP_CONTROL_WAITING) && !cut) {
        /* Room is being made already. Beginning that again on every call could put it off for ever. */
        layer->control->request = *request;
        return;
    }

    const trp_slot_record *pace = request->flags & TRP_PLAY_KEEP_PHASE ? pacemaker(layer) : NULL;
    const trp_clip *pace_clip = pace ? &layer->animator->asset->clips[pace->clip] : NULL;
    const trp_lead_in lead_in = {pace_clip, pace ? trp_slot_phase(pace, pace_clip, 0) : 0};
    const int64_t old_rate = pace ? pace->rate : 0;

    retire_current(layer);
    if (record->slot_count == layer->animator->slot_count && !cut) {
        wait_for_room(layer, request);
        return;
    }
    trp_layer_fade_out(layer, cut ? 0 : request->fade_s);
    record->control |= (uint16_t)((pace ? 0 : TRP_CONTROL_UNMOVED) | (request->space ? TRP_CONTROL_SPACE : 0) |
                                  (request->flags & TRP_PLAY_PAUSED ? TRP_CONTROL_PAUSED : 0) |
                                  (request->flags & TRP_PLAY_ONCE ? TRP_CONTROL_ONE_SHOT : 0));
    if (record->control & (TRP_CONTROL_KEEPS_SPEED | TRP_CONTROL_ONE_SHOT))
        layer->control->request = *request;

    start_clip(layer, request, lead_in);
    if (pace)
        match_pace(layer, old_rate);
    if (request->flags & TRP_PLAY_INERTIAL)
        note_inertial_cut(layer, request->fade_s);
}

void trp_layer_start_waiting(const trp_layer *layer)
{
    const trp_request request = layer->control->request;
    trp_layer_clear(layer, TRP_CONTROL_WAITING);
    trp_layer_start(layer, &request);
}
