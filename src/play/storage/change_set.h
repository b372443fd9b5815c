/* Which of many items have changed, in arrays that the animator owns. Threads may work at once on different groups. */
#ifndef TRP_PLAY_STORAGE_CHANGE_SET_H
#define TRP_PLAY_STORAGE_CHANGE_SET_H

#include "base/compiler.h"

enum {
    TRP_CHANGES_PER_GROUP = 512
};

typedef struct trp_change_set {
    uint64_t *bits; /* a whole number of groups */
    bool *groups;   /* whether any of a group's bits is set */
    uint32_t *list; /* room for every item */
} trp_change_set;

static inline bool trp_change_set_has(const trp_change_set *set, uint32_t item)
{
    return set->bits[item / 64] >> item % 64 & 1;
}

static inline void trp_change_set_add(const trp_change_set *set, uint32_t item)
{
    set->bits[item / 64] |= UINT64_C(1) << item % 64;
    /* Writing only if it differs leaves the line shared between the threads' caches. */
    if (!set->groups[item / TRP_CHANGES_PER_GROUP])
        set->groups[item / TRP_CHANGES_PER_GROUP] = true;
}

/* Allocates `capacity` items, and a set for them in the same block, which starts with the first `count` items of `old`
 * and the set's changes. Frees `old`, unless memory runs out and the result is NULL. */
void *trp_grow_with_changes(const trp_allocator *allocator, void *old, size_t item_size, uint32_t count,
                            uint32_t capacity, trp_change_set *set);

void trp_change_set_add_range(const trp_change_set *set, uint32_t first, uint32_t end);

/* Fills the list, in rising order, and gives its length. Clearing leaves the list as it is. */
TRP_PRIVATE_API uint32_t trp_change_set_list(const trp_change_set *set, uint32_t item_count);
TRP_PRIVATE_API void trp_change_set_clear(const trp_change_set *set, uint32_t item_count);

#endif
