#include "play/storage/change_set.h"

#include <string.h>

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
        for (uint32_t i = 0; set->groups[group] && i < WORDS_PER_GROUP; i++) {
            const uint32_t word = group * WORDS_PER_GROUP + i;
            for (uint64_t bits = set->bits[word]; bits != 0; bits &= bits - 1)
                set->list[count++] = word * 64 + trp_lowest_bit(bits);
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
