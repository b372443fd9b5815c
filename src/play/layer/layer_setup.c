/* The calls that say how a layer is laid over those below it. */
#include "base/desc.h"
#include "play/layer/layer.h"

static trp_status check_layer_desc(const trp_animator *animator, const trp_layer_desc *desc, trp_error *err)
{
    if (desc->mask >= trp_mask_count(animator))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no mask %u in this animator", desc->mask);
    if (desc->blend > TRP_BLEND_MESH_SPACE)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no blend %u", desc->blend);
    if (desc->reference > TRP_RELATIVE_TO_CLIP)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no kind of reference %u", desc->reference);
    if (desc->reference == TRP_RELATIVE_TO_CLIP && desc->reference_clip >= animator->clip_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no reference clip %u: the asset has %u", desc->reference_clip,
                        animator->clip_count);
    if (desc->reference != TRP_RELATIVE_TO_CLIP && desc->reference_clip != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "reference_clip needs reference to be TRP_RELATIVE_TO_CLIP");
    return trp_check_seconds(desc->reference_s, "reference_s", err);
}

trp_status trp_animator_set_layer(trp_animator *animator, uint32_t character, const trp_layer_desc *desc,
                                  trp_error *err)
{
    trp_layer_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_layer_desc, &ours, desc, err));
    TRP_TRY(trp_check_layer(animator, character, ours.layer, err));
    TRP_TRY(check_layer_desc(animator, &ours, err));

    const trp_layer layer = trp_layer_open(animator, character, ours.layer);
    trp_undo_note_jump(animator, character);
    const uint32_t references[] = {[TRP_RELATIVE_TO_OWN_CLIP] = TRP_REFERENCE_OWN_CLIP,
                                   [TRP_RELATIVE_TO_REST] = TRP_REFERENCE_REST,
                                   [TRP_RELATIVE_TO_CLIP] = ours.reference_clip};
    layer.record->mask = (uint16_t)ours.mask;
    layer.record->flags = (uint8_t)((layer.record->flags & TRP_LAYER_INACTIVE) | ours.blend);
    layer.record->reference_clip = (uint16_t)references[ours.reference];
    layer.control->reference_s = ours.reference_s;
    for (uint32_t i = 0; i < layer.record->slot_count; i++)
        layer.slots[i].reference_phase = trp_layer_reference_phase(&layer, layer.slots[i].clip);
    trp_layer_close(&layer);
    return TRP_OK;
}

trp_status trp_animator_set_weight(trp_animator *animator, uint32_t character, uint32_t layer, float weight,
                                   float fade_s, trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    TRP_TRY(trp_check_seconds(fade_s, "fade_s", err));
    if (!(weight >= 0 && weight <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the weight is %g, and must be from 0 to 1", weight);

    const trp_layer opened = trp_layer_open(animator, character, layer);
    if (fade_s == 0)
        trp_undo_note_jump(animator, character);
    trp_layer_record *record = opened.record;
    const float rate = fade_s > 0 ? trp_ramp_rate(fade_s) : 0;
    /* A game that asks for the same weight every frame must not put off its arrival. */
    const bool arrives_sooner_as_it_is =
        weight == record->weight_to && rate != 0 && (record->weight_rate == 0 || record->weight_rate > rate);
    if (!arrives_sooner_as_it_is)
        record->weight_rate = rate;
    record->weight_to = weight;
    if (record->weight_rate == 0)
        record->weight_from = weight;
    trp_layer_close(&opened);
    return TRP_OK;
}
