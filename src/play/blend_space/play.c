#include "play/blend_space/play.h"

#include "play/blend_space/blend_space.h"

/* With this much of the wanted blend in slots, a fade runs its course before the rest comes in. It is under a third,
 * so the heaviest clip alone is enough. */
static const float enough_to_go_on = 0.3F;

typedef struct space_play {
    const trp_layer *layer;
    const trp_request *request;
    const trp_blend_space *space;
    const trp_clip *clips;
    trp_blend_targets targets;
} space_play;

static space_play read_space(const trp_layer *layer)
{
    const trp_request *request = &layer->control->request;
    const trp_blend_space *space = trp_space_at(layer->animator, request->space);
    return (space_play){layer, request, space, layer->animator->clips,
                        trp_space_targets(space, request->x, request->y)};
}

static bool keeps_step(const space_play *play, uint32_t clip)
{
    return trp_keeps_step(play->space, &play->clips[clip]);
}

static trp_slot_record *current_slot(const trp_layer *layer, uint32_t clip)
{
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if ((layer->slots[i].flags & TRP_SLOT_CURRENT) && layer->slots[i].clip == clip)
            return &layer->slots[i];
    }
    return NULL;
}

static const trp_slot_record *slot_in_step(const space_play *play)
{
    for (uint32_t i = 0; i < play->layer->record->slot_count; i++) {
        const trp_slot_record *slot = &play->layer->slots[i];
        if ((slot->flags & TRP_SLOT_CURRENT) && keeps_step(play, slot->clip))
            return slot;
    }
    return NULL;
}

static const trp_blend_target *target_of(const space_play *play, uint32_t clip)
{
    for (uint32_t i = 0; i < play->targets.count; i++) {
        if (play->targets.items[i].clip == clip)
            return &play->targets.items[i];
    }
    return NULL;
}

static double own_cycle_s(const space_play *play, uint32_t clip)
{
    const trp_blend_target *target = target_of(play, clip);
    for (uint32_t i = 0; !target && i < play->space->point_count; i++) {
        if (play->space->points[i].clip == clip)
            return play->space->points[i].cycle_s;
    }
    return target ? target->cycle_s : 0;
}

/* For when the point has no clip that sets a pace, while those that did fade out. */
static double leaving_cycle_s(const space_play *play)
{
    for (uint32_t i = 0; i < play->layer->record->slot_count; i++) {
        const trp_slot_record *slot = &play->layer->slots[i];
        if ((slot->flags & TRP_SLOT_CURRENT) && keeps_step(play, slot->clip) && own_cycle_s(play, slot->clip) > 0)
            return own_cycle_s(play, slot->clip);
    }
    return 0;
}

/* The clips that keep step share one cycle: the mean of their own, by weight. A single pose has no say, or the others
 * would race as its weight grew. */
static double shared_cycle_s(const space_play *play)
{
    double weight = 0, weighted_s = 0;
    for (uint32_t i = 0; i < play->targets.count; i++) {
        const trp_blend_target *target = &play->targets.items[i];
        if (keeps_step(play, target->clip) && target->cycle_s > 0) {
            weight += target->weight;
            weighted_s += target->weight * target->cycle_s;
        }
    }
    return weight > 0 ? weighted_s / weight : leaving_cycle_s(play);
}

static void set_rates(const space_play *play)
{
    const trp_layer *layer = play->layer;
    const float speed = layer->record->control & TRP_CONTROL_PAUSED ? 0 : play->request->speed;
    const double shared_s = shared_cycle_s(play);
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        trp_slot_record *slot = &layer->slots[i];
        if (slot->flags & TRP_SLOT_CURRENT)
            slot->rate = trp_rate_for(speed, keeps_step(play, slot->clip) ? shared_s : own_cycle_s(play, slot->clip),
                                      slot->mode);
    }
}

void trp_space_set_rates(const trp_layer *layer)
{
    const space_play play = read_space(layer);
    set_rates(&play);
}

