#include "base/name_index.h"

#include <string.h>

#include "base/crc32.h"

static const char *name_of(const trp_name_index *index, uint32_t item)
{
    return *(const char *const *)(index->items + item * index->item_size);
}

/* The place that holds the name, or the empty one where it would go. */
static uint32_t *place_of(const trp_name_index *index, const char *name)
{
    uint32_t place = trp_crc32((const uint8_t *)name, strlen(name)) & index->mask;
    while (index->places[place] != 0 && strcmp(name_of(index, index->places[place] - 1), name) != 0)
        place = (place + 1) & index->mask;
    return &index->places[place];
}

bool trp_name_index_make(trp_arena *arena, const void *items, uint32_t count, size_t item_size, trp_name_index *index)
{
    uint32_t mask = 1;
    while (mask / 2 < count)
        mask = 2 * mask + 1;
    *index = (trp_name_index){items, item_size, TRP_NEW(arena, uint32_t, (size_t)mask + 1), mask};
    for (uint32_t item = count; index->places && item-- > 0;) {
        if (name_of(index, item))
            *place_of(index, name_of(index, item)) = item + 1;
    }
    return index->places != NULL;
}

uint32_t trp_name_index_find(const trp_name_index *index, const char *name)
{
    return *place_of(index, name) - 1;
}
