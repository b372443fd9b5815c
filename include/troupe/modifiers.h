/* Modifiers change a character's pose after its layers are blended: a head that looks, a turret, feet on a slope. Add
 * one to an animator once, then give each character its own value. Poses, batches and crowds all apply them, in the
 * order in which they were added, and snapshots hold them. A character that is told nothing more costs no CPU time. */
#ifndef TROUPE_MODIFIERS_H
#define TROUPE_MODIFIERS_H

#include <troupe/joints.h>

/* A modifier belongs to the animator that made it, and 0 is none. */
typedef uint32_t trp_modifier;

enum {
    TRP_MAX_MODIFIERS = 128
};

/* Each names the value that it takes for a character. */
typedef uint32_t trp_modifier_kind;
enum {
    TRP_MODIFIER_AIM = 1,         /* a trp_vec3: the target, in the world where the character is placed */
    TRP_MODIFIER_ROTATION = 2,    /* a trp_quat, which replaces the joint's own, relative to its parent */
    TRP_MODIFIER_TRANSLATION = 3, /* a trp_vec3, likewise */
    TRP_MODIFIER_SCALE = 4,       /* a trp_vec3, likewise */
    TRP_MODIFIER_MORPH = 5,       /* a float, which replaces the morph's weight */
    TRP_MODIFIER_FEET = 6         /* none: it fits the legs and pelvis to the animator's ground (movement.h) */
};

typedef struct trp_modifier_desc {
    uint32_t struct_size;
    trp_modifier_kind kind;
    uint32_t joint; /* for feet, the pelvis */
    uint32_t morph;
    const trp_aim_desc *aim; /* copied with its links; its target and placement are not read */
    const uint32_t *legs; /* the hip, knee and ankle of each, every one anywhere below the one before and the pelvis */
    uint32_t leg_count;
    float max_step_m; /* the furthest that a foot goes up or down, before the placement scales it; 0: 0.5 */
} trp_modifier_desc;

/* The modifier starts with no weight on any character, and takes 53 bytes for each.
 * Errors: TRP_ERR_LIMIT past TRP_MAX_MODIFIERS; TRP_ERR_UNSUPPORTED if the animator has a feed; TRP_ERR_MEMORY. */
TRP_API trp_status trp_animator_add_modifier(trp_animator *animator, const trp_modifier_desc *desc,
                                             trp_modifier *modifier, trp_error *err);

typedef struct trp_modify_desc {
    uint32_t struct_size;
    trp_modifier modifier;
    const void *values; /* each character's in turn; NULL: they keep theirs */
    uint32_t stride;    /* in bytes; 0: packed */
    float fade_s;       /* 0: at once */
} trp_modify_desc;

/* Takes characters' values and weights, at an even pace, from where they are now to new ones. weight runs from 0, which
 * changes nothing, to 1. A character with no weight takes its value at once. */
TRP_API trp_status trp_animator_modify(trp_animator *animator, trp_characters characters, const trp_modify_desc *desc,
                                       float weight, trp_error *err);

#endif