/* Takes up the slots of the clips that are wanted, and frees those of clips that have gone. Gives the weight that has
 * a slot. */
static float admit_targets(const space_play *play, trp_lead_in lead_in)
{
    const trp_layer *layer = play->layer;
    const trp_slot_record *in_step = slot_in_step(play);
    bool step_known = in_step != NULL;
    int64_t step_position = in_step ? in_step->position : 0;
    for (uint32_t i = 0; i < layer->record->slot_count; i++) {
        if (layer->slots[i].weight_from == 0 && !target_of(play, layer->slots[i].clip))
            layer->slots[i].flags &= (uint8_t)~TRP_SLOT_CURRENT;
    }
    trp_layer_drop_spent(layer);
    trp_layer_clear(layer, TRP_CONTROL_CROWDED);

    float admitted = 0;
    for (uint32_t i = 0; i < play->targets.count; i++) {
        const uint32_t clip = play->targets.items[i].clip;
        if (!current_slot(layer, clip)) {
            if (layer->record->slot_count == layer->animator->slot_count) {
                layer->record->control |= TRP_CONTROL_CROWDED;
                continue;
            }
            trp_slot_record *slot = trp_layer_add_slot(layer, clip, play->request->mode);
            if (play->space->sync == TRP_SYNC_FOOTFALLS && keeps_step(play, clip))
                slot->flags |= TRP_SLOT_BY_FOOTFALLS;
            slot->position = trp_start_position(slot, &play->clips[clip], play->request, lead_in);
            if (keeps_step(play, clip)) {
                slot->position = step_position = step_known ? step_position : slot->position;
                step_known = true;
            }
        }
        admitted += play->targets.items[i].weight;
    }
    return admitted;
}

/* Gives the largest change to any slot's aim. */
static float aim_weights(const space_play *play, float admitted)
{
    float largest_change = 0;
    for (uint32_t i = 0; i < play->layer->record->slot_count; i++) {
        trp_slot_record *slot = &play->layer->slots[i];
        const trp_blend_target *target = slot->flags & TRP_SLOT_CURRENT ? target_of(play, slot->clip) : NULL;
        const float weight = target ? target->weight / admitted : 0;
        largest_change = TRP_MAX(largest_change, fabsf(weight - slot->weight_to));
        slot->weight_to = weight;
    }
    return largest_change;
}

void trp_space_start(const trp_layer *layer, trp_lead_in lead_in)
{
    const space_play play = read_space(layer);
    aim_weights(&play, admit_targets(&play, lead_in));
    set_rates(&play);
}

void trp_space_steer(const trp_layer *layer)
{
    const space_play play = read_space(layer);
    const float admitted = admit_targets(&play, (trp_lead_in){0});
    const float change = aim_weights(&play, admitted);
    if (admitted < enough_to_go_on)
        trp_layer_make_room(layer, play.space->smoothing_s);
    else
        layer->record->fade_rate = trp_steering_rate(play.space, change, layer->record->fade_rate);
    set_rates(&play);
}

void trp_space_move_point(const trp_layer *layer, float x, float y)
{
    trp_request *request = &layer->control->request;
    const bool moved = x != request->x || y != request->y;
    request->x = x;
    request->y = y;
    if (moved && (layer->record->control & TRP_CONTROL_SPACE))
        trp_space_steer(layer);
}

trp_status trp_animator_set_blend_point(trp_animator *animator, uint32_t character, uint32_t layer, float x, float y,
                                        trp_error *err)
{
    TRP_TRY(trp_check_layer(animator, character, layer, err));
    if (!isfinite(x) || !isfinite(y))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "x and y must be finite");
    if (!trp_layer_space(animator, character * animator->layer_count + layer))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "layer %u of character %u plays no blend space", layer, character);
    const trp_layer opened = trp_layer_open(animator, character, layer);
    trp_space_move_point(&opened, x, y);
    trp_layer_close(&opened);
    return TRP_OK;
}
