#include "play/move/modifier_joints.h"

#include <string.h>

#include "play/move/layer_clips.h"

static trp_status match_joint(const trp_asset_match *match, uint32_t *joint, trp_error *err)
{
    if (match->joints[*joint] == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_NOT_FOUND, "the new asset has no joint '%s'", match->from->joints[*joint].name);
    *joint = match->joints[*joint];
    return TRP_OK;
}

static trp_status match_rule(const trp_asset_match *match, trp_arena *scratch, trp_modifier_rule *rule, trp_error *err)
{
    if (rule->kind == TRP_MODIFIER_MORPH) {
        const char *name = match->from->morphs[rule->joint].name;
        rule->joint =
            TRP_FIND_COUNTERPART(match->from->morphs, rule->joint, match->to->morphs, match->to->info.morph_count);
        return rule->joint != TRP_NONE ? TRP_OK
                                       : TRP_FAIL(err, TRP_ERR_NOT_FOUND, "the new asset has no morph '%s'", name);
    }
    TRP_TRY(match_joint(match, &rule->joint, err));
    rule->links = TRP_COPY(scratch, trp_aim_link, rule->links, rule->link_count);
    if (!rule->links)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < rule->link_count; i++)
        TRP_TRY(match_joint(match, &rule->links[i].joint, err));
    return trp_check_rule_joints(match->to, rule, err);
}

trp_status trp_match_modifiers(const trp_animator *animator, const trp_asset_match *match, trp_arena *scratch,
                               trp_modifier_rule **rules, trp_error *err)
{
    *rules = TRP_NEW(scratch, trp_modifier_rule, animator->modifiers.count);
    if (!*rules)
        return TRP_FAIL_MEMORY(err);
    for (uint32_t i = 0; i < animator->modifiers.count; i++) {
        (*rules)[i] = animator->modifiers.items[i].rule;
        const trp_status status = match_rule(match, scratch, &(*rules)[i], err);
        if (status != TRP_OK) {
            trp_error_prefix(err, "modifier %u", i + 1);
            return status;
        }
    }
    return TRP_OK;
}

void trp_move_modifiers(trp_animator *animator, const trp_modifier_rule *rules)
{
    for (uint32_t i = 0; i < animator->modifiers.count; i++) {
        trp_modifier_rule *rule = &animator->modifiers.items[i].rule;
        rule->joint = rules[i].joint;
        for (uint32_t link = 0; link < rule->link_count; link++)
            rule->links[link] = rules[i].links[link];
    }
}

static bool renumber(trp_layer_record *record, const trp_asset_match *match)
{
    const trp_layer_clips clips = trp_layer_clips_of(record, NULL);
    for (uint32_t i = 0; i < clips.count; i++) {
        const uint32_t clip = match->clips[*clips.numbers[i]];
        const bool by_footfalls = i < record->slot_count && (trp_slots_of(record)[i].flags & TRP_SLOT_BY_FOOTFALLS);
        if (clip == TRP_NONE || (by_footfalls && match->to->clips[clip].footfall_count == 0))
            return false;
        *clips.numbers[i] = (uint16_t)clip;
    }
    return true;
}

void trp_move_cuts(trp_animator *animator, uint32_t character, const trp_asset_match *match)
{
    const trp_cut_block *block = trp_is_easing(animator, character) ? trp_cuts_claim(animator, character) : NULL;
    bool kept = block != NULL;
    for (const trp_cut *cut = NULL; (cut = trp_next_cut(block, cut)) != NULL;) {
        for (trp_layer_record *record = NULL; (record = trp_next_cut_record(cut, record)) != NULL;)
            kept = kept && renumber(record, match);
    }
    if (!kept)
        trp_cuts_release(animator, character);
}
