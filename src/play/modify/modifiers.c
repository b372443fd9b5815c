/* Adding modifiers, and keeping their records. */
#include "play/modify/modifiers.h"

#include <float.h>

#include "base/desc.h"
#include "play/animator.h"

enum {
    MAX_LEGS = 16
};

static const float DEFAULT_STEP_M = 0.5F;

const trp_modifier_state *trp_animator_modifiers(const trp_animator *animator, uint32_t *count)
{
    *count = animator->modifiers.count;
    return animator->modifiers.items;
}

trp_modifier_value trp_modifier_value_at(const trp_modifier_record *record, trp_ticks now)
{
    const float done = trp_ramp_progress(record->rate, now - record->anchor);
    trp_modifier_value result = {.weight =
                                     trp_lerp(record->weight_from, record->weight_to, done) / TRP_FULL_MODIFIER_WEIGHT};
    for (uint32_t i = 0; i < 4; i++)
        result.value[i] = trp_lerp(record->from[i], record->to[i], done);
    return result;
}

static void widen(trp_modifier_rule *rule, const float value[4])
{
    rule->low = trp_vec3_min(rule->low, (trp_vec3){value[0], value[1], value[2]});
    rule->high = trp_vec3_max(rule->high, (trp_vec3){value[0], value[1], value[2]});
}

void trp_modifier_write(trp_modifier_state *modifier, uint32_t character, const trp_modifier_record *record)
{
    modifier->records[character] = *record;
    trp_change_set_add(&modifier->changes, character);
    if (trp_modifier_has_range(modifier->rule.kind) && (record->weight_from || record->weight_to)) {
        widen(&modifier->rule, record->from);
        widen(&modifier->rule, record->to);
    }
}

static trp_status reserve(const trp_allocator *allocator, trp_modifier_state *modifier, uint32_t capacity,
                          trp_error *err)
{
    if (capacity <= modifier->capacity)
        return TRP_OK;
    trp_modifier_record *records = trp_grow_with_changes(allocator, modifier->records, sizeof *records,
                                                         modifier->capacity, capacity, &modifier->changes);
    if (!records)
        return TRP_FAIL_MEMORY(err);
    modifier->records = records;
    modifier->capacity = capacity;
    return TRP_OK;
}

trp_status trp_modifiers_reserve(trp_animator *animator, uint32_t capacity, trp_error *err)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++)
        TRP_TRY(reserve(&animator->arena.allocator, &animator->modifiers.items[i], capacity, err));
    return TRP_OK;
}

void trp_modifiers_free(trp_animator *animator)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++)
        trp_free(&animator->arena.allocator, animator->modifiers.items[i].records);
}

void trp_modifiers_reset(trp_animator *animator, uint32_t character)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++)
        trp_modifier_write(&animator->modifiers.items[i], character, &(trp_modifier_record){0});
}

void trp_modifiers_delay(trp_animator *animator, uint32_t character, trp_ticks wait)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++) {
        trp_modifier_record record = animator->modifiers.items[i].records[character];
        record.anchor += wait;
        if (record.rate != 0)
            trp_modifier_write(&animator->modifiers.items[i], character, &record);
    }
}

static trp_status read_aim(trp_animator *animator, const trp_aim_desc *desc, trp_modifier_rule *rule, trp_error *err)
{
    if (!desc)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "TRP_MODIFIER_AIM needs an aim");
    trp_aim_desc aim;
    trp_aim_link alone;
    TRP_TRY(trp_read_aim(animator->asset, desc, &aim, &alone, err));
    rule->joint = aim.joint;
    rule->origin = aim.origin;
    rule->forward = aim.forward;
    rule->max_angle = aim.max_angle;
    rule->give_up_angle = aim.give_up_angle;
    rule->link_count = aim.link_count;
    rule->links = TRP_COPY(&animator->arena, trp_aim_link, aim.links, aim.link_count);
    return rule->links ? TRP_OK : TRP_FAIL_MEMORY(err);
}

static trp_status read_feet(trp_animator *animator, const trp_modifier_desc *desc, trp_modifier_rule *rule,
                            trp_error *err)
{
    if (!desc->legs || desc->leg_count == 0 || desc->leg_count > MAX_LEGS)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "TRP_MODIFIER_FEET needs from 1 to %d legs", MAX_LEGS);
    if (!(desc->max_step_m >= 0 && isfinite(desc->max_step_m)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_step_m is %g, and must be finite and not negative",
                        desc->max_step_m);
    rule->max_step_m = desc->max_step_m > 0 ? desc->max_step_m : DEFAULT_STEP_M;
    rule->link_count = 3 * desc->leg_count;
    rule->links = TRP_NEW(&animator->arena, trp_aim_link, rule->link_count);
    if (!rule->links)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < rule->link_count; i++)
        rule->links[i].joint = desc->legs[i];
    return trp_check_rule_joints(animator->asset, rule, err);
}

static trp_status read_rule(trp_animator *animator, const trp_modifier_desc *desc, trp_modifier_rule *rule,
                            trp_error *err)
{
    const trp_asset *asset = animator->asset;
    *rule = (trp_modifier_rule){.kind = desc->kind,
                                .joint = desc->joint,
                                .low = {FLT_MAX, FLT_MAX, FLT_MAX},
                                .high = {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    switch (desc->kind) {
    case TRP_MODIFIER_AIM:
        return read_aim(animator, desc->aim, rule, err);
    case TRP_MODIFIER_FEET:
        return read_feet(animator, desc, rule, err);
    case TRP_MODIFIER_ROTATION:
    case TRP_MODIFIER_TRANSLATION:
    case TRP_MODIFIER_SCALE:
        return trp_check_asset_joint(asset, desc->joint, err);
    case TRP_MODIFIER_MORPH:
        rule->joint = desc->morph;
        if (desc->morph >= asset->info.morph_count)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no morph %u: the asset has %u", desc->morph,
                            asset->info.morph_count);
        return TRP_OK;
    default:
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%u is no kind of modifier", desc->kind);
    }
}

trp_status trp_animator_add_modifier(trp_animator *animator, const trp_modifier_desc *desc, trp_modifier *modifier,
                                     trp_error *err)
{
    if (!animator || !modifier)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator or modifier is NULL");
    trp_modifier_desc ours;
    TRP_TRY(TRP_DESC_COPY(trp_modifier_desc, &ours, desc, err));
    if (animator->has_feed)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the animator has a feed, whose records hold no modifiers");
    if (animator->modifiers.count == TRP_MAX_MODIFIERS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "an animator has %d modifiers at most", TRP_MAX_MODIFIERS);

    trp_modifier_state made = {0};
    TRP_TRY(read_rule(animator, &ours, &made.rule, err));
    TRP_TRY(reserve(&animator->arena.allocator, &made, animator->storage.shape.capacity, err));
    trp_modifier_state *added = TRP_PUSH(&animator->arena, &animator->modifiers);
    if (!added) {
        trp_free(&animator->arena.allocator, made.records);
        return TRP_FAIL_MEMORY(err);
    }
    *added = made;
    *modifier = animator->modifiers.count;
    return TRP_OK;
}
