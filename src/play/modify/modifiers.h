/* An animator's modifiers, and every character's fade for each. Like a layer's record, a fade holds an anchor and not a
 * running value. */
#ifndef TRP_PLAY_MODIFY_MODIFIERS_H
#define TRP_PLAY_MODIFY_MODIFIERS_H

#include "asset/modifier.h"
#include "play/storage/change_set.h"

enum {
    TRP_FULL_MODIFIER_WEIGHT = UINT16_MAX
};

/* Zero has no weight. Values and weights ramp as in record_layout.h, on the character's own clock. */
typedef struct trp_modifier_record {
    float from[4], to[4];
    trp_ticks anchor;
    float rate;
    uint16_t weight_from, weight_to;
} trp_modifier_record;

_Static_assert(sizeof(trp_modifier_record) == 48, "the shaders read three uvec4");

/* For each character: its record, its place in the list of changes and its bit. */
#define TRP_MODIFIER_BYTES (sizeof(trp_modifier_record) + sizeof(uint32_t) + 1)

typedef struct trp_modifier_state {
    trp_modifier_rule rule;
    trp_modifier_record *records; /* by character */
    trp_change_set changes;       /* for a change tracker, which clears it; in the same block */
    uint32_t capacity;
} trp_modifier_state;

TRP_PRIVATE_API const trp_modifier_state *trp_animator_modifiers(const trp_animator *animator, uint32_t *count);

/* `now` is the character's own clock. */
trp_modifier_value trp_modifier_value_at(const trp_modifier_record *record, trp_ticks now);

/* Every change to a record goes through this. */
void trp_modifier_write(trp_modifier_state *modifier, uint32_t character, const trp_modifier_record *record);

/* Errors: TRP_ERR_MEMORY, after which some have more room than they need. */
trp_status trp_modifiers_reserve(trp_animator *animator, uint32_t capacity, trp_error *err);
void trp_modifiers_free(trp_animator *animator);

void trp_modifiers_reset(trp_animator *animator, uint32_t character);

/* For a character whose clock has waited this long. */
void trp_modifiers_delay(trp_animator *animator, uint32_t character, trp_ticks wait);

#endif
