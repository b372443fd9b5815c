/* Gives characters their values and weights for a modifier. */
#include <string.h>

#include "base/desc.h"
#include "play/bulk.h"

static uint32_t value_floats(trp_modifier_kind kind)
{
    if (kind == TRP_MODIFIER_FEET)
        return 0;
    return kind == TRP_MODIFIER_ROTATION ? 4 : kind == TRP_MODIFIER_MORPH ? 1 : 3;
}

/* The caller's values need not be aligned. */
static void read_value(const trp_modify_desc *order, uint32_t floats, uint32_t index, float value[4])
{
    const uint8_t *bytes = (const uint8_t *)order->values + (size_t)index * order->stride;
    for (size_t i = 0; i < floats; i++)
        memcpy(&value[i], bytes + i * sizeof(float), sizeof(float));
}

static trp_status check_order(const trp_modify_desc *order, uint32_t count, uint32_t floats, trp_error *err)
{
    if (order->stride < floats * sizeof(float))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the stride is %u, and a value takes %zu bytes", order->stride,
                        floats * sizeof(float));
    for (uint32_t i = 0; order->values && i < count; i++) {
        float value[4];
        read_value(order, floats, i, value);
        if (!trp_all_finite(value, floats))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "value %u is not finite", i);
    }
    return trp_check_seconds(order->fade_s, "fade_s", err);
}

/* Of unit length, and on the same side as where the fade starts, so that it goes the short way. */
static void fit_rotation(const float from[4], float value[4])
{
    const trp_quat fitted = trp_quat_align(trp_quat_normalize((trp_quat){value[0], value[1], value[2], value[3]}),
                                           (trp_quat){from[0], from[1], from[2], from[3]});
    memcpy(value, &fitted, sizeof fitted);
}

/* Given its anchor, rate, weight_to and `to`. */
static void start_fade(trp_modifier_state *modifier, uint32_t character, trp_modifier_record *next)
{
    const trp_modifier_record *record = &modifier->records[character];
    const trp_modifier_value now = trp_modifier_value_at(record, next->anchor);
    if (modifier->rule.kind == TRP_MODIFIER_ROTATION)
        fit_rotation(now.value, next->to);
    bool is_same = next->weight_to == record->weight_to;
    for (uint32_t i = 0; i < 4; i++)
        is_same = is_same && next->to[i] == record->to[i];
    /* A game that says the same on every frame must neither put off the fade's end nor cause an upload. */
    if (is_same && (next->rate != 0 || record->rate == 0))
        return;
    const bool fades = next->rate != 0;
    next->weight_from = fades ? (uint16_t)floorf(now.weight * TRP_FULL_MODIFIER_WEIGHT + 0.5F) : next->weight_to;
    memcpy(next->from, fades && next->weight_from > 0 ? now.value : next->to, sizeof next->from);
    trp_modifier_write(modifier, character, next);
}

typedef struct fade_order {
    trp_modify_desc desc;
    trp_modifier_record fade; /* its rate and weight_to */
} fade_order;

static void prefetch(const trp_animator *animator, uint32_t character)
{
    TRP_PREFETCH(trp_record_at(animator, character * animator->layer_count));
    for (uint32_t i = 0; i < animator->modifiers.count; i++)
        TRP_PREFETCH(&animator->modifiers.items[i].records[character].anchor);
}

static void visit(trp_animator *worker, const trp_bulk_job *job, uint32_t character, uint32_t item)
{
    if (trp_is_removed(worker, character))
        return;
    const fade_order *order = job->input;
    trp_modifier_state *modifier = &worker->modifiers.items[order->desc.modifier - 1];
    trp_modifier_record next = order->fade;
    next.anchor = trp_own_clock(worker, character);
    if (order->desc.values)
        read_value(&order->desc, value_floats(modifier->rule.kind), item, next.to);
    else
        memcpy(next.to, modifier->records[character].to, sizeof next.to);
    start_fade(modifier, character, &next);
}

trp_status trp_animator_modify(trp_animator *animator, trp_characters characters, const trp_modify_desc *desc,
                               float weight, trp_error *err)
{
    fade_order order = {0};
    TRP_TRY(trp_check_characters(animator, characters, &order, err));
    TRP_TRY(TRP_DESC_COPY(trp_modify_desc, &order.desc, desc, err));
    if (order.desc.modifier == 0 || order.desc.modifier > animator->modifiers.count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no modifier %u in this animator", order.desc.modifier);
    if (!(weight >= 0 && weight <= 1))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the weight is %g, and must be from 0 to 1", weight);
    const trp_modifier_kind kind = animator->modifiers.items[order.desc.modifier - 1].rule.kind;
    order.desc.stride = order.desc.stride ? order.desc.stride : value_floats(kind) * (uint32_t)sizeof(float);
    TRP_TRY(check_order(&order.desc, characters.count, value_floats(kind), err));

    order.fade.rate = order.desc.fade_s > 0 ? trp_ramp_rate(order.desc.fade_s) : 0;
    order.fade.weight_to = (uint16_t)(weight * TRP_FULL_MODIFIER_WEIGHT + 0.5F);
    /* Values that widen the rule's range, which all characters share, are set on one thread. */
    const uint32_t each_ns = trp_modifier_has_range(kind) ? 0 : 20;
    trp_run_bulk(animator, &(trp_bulk_job){characters, each_ns, prefetch, visit, .input = &order});
    return TRP_OK;
}
