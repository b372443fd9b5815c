/* Inertial cuts. Each keeps a character's records from just before it and just after, so its ease is a pure function of
 * them and the clock, which any evaluator can work out and a snapshot can hold.
 *
 * Only a character that is easing has a block of cuts. The blocks are a pool, and one is given out again once its
 * eases are over. A block is a trp_cut_block and its cuts, oldest first. A cut is a trp_cut and then, for each layer,
 * its record before and, if that changed, after. Those records have only the slots in use, and a clock that is 0 at
 * the cut. */
#ifndef TRP_PLAY_MODIFY_CUTS_H
#define TRP_PLAY_MODIFY_CUTS_H

#include "asset/recipe.h"
#include "base/compiler.h"
#include "play/slot.h"
#include "play/storage/change_set.h"

/* Between the samples from which a gap's speed is found. */
#define TRP_CUT_SAMPLE_STEP (TRP_TICKS_PER_SECOND / 2000)

typedef struct trp_cut_block {
    uint32_t owner;       /* TRP_NONE if it is free */
    uint32_t size;        /* in bytes, of its cuts */
    trp_ticks stopped_at; /* its owner's clock while that is inactive, and otherwise -1 */
} trp_cut_block;

typedef struct trp_cut {
    trp_ticks tick; /* on the character's own clock */
    float rate;     /* of the ease, per tick */
    uint16_t size;  /* in bytes, with its records */
    uint16_t changed_layers;
} trp_cut;

_Static_assert(sizeof(trp_cut_block) == 16 && sizeof(trp_cut) == 16, "the shaders read one uvec4 each");

/* Room for any animator's largest cut. */
typedef struct trp_cut_draft {
    trp_cut cut;
    trp_layer_record records[2 * TRP_MAX_LAYERS * (1 + TRP_MAX_SLOTS)];
} trp_cut_draft;

typedef struct trp_cut_pool {
    uint8_t *blocks;
    trp_change_set changes; /* for a change tracker, which clears it; in the same allocation */
    uint32_t block_bytes;
    uint32_t count, capacity; /* how many have ever been given out, and could be */
    uint32_t next;            /* where the search for a free one goes on */
} trp_cut_pool;

TRP_PRIVATE_API const trp_cut_pool *trp_animator_cut_pool(const trp_animator *animator);

/* In any one block. */
TRP_PRIVATE_API uint32_t trp_most_cuts(const trp_cut_pool *pool);

static inline trp_cut_block *trp_cut_block_at(const trp_cut_pool *pool, uint32_t index)
{
    return (trp_cut_block *)(pool->blocks + (size_t)index * pool->block_bytes);
}

/* The cut after this one, or the first for NULL. NULL after the last, and for a NULL block. */
static inline trp_cut *trp_next_cut(const trp_cut_block *block, const trp_cut *cut)
{
    if (!block)
        return NULL;
    uint8_t *first = (uint8_t *)(block + 1), *next = cut ? (uint8_t *)cut + cut->size : first;
    return next < first + block->size ? (trp_cut *)next : NULL;
}

static inline size_t trp_cut_record_size(const trp_layer_record *record)
{
    return sizeof *record + record->slot_count * sizeof(trp_slot_record);
}

/* Likewise for a cut's records. */
static inline trp_layer_record *trp_next_cut_record(const trp_cut *cut, const trp_layer_record *record)
{
    uint8_t *next = record ? (uint8_t *)record + trp_cut_record_size(record) : (uint8_t *)(cut + 1);
    return next < (const uint8_t *)cut + cut->size ? (trp_layer_record *)next : NULL;
}

static inline bool trp_cut_is_running(const trp_cut *cut, trp_ticks now)
{
    return trp_ramp_progress(cut->rate, now - cut->tick) < 1;
}

/* In bytes: every layer's full record, twice. The newest cut may yet grow to that. */
size_t trp_largest_cut(const trp_animator *animator);

/* NULL if it has none. Its eases may be over. */
trp_cut_block *trp_cuts_of(const trp_animator *animator, uint32_t character);

/* Of a character's eases that are still running: the last to begin or else NULL, and whether there is any. */
const trp_cut *trp_newest_cut(const trp_animator *animator, uint32_t character);
bool trp_is_easing(const trp_animator *animator, uint32_t character);

/* What the character would play this long after the cut, without it and with it. */
void trp_cut_recipes(const trp_animator *animator, const trp_cut *cut, trp_ticks elapsed, trp_recipe *before,
                     trp_recipe *after);

/* Called before a layer is cut, and by one thread only. The cut takes in the changes that nobody has seen (undo.h).
 * Returns false if there is no room. */
bool trp_begin_cut(trp_animator *animator, uint32_t character, float duration_s);

/* Called after any change to a character's records. One made at the tick of a cut is part of it. */
void trp_update_cut(trp_animator *animator, uint32_t character);

/* Lists as changed the blocks that trp_update_cut may write to, so that threads can call it and share no writes. */
void trp_cuts_prepare_for_threads(const trp_animator *animator);

/* For a character whose clock has waited this long. */
void trp_cuts_delay(trp_animator *animator, uint32_t character, trp_ticks wait);

/* The pool. A character's block is listed as changed when it is claimed. It is NULL if memory runs out. */
trp_status trp_cut_pool_prepare(trp_animator *animator, uint32_t character_capacity, trp_error *err);
trp_status trp_cut_pool_make_room(trp_animator *animator, trp_error *err); /* so that the next claim cannot fail */
trp_cut_block *trp_cuts_claim(trp_animator *animator, uint32_t character);
void trp_cuts_release(trp_animator *animator, uint32_t character);

#endif
