#include "play/layer/one_shot.h"

static trp_ticks fade_out_ticks(const trp_slot_record *slot, const trp_request *request)
{
    const double half_of_clip = 0x1p63 / fabs((double)slot->rate);
    return (trp_ticks)fmin((double)trp_ticks_from_seconds(request->fade_out_s), half_of_clip);
}

trp_ticks trp_one_shot_due(const trp_layer_record *record, const trp_request *request)
{
    const trp_slot_record *slot = record->control & TRP_CONTROL_ONE_SHOT ? trp_leading_slot(record) : NULL;
    if (!slot || slot->rate == 0)
        return TRP_NEVER;
    const trp_ticks end = trp_slot_arrival(slot, slot->rate > 0 ? TRP_CYCLE : 0);
    return end == TRP_NEVER ? TRP_NEVER : TRP_MAX(end - fade_out_ticks(slot, request), 0);
}

void trp_one_shot_leave(const trp_layer *layer)
{
    const trp_ticks ticks = fade_out_ticks(trp_leading_slot(layer->record), &layer->control->request);
    trp_layer_clear(layer, TRP_CONTROL_ONE_SHOT);
    layer->record->control |= TRP_CONTROL_LEAVING;
    trp_layer_fade_out(layer, (float)((double)TRP_MAX(ticks, 1) / (double)TRP_TICKS_PER_SECOND));
}

void trp_one_shot_recall(const trp_layer *layer)
{
    if (!(layer->record->control & TRP_CONTROL_LEAVING))
        return;
    trp_layer_clear(layer, TRP_CONTROL_LEAVING);
    layer->record->control |= TRP_CONTROL_ONE_SHOT;
    layer->record->fade_rate = trp_ramp_rate(layer->control->request.fade_s);
    for (uint32_t i = 0; i < layer->record->slot_count; i++)
        layer->slots[i].weight_to = layer->slots[i].flags & TRP_SLOT_CURRENT ? 1 : 0;
}
