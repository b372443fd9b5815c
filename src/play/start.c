#include "play/start.h"

#include "play/blend_space/play.h"

/* What a request keeps in step with: the firing slot, or else the heaviest. NULL if nothing shows or is about to. */
static const trp_slot_record *pacemaker(const trp_layer *layer)
{
    const trp_slot_record *leader = trp_firing_slot(layer->record), *heaviest = NULL;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (layer->slots[i].weight_from > (heaviest ? heaviest->weight_from : 0))
            heaviest = &layer->slots[i];
    }
    return leader && (leader->weight_from + leader->weight_to > 0 || (leader->flags & TRP_SLOT_STANDS_IN)) ? leader
                                                                                                           : heaviest;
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
    trp_layer_clear_slots(layer, TRP_SLOT_CURRENT | TRP_SLOT_STANDS_IN);
    layer->record->control &= TRP_CONTROL_WATCHED | TRP_CONTROL_MACHINE;
    trp_layer_drop_spent(layer);
}

void trp_layer_stop(const trp_layer *layer, float fade_s)
{
    bool leaving = fade_s > 0;
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        leaving = leaving && layer->slots[i].weight_to == 0;
    retire_current(layer);
    /* A game that stops a layer on every frame must neither put off its end nor keep it fading afterwards. */
    if (layer->record->slot_count == 0)
        trp_layer_fade_out(layer, 0);
    else if (!leaving || layer->record->fade_rate < trp_ramp_rate(fade_s))
        trp_layer_fade_out(layer, fade_s);
}

/* Gives the request to follow: where an inertial cut finds no room to be eased, a cross-fade, which cannot pop. */
static trp_request begin_inertial_cut(const trp_layer *layer, const trp_request *request)
{
    trp_request followed = *request;
    if ((request->flags & TRP_PLAY_INERTIAL) && request->fade_s > 0 &&
        !trp_begin_cut(layer->animator, layer->character, request->fade_s))
        followed.flags &= (uint16_t) ~(TRP_PLAY_INERTIAL | TRP_PLAY_CUT);
    return followed;
}

static bool is_cut(const trp_request *request)
{
    return request->flags & (TRP_PLAY_CUT | TRP_PLAY_INERTIAL);
}

void trp_layer_start_nothing(const trp_layer *layer, const trp_request *request)
{
    const trp_request followed = begin_inertial_cut(layer, request);
    trp_layer_stop(layer, is_cut(&followed) ? 0 : request->fade_s);
}

static void start_clip(const trp_layer *layer, const trp_request *request, trp_lead_in lead_in)
{
    const trp_clip *clip = &layer->animator->clips[request->clip];
    trp_slot_record *slot = trp_layer_add_slot(layer, request->clip, request->mode);
    slot->position = trp_start_position(slot, clip, request, lead_in);
    if (!(request->flags & TRP_PLAY_PAUSED))
        slot->rate = trp_rate_for(request->speed, clip->info.duration_s, request->mode);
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
    const trp_request followed = begin_inertial_cut(layer, request);
    request = &followed;
    trp_layer_record *record = layer->record;
    const bool cut = is_cut(request);
    if ((record->control & TRP_CONTROL_WAITING) && !cut) {
        /* Room is being made already. Beginning that again on every call could put it off for ever. */
        trp_layer_clear_slots(layer, request->flags & TRP_PLAY_KEEP_PHASE ? 0 : TRP_SLOT_STANDS_IN);
        layer->control->request = *request;
        return;
    }

    const trp_slot_record *pace = request->flags & TRP_PLAY_KEEP_PHASE ? pacemaker(layer) : NULL;
    const trp_clip *pace_clip = pace ? &layer->animator->clips[pace->clip] : NULL;
    const trp_lead_in lead_in = {pace_clip, pace ? trp_slot_phase(pace, pace_clip, 0) : 0};
    const int64_t old_rate = pace ? pace->rate : 0;
    const bool pace_fires = pace && pace == trp_firing_slot(record);

    retire_current(layer);
    if (record->slot_count == layer->animator->slot_count && !cut) {
        /* No slot was dropped, so that one is where it was. */
        if (pace_fires)
            layer->slots[pace - layer->slots].flags |= TRP_SLOT_STANDS_IN;
        wait_for_room(layer, request);
        return;
    }
    trp_layer_fade_out(layer, cut ? 0 : request->fade_s);
    record->control |= (uint16_t)((pace ? 0 : TRP_CONTROL_UNMOVED) | (request->space ? TRP_CONTROL_SPACE : 0) |
                                  (request->flags & TRP_PLAY_PAUSED ? TRP_CONTROL_PAUSED : 0) |
                                  (request->flags & TRP_PLAY_ONCE ? TRP_CONTROL_ONE_SHOT : 0));
    if (record->control & TRP_CONTROL_KEEPS_REQUEST)
        layer->control->request = *request;

    if (request->space)
        trp_space_start(layer, lead_in);
    else
        start_clip(layer, request, lead_in);
    for (uint32_t i = 0; cut && i < record->slot_count; i++)
        layer->slots[i].weight_from = layer->slots[i].weight_to;
    if (pace)
        match_pace(layer, old_rate);
}

void trp_layer_start_waiting(const trp_layer *layer)
{
    const trp_request request = layer->control->request;
    trp_layer_clear(layer, TRP_CONTROL_WAITING);
    trp_layer_start(layer, &request);
}
