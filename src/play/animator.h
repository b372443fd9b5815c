/* The inside of an animator. Plain playback lives in the records alone, and a record's control flags say when the
 * colder state beside it counts too. */
#ifndef TRP_PLAY_ANIMATOR_H
#define TRP_PLAY_ANIMATOR_H

#include <troupe/machine.h>

#include "asset/recipe.h"
#include "base/error.h"
#include "base/ground.h"
#include "play/events/cues.h"
#include "play/modify/cuts.h"
#include "play/modify/modifiers.h"
#include "play/modify/undo.h"
#include "play/storage/change_set.h"
#include "play/storage/timers.h"

enum {
    /* One thread works on a whole block, which holds whole groups of every timer and change set. */
    TRP_BLOCK_CHARACTERS = 4096
};

enum {
    TRP_CONTROL_WATCHED = 0x01,
    TRP_CONTROL_UNMOVED = 0x02,  /* the current clip has not left its start, so events there are still to fire */
    TRP_CONTROL_PAUSED = 0x04,   /* the request holds the speed to resume at */
    TRP_CONTROL_SPACE = 0x08,    /* the current slots are the request's blend space */
    TRP_CONTROL_WAITING = 0x10,  /* the request starts when the fade has freed a slot */
    TRP_CONTROL_CROWDED = 0x20,  /* the blend space takes in more clips when the fade has freed slots */
    TRP_CONTROL_ONE_SHOT = 0x40, /* the current clip has yet to begin its fade out */
    TRP_CONTROL_MACHINE = 0x80,
    TRP_CONTROL_LEAVING = 0x100, /* the current clip is a one-shot that is fading out, or has */

    TRP_CONTROL_TIMED = TRP_CONTROL_WAITING | TRP_CONTROL_CROWDED | TRP_CONTROL_ONE_SHOT | TRP_CONTROL_MACHINE,
    TRP_CONTROL_KEEPS_SPEED = TRP_CONTROL_PAUSED | TRP_CONTROL_SPACE | TRP_CONTROL_WAITING,
    TRP_CONTROL_KEEPS_REQUEST = TRP_CONTROL_KEEPS_SPEED | TRP_CONTROL_ONE_SHOT | TRP_CONTROL_LEAVING
};

/* A trp_play_desc that has been checked, with its defaults filled in. */
typedef struct trp_request {
    uint16_t clip;
    uint16_t space;
    uint16_t mode;
    uint16_t flags;
    float speed;
    float fade_s, fade_out_s;
    float start_s;
    float x, y;
} trp_request;

typedef struct trp_layer_control {
    trp_request request;
    trp_ticks hold; /* the state machine stays where it is until this long after the anchor */
    float reference_s;
    uint16_t machine, state;
} trp_layer_control;

typedef struct trp_character {
    struct trp_watch *watch;
    uint32_t cut_block; /* its number in the pool plus 1, or 0 */
} trp_character;

/* What decides the size of each array. */
typedef struct trp_storage_shape {
    uint32_t capacity; /* in characters */
    uint32_t parameter_count;
    float event_room; /* for each character; 0 unless the game listens */
    bool has_placements, has_courses, has_machines;
} trp_storage_shape;

/* Everything whose size follows the number of characters. Layers are [character][layer], and an array that is not in
 * use is NULL. */
typedef struct trp_storage {
    trp_storage_shape shape;
    uint8_t *records;
    trp_layer_control *controls;
    trp_character *characters;
    uint32_t *removed_bits; /* by character, so that a batch can be checked without reading its records */
    float *parameters;      /* [character][parameter] */
    trp_timers timers;      /* these two are by layer */
    trp_change_set changes;
    uint16_t *transitions; /* by layer: one more than the index of the one that its machine last took, or 0 */

    struct trp_placement *placements;
    struct trp_course *courses;
    trp_change_set placement_changes, course_changes;
    trp_timers course_timers;

    trp_timers event_timers;     /* by layer */
    trp_cue_cursor *cue_cursors; /* likewise; one with no cue leaves the layer to a run */
    uint32_t block_event_room;   /* how many events each block's part holds */
    struct trp_event_block *event_blocks;
    struct trp_queued_event *events;
    struct trp_event_key *event_order; /* with as much room again to sort in */
} trp_storage;

/* The game's side of the shared event queue. */
typedef struct trp_listener {
    trp_arena arena; /* owns the filter's names */
    trp_event_filter filter;
    trp_cues cues;
    uint32_t next, count; /* of event_order */
    trp_event polled;
} trp_listener;

/* How the asset's graph has each new character's layer start. */
typedef struct trp_layer_preset {
    trp_layer_desc desc;
    float weight;
    trp_machine machine; /* 0: none */
} trp_layer_preset;

