/* Gives blocks of cuts to the characters that are easing. */
#include "base/error.h"
#include "play/animator.h"

enum {
    FIRST_BLOCKS = 16, /* so that a game with few characters never allocates for a cut */
    PLAIN_CUTS = 8     /* that fit a block, each between layers that show one clip */
};

const trp_cut_pool *trp_animator_cut_pool(const trp_animator *animator)
{
    return &animator->cuts;
}

uint32_t trp_most_cuts(const trp_cut_pool *pool)
{
    uint32_t most = 1;
    for (uint32_t i = 0; i < pool->count; i++) {
        uint32_t count = 0;
        for (const trp_cut *cut = NULL; (cut = trp_next_cut(trp_cut_block_at(pool, i), cut)) != NULL;)
            count++;
        most = TRP_MAX(most, count);
    }
    return most;
}

static bool grow(trp_animator *animator, uint32_t capacity)
{
    trp_cut_pool *pool = &animator->cuts;
    uint8_t *blocks = trp_grow_with_changes(&animator->arena.allocator, pool->blocks, pool->block_bytes, pool->count,
                                            capacity, &pool->changes);
    if (!blocks)
        return false;
    pool->blocks = blocks;
    pool->capacity = capacity;
    return true;
}

size_t trp_largest_cut(const trp_animator *animator)
{
    return sizeof(trp_cut) + (size_t)2 * animator->layer_count * animator->layer_bytes;
}

trp_status trp_cut_pool_prepare(trp_animator *animator, uint32_t character_capacity, trp_error *err)
{
    const size_t plain_cut =
        sizeof(trp_cut) + (animator->layer_count + 1) * (sizeof(trp_layer_record) + sizeof(trp_slot_record));
    animator->cuts.block_bytes =
        (uint32_t)(sizeof(trp_cut_block) + (PLAIN_CUTS - 1) * plain_cut + trp_largest_cut(animator));
    const uint32_t capacity = TRP_MIN(character_capacity, FIRST_BLOCKS);
    return capacity <= animator->cuts.capacity || grow(animator, capacity) ? TRP_OK : TRP_FAIL_MEMORY(err);
}

trp_status trp_cut_pool_make_room(trp_animator *animator, trp_error *err)
{
    const trp_cut_pool *pool = &animator->cuts;
    const bool has_room = pool->count < pool->capacity || pool->count >= animator->character_count;
    return has_room || grow(animator, 2 * pool->capacity) ? TRP_OK : TRP_FAIL_MEMORY(err);
}

trp_cut_block *trp_cuts_of(const trp_animator *animator, uint32_t character)
{
    const uint32_t number = animator->cuts.count ? animator->storage.characters[character].cut_block : 0;
    return number ? trp_cut_block_at(&animator->cuts, number - 1) : NULL;
}

void trp_cuts_release(trp_animator *animator, uint32_t character)
{
    if (!trp_cuts_of(animator, character))
        return;
    *trp_cuts_claim(animator, character) = (trp_cut_block){.owner = TRP_NONE};
    animator->storage.characters[character].cut_block = 0;
}

/* Blocks come free in about the order in which they were given out, so a short search goes on from the last. The pool
 * grows if that finds none, but never past a block for each character. */
static uint32_t find_free_block(trp_animator *animator)
{
    trp_cut_pool *pool = &animator->cuts;
    const uint32_t tries = pool->count < animator->character_count ? TRP_MIN(pool->count, FIRST_BLOCKS) : pool->count;
    for (uint32_t i = 0; i < tries; i++) {
        const uint32_t index = pool->next % pool->count, owner = trp_cut_block_at(pool, index)->owner;
        pool->next = index + 1;
        if (owner != TRP_NONE && trp_is_easing(animator, owner))
            continue;
        if (owner != TRP_NONE)
            trp_cuts_release(animator, owner);
        return index;
    }
    return trp_cut_pool_make_room(animator, NULL) == TRP_OK ? pool->count++ : TRP_NONE;
}

trp_cut_block *trp_cuts_claim(trp_animator *animator, uint32_t character)
{
    uint32_t *number = &animator->storage.characters[character].cut_block;
    if (*number == 0) {
        const uint32_t index = find_free_block(animator);
        if (index == TRP_NONE)
            return NULL;
        *trp_cut_block_at(&animator->cuts, index) = (trp_cut_block){.owner = character};
        *number = index + 1;
    }
    trp_change_set_add(&animator->cuts.changes, *number - 1);
    const trp_layer_record *first = trp_record_at(animator, character * animator->layer_count);
    trp_cut_block *block = trp_cut_block_at(&animator->cuts, *number - 1);
    block->stopped_at = first->flags & TRP_LAYER_INACTIVE ? first->anchor : -1;
    return block;
}
