/* Allocation through the caller's allocator: single blocks, and arenas that are freed all at once. */
#ifndef TRP_BASE_MEMORY_H
#define TRP_BASE_MEMORY_H

#include "base/compiler.h"

enum {
    TRP_CACHE_LINE = 64
};

/* The caller's allocator, or the C heap for NULL. */
TRP_PRIVATE_API trp_allocator trp_allocator_or_heap(const trp_allocator *allocator);

/* Zeroed and aligned to a cache line. NULL only when memory runs out or count * size overflows. */
TRP_PRIVATE_API void *trp_alloc(const trp_allocator *allocator, size_t count, size_t size);
TRP_PRIVATE_API void trp_free(const trp_allocator *allocator, void *block);

/* Moves a block's first `kept` items to a new one of `count`. NULL when memory runs out, and the old block stays. */
TRP_PRIVATE_API void *trp_grow(const trp_allocator *allocator, void *block, size_t kept, size_t count, size_t size);

typedef struct trp_arena {
    trp_allocator allocator;
    struct trp_arena_block *blocks;
    uint8_t *next;
    size_t room;
} trp_arena;

TRP_PRIVATE_API trp_arena trp_arena_make(const trp_allocator *allocator);

/* Frees everything, and leaves the arena ready for more. */
TRP_PRIVATE_API void trp_arena_free(trp_arena *arena);

/* Zeroed and aligned to 16 bytes, or to a cache line from that size up. A count of zero is no failure. */
TRP_PRIVATE_API void *trp_arena_alloc(trp_arena *arena, size_t count, size_t size);
TRP_PRIVATE_API void *trp_arena_copy(trp_arena *arena, const void *items, size_t count, size_t size);
TRP_PRIVATE_API char *trp_arena_string(trp_arena *arena, const char *text, size_t length);
TRP_PRIVATE_API char *trp_arena_printf(trp_arena *arena, const char *format, ...) TRP_PRINTF(2, 3);

#define TRP_NEW(arena, type, count) ((type *)trp_arena_alloc(arena, count, sizeof(type)))
#define TRP_COPY(arena, type, items, count) ((type *)trp_arena_copy(arena, items, count, sizeof(type)))

/* A copy of a list, with zeroed room for `more` at its end. NULL when memory runs out. */
#define TRP_LONGER(arena, type, items, count, more) ((type *)trp_arena_longer(arena, items, count, more, sizeof(type)))
void *trp_arena_longer(trp_arena *arena, const void *items, uint32_t count, uint32_t more, size_t item_size);

/* A list that grows in an arena. Zero is the empty list. Growing moves the items. */
#define TRP_LIST(type)     \
    struct {               \
        type *items;       \
        uint32_t count;    \
        uint32_t capacity; \
    }

/* Appends a zeroed item and yields its address, or NULL when memory runs out. */
#define TRP_PUSH(arena, list) \
    trp_list_push(arena, &(list)->items, &(list)->count, &(list)->capacity, sizeof *(list)->items)
TRP_PRIVATE_API void *trp_list_push(trp_arena *arena, void *items_address, uint32_t *count, uint32_t *capacity,
                                    size_t item_size);

#endif