struct trp_animator {
    const trp_asset *asset;
    const trp_clip *clips; /* the asset's, and then one for each pose that the game has added */
    uint32_t clip_count;
    trp_ticks now;
    uint32_t layer_count, slot_count, layer_bytes;
    uint32_t character_count;
    uint32_t last_removed; /* TRP_NONE, or a character whose first slot's position names the one removed before */
    trp_storage storage;
    trp_scheduler scheduler;
    trp_listener listener;
    trp_ground ground;
    struct trp_owed_ways *owed_ways; /* a worker's, or NULL: see movement/settle.h */
    trp_cut_pool cuts;
    trp_undo undo;

    void (*on_reuse)(void *tracker, uint32_t character);                          /* may be NULL */
    trp_status (*on_move)(void *tracker, const trp_asset *asset, trp_error *err); /* may be NULL */
    void *tracker;

    bool has_inertial_machine;
    uint8_t machine_layers; /* a bit for each in which a machine has been started, which says what to prefetch */
    bool has_windows;       /* in any of its clips */
    bool tracked;
    bool is_lockstep;
    bool has_feed;           /* its tracker shows plain records, with no cuts or modifiers */
    uint8_t additive_layers; /* see trp_records */

    trp_arena arena; /* owns the shared descriptions below */
    uint32_t mask_stride;
    TRP_LIST(float) masks;
    TRP_LIST(uint32_t) mask_fingerprints;
    TRP_LIST(struct trp_masked_curve) masked_curves;
    TRP_LIST(struct trp_blend_space) spaces; /* handle 1 is the first */
    TRP_LIST(struct trp_state_machine) machines;
    TRP_LIST(trp_modifier_state) modifiers;
    uint32_t parameter_count, parameter_fingerprint;
    trp_parameter parameters[TRP_MAX_PARAMETERS];
    uint32_t graph_layer_count;
    trp_layer_preset graph_layers[TRP_MAX_LAYERS];
};

static inline uint16_t trp_with_flag(uint16_t flags, uint16_t flag, bool set)
{
    return (uint16_t)(set ? flags | flag : flags & ~flag);
}

static inline trp_layer_record *trp_record_at(const trp_animator *animator, uint32_t layer_index)
{
    return (trp_layer_record *)(animator->storage.records + (size_t)layer_index * animator->layer_bytes);
}

static inline const trp_slot_record *trp_slots_of(const trp_layer_record *record)
{
    return (const trp_slot_record *)(record + 1);
}

static inline trp_ticks trp_elapsed(const trp_animator *animator, const trp_layer_record *record)
{
    return record->flags & TRP_LAYER_INACTIVE ? 0 : animator->now - record->anchor;
}

/* It waits while the character is inactive. */
static inline trp_ticks trp_own_clock(const trp_animator *animator, uint32_t character)
{
    const trp_layer_record *first = trp_record_at(animator, character * animator->layer_count);
    return first->flags & TRP_LAYER_INACTIVE ? first->anchor : animator->now;
}

static inline bool trp_has_poses(const trp_animator *animator)
{
    return animator->clip_count != animator->asset->info.clip_count;
}

static inline uint32_t trp_mask_stride(const trp_asset *asset)
{
    return trp_morph_column(asset, trp_group_count(asset->info.morph_count) * TRP_GROUP_LANES);
}

static inline uint32_t trp_mask_count(const trp_animator *animator)
{
    return animator->masks.count / animator->mask_stride;
}

static inline const float *trp_mask_weights(const trp_animator *animator, trp_mask mask)
{
    return animator->masks.items + (size_t)mask * animator->mask_stride;
}

static inline void trp_note_change(trp_animator *animator, uint32_t layer_index)
{
    if (animator->cuts.count > 0)
        trp_update_cut(animator, layer_index / animator->layer_count);
    if (!animator->tracked)
        return;
    trp_change_set_add(&animator->storage.changes, layer_index);
    if ((trp_record_at(animator, layer_index)->flags & TRP_LAYER_BLEND_BITS) == TRP_BLEND_ADDITIVE)
        animator->additive_layers |= (uint8_t)(1U << layer_index % animator->layer_count);
}

static inline bool trp_is_removed(const trp_animator *animator, uint32_t character)
{
    return animator->last_removed != TRP_NONE && (animator->storage.removed_bits[character / 32] >> character % 32 & 1);
}

/* The first check of every call on a character. */
static inline trp_status trp_check_layer(const trp_animator *animator, uint32_t character, uint32_t layer,
                                         trp_error *err)
{
    if (!animator)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the animator is NULL");
    if (character >= animator->character_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no character %u: the animator has %u", character,
                        animator->character_count);
    if (layer >= animator->layer_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "no layer %u: layer_count is %u", layer, animator->layer_count);
    if (trp_is_removed(animator, character))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "character %u has been removed", character);
    return TRP_OK;
}

static inline trp_status trp_check_seconds(float seconds, const char *name, trp_error *err)
{
    if (!(seconds >= 0 && isfinite(seconds)))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "%s is %g, and must be finite and not negative", name, seconds);
    return TRP_OK;
}

/* Gives the arrays another shape. They keep what they held, and the rest is zero. */
trp_status trp_storage_reshape(trp_animator *animator, trp_storage_shape shape, trp_error *err);
void trp_storage_free(trp_animator *animator);

#endif
