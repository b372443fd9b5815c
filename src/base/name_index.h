/* Finds many names among many items in constant time each. */
#ifndef TRP_BASE_NAME_INDEX_H
#define TRP_BASE_NAME_INDEX_H

#include "base/memory.h"

/* A hash table over an array of structs that begin with their name. */
typedef struct trp_name_index {
    const uint8_t *items;
    size_t item_size;
    uint32_t *places; /* an item's index plus 1, or 0 */
    uint32_t mask;
} trp_name_index;

/* Items whose name is NULL are left out. Returns false when memory runs out. */
bool trp_name_index_make(trp_arena *arena, const void *items, uint32_t count, size_t item_size, trp_name_index *index);

/* The first item of that name, or TRP_NONE. */
uint32_t trp_name_index_find(const trp_name_index *index, const char *name);

#endif
