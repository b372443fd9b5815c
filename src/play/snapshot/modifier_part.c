/* The part of a snapshot that holds a character's fade for each modifier. */
#include "play/snapshot/fingerprint.h"
#include "play/snapshot/parts.h"

/* The record's anchor holds the time since the anchor. */
typedef struct saved_modifier {
    trp_modifier_record record;
    trp_modifier_kind kind;
    uint32_t name; /* a hash of its joint's or morph's */
} saved_modifier;

static size_t part_size(const trp_animator *animator)
{
    return animator->modifiers.count * sizeof(saved_modifier);
}

static uint32_t name_of(const trp_asset *asset, const trp_modifier_rule *rule)
{
    return trp_fingerprint_text(0, rule->kind == TRP_MODIFIER_MORPH ? asset->morphs[rule->joint].name
                                                                    : asset->joints[rule->joint].name);
}

static void save(const trp_animator *animator, uint32_t character, uint8_t *bytes)
{
    for (size_t i = 0; i < animator->modifiers.count; i++) {
        const trp_modifier_state *modifier = &animator->modifiers.items[i];
        saved_modifier saved = {modifier->records[character], modifier->rule.kind,
                                name_of(animator->asset, &modifier->rule)};
        saved.record.anchor = saved.record.rate != 0 ? trp_own_clock(animator, character) - saved.record.anchor : 0;
        memcpy(bytes + i * sizeof saved, &saved, sizeof saved);
    }
}

/* Past the part's end, it has no weight. */
static saved_modifier read_modifier(trp_bytes bytes, size_t index)
{
    saved_modifier saved = {0};
    if (index < bytes.size / sizeof saved)
        memcpy(&saved, bytes.data + index * sizeof saved, sizeof saved);
    return saved;
}

static bool suits(const trp_animator *animator, const saved_modifier *saved, size_t index)
{
    return index < animator->modifiers.count && saved->kind == animator->modifiers.items[index].rule.kind &&
           saved->name == name_of(animator->asset, &animator->modifiers.items[index].rule);
}

static trp_status check(const trp_animator *animator, trp_bytes bytes, trp_saved_layer *layers, trp_error *err)
{
    (void)layers;
    for (size_t i = 0; i * sizeof(saved_modifier) < bytes.size; i++) {
        const saved_modifier saved = read_modifier(bytes, i);
        const trp_modifier_record *record = &saved.record;
        if (saved.kind == 0 || !trp_all_finite(record->from, 4) || !trp_all_finite(record->to, 4) ||
            !trp_is_saved_time(record->anchor) || !trp_is_saved_share(record->rate))
            return TRP_FAIL(err, TRP_ERR_CORRUPT, "the snapshot is damaged: a modifier has an impossible value");
        const bool is_fading = trp_ramp_progress(record->rate, record->anchor) < 1;
        if ((record->weight_to > 0 || (is_fading && record->weight_from > 0)) && !suits(animator, &saved, i))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the snapshot uses a modifier %zu that is not this animator's",
                            i + 1);
    }
    return TRP_OK;
}

static void restore(trp_animator *animator, uint32_t character, trp_bytes bytes)
{
    for (size_t i = 0; i < animator->modifiers.count; i++) {
        saved_modifier saved = read_modifier(bytes, i);
        saved.record.anchor = trp_own_clock(animator, character) - saved.record.anchor;
        trp_modifier_write(&animator->modifiers.items[i], character,
                           suits(animator, &saved, i) ? &saved.record : &(trp_modifier_record){0});
    }
}

const trp_snapshot_part trp_modifier_part = {"MODS", part_size, save, check, restore, NULL};
