#include "play/storage/change_set.h"

#include <string.h>

#include "base/memory.h"

enum {
    WORDS_PER_GROUP = TRP_CHANGES_PER_GROUP / 64
};

void trp_change_set_add_range(const trp_change_set *set, uint32_t first, uint32_t end)
{
    for (uint32_t item = first; item < end; item++) {
        trp_change_set_add(set, item);
        if (item % 64 == 0 && end - item >= 64) {
            set->bits[item / 64] = UINT64_MAX;
            item += 63;
        }
    }
}

uint32_t trp_change_set_list(const trp_change_set *set, uint32_t item_count)
{
    uint32_t count = 0;
    for (uint32_t group = 0; group * TRP_CHANGES_PER_GROUP < item_count; group++) {
        if (!set->groups[group])
            continue;
        /* Which words are empty cannot be predicted, so they are sifted out with no branch. */
        const uint64_t *words = &set->bits[group * WORDS_PER_GROUP];
        uint32_t filled = 0;
        for (uint32_t i = 0; i < WORDS_PER_GROUP; i++)
            filled |= (uint32_t)(words[i] != 0) << i;
        for (; filled != 0; filled &= filled - 1) {
            const uint32_t i = trp_lowest_bit(filled);
            for (uint64_t bits = words[i]; bits != 0; bits &= bits - 1)
                set->list[count++] = group * TRP_CHANGES_PER_GROUP + i * 64 + trp_lowest_bit(bits);
        }
    }
    return count;
}

void trp_change_set_clear(const trp_change_set *set, uint32_t item_count)
{
    for (uint32_t group = 0; group * TRP_CHANGES_PER_GROUP < item_count; group++) {
        if (set->groups[group])
            memset(&set->bits[group * WORDS_PER_GROUP], 0, WORDS_PER_GROUP * sizeof *set->bits);
        set->groups[group] = false;
    }
}

void *trp_grow_with_changes(const trp_allocator *allocator, void *old, size_t item_size, uint32_t count,
                            uint32_t capacity, trp_change_set *set)
{
    const size_t groups = (size_t)capacity / TRP_CHANGES_PER_GROUP + 1, group_bytes = TRP_CHANGES_PER_GROUP / 8;
    const uint64_t size = (uint64_t)capacity * (item_size + sizeof *set->list) + groups * (group_bytes + sizeof(bool));
    uint8_t *items = size <= SIZE_MAX ? trp_alloc(allocator, 1, (size_t)size) : NULL;
    if (!items)
        return NULL;
    trp_change_set grown = {.bits = (uint64_t *)(items + capacity * item_size)};
    grown.list = (uint32_t *)(grown.bits + groups * group_bytes / sizeof *grown.bits);
    grown.groups = (bool *)(grown.list + capacity);
    if (count > 0) {
        const size_t old_groups = (size_t)count / TRP_CHANGES_PER_GROUP + 1;
        memcpy(items, old, count * item_size);
        memcpy(grown.bits, set->bits, old_groups * group_bytes);
        memcpy(grown.groups, set->groups, old_groups * sizeof(bool));
    }
    trp_free(allocator, old);
    *set = grown;
    return items;
}
