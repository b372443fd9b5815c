#include "play/storage/change_set.h"

#include <string.h>

#include "base/memory.h"

enum {
    WORDS_PER_GROUP = TRP_CHANGES_PER_GROUP / 64,
    WORDS_AT_ONCE = 256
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

/* Appends the items of words that are not empty to a list of `count`, and gives its new length. */
static uint32_t list_words(const trp_change_set *set, const uint32_t *words, uint32_t word_count, uint32_t count)
{
    for (uint32_t i = 0; i < word_count; i++) {
        uint64_t bits = set->bits[words[i]];
        /* Most have a bit or two, in no pattern. With no second, the first overwrites what is written for it. */
        const uint32_t first = words[i] * 64 + trp_lowest_bit(bits);
        bits &= bits - 1;
        set->list[count + (bits != 0)] = words[i] * 64 + trp_lowest_bit(bits | UINT64_C(1) << 63);
        set->list[count] = first;
        count += 1U + (bits != 0);
        for (bits &= bits - 1; bits != 0; bits &= bits - 1)
            set->list[count++] = words[i] * 64 + trp_lowest_bit(bits);
    }
    return count;
}

uint32_t trp_change_set_list(const trp_change_set *set, uint32_t item_count)
{
    uint32_t words[WORDS_AT_ONCE + WORDS_PER_GROUP], word_count = 0, count = 0;
    for (uint32_t group = 0; group * TRP_CHANGES_PER_GROUP < item_count; group++) {
        if (!set->groups[group])
            continue;
        /* Which words are empty cannot be predicted, so they are sifted out with no branch. */
        TRP_UNROLLED
        for (uint32_t i = 0; i < WORDS_PER_GROUP; i++) {
            words[word_count] = group * WORDS_PER_GROUP + i;
            word_count += set->bits[group * WORDS_PER_GROUP + i] != 0;
        }
        if (word_count >= WORDS_AT_ONCE) {
            count = list_words(set, words, word_count, count);
            word_count = 0;
        }
    }
    return list_words(set, words, word_count, count);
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
