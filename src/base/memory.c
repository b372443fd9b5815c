#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"

enum {
    SMALL_ALIGNMENT = 16,
/* The address sanitizer sees an overrun only if each allocation has a block of its own. */
#ifdef TRP_SANITIZED
    SHARED_BLOCK_SIZE = 0
#else
    SHARED_BLOCK_SIZE = 32 * 1024
#endif
};

/* Fills the first cache line of each block. */
typedef struct trp_arena_block {
    struct trp_arena_block *previous;
} trp_arena_block;

static void *heap_allocate(void *user, size_t size)
{
    (void)user;
    void *block = malloc(size);
    /* Reaching at random into a crowd's records would otherwise miss the TLB nearly every time. */
    if (block)
        trp_platform_prefer_large_pages(block, size);
    return block;
}

static void heap_release(void *user, void *block)
{
    (void)user;
    free(block);
}

trp_allocator trp_allocator_or_heap(const trp_allocator *allocator)
{
    return allocator ? *allocator : (trp_allocator){heap_allocate, heap_release, NULL};
}

static bool too_large(size_t count, size_t size)
{
    return size != 0 && count > SIZE_MAX / 2 / size;
}

void *trp_alloc(const trp_allocator *allocator, size_t count, size_t size)
{
    if (too_large(count, size))
        return NULL;
    const trp_allocator source = trp_allocator_or_heap(allocator);
    uint8_t *raw = source.allocate(source.user, count * size + TRP_CACHE_LINE);
    if (!raw)
        return NULL;
    /* The byte before the block records how far it was moved. */
    const size_t shift = TRP_CACHE_LINE - (uintptr_t)raw % TRP_CACHE_LINE;
    raw[shift - 1] = (uint8_t)shift;
    return memset(raw + shift, 0, count * size);
}

void trp_free(const trp_allocator *allocator, void *block)
{
    if (!block)
        return;
    const trp_allocator source = trp_allocator_or_heap(allocator);
    uint8_t *bytes = block;
    source.release(source.user, bytes - bytes[-1]);
}

void *trp_grow(const trp_allocator *allocator, void *block, size_t kept, size_t count, size_t size)
{
    void *grown = trp_alloc(allocator, count, size);
    if (grown && block) {
        memcpy(grown, block, kept * size);
        trp_free(allocator, block);
    }
    return grown;
}

trp_arena trp_arena_make(const trp_allocator *allocator)
{
    return (trp_arena){.allocator = trp_allocator_or_heap(allocator)};
}

void trp_arena_free(trp_arena *arena)
{
    while (arena->blocks) {
        trp_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        trp_free(&arena->allocator, block);
    }
    arena->next = NULL;
    arena->room = 0;
}

static uint8_t *add_block(trp_arena *arena, size_t size)
{
    trp_arena_block *block = trp_alloc(&arena->allocator, 1, TRP_CACHE_LINE + size);
    if (!block)
        return NULL;
    block->previous = arena->blocks;
    arena->blocks = block;
    return (uint8_t *)block + TRP_CACHE_LINE;
}

void *trp_arena_alloc(trp_arena *arena, size_t count, size_t size)
{
    if (too_large(count, size))
        return NULL;
    const size_t bytes = count * size;
    if (bytes + 1 > SHARED_BLOCK_SIZE / 4)
        return add_block(arena, bytes);

    const size_t alignment = bytes >= TRP_CACHE_LINE ? TRP_CACHE_LINE : SMALL_ALIGNMENT;
    size_t padding = (alignment - (uintptr_t)arena->next % alignment) % alignment;
    if (!arena->next || padding + bytes > arena->room) {
        uint8_t *fresh = add_block(arena, SHARED_BLOCK_SIZE);
        if (!fresh)
            return NULL;
        arena->next = fresh;
        arena->room = SHARED_BLOCK_SIZE;
        padding = 0;
    }
    uint8_t *result = arena->next + padding;
    arena->next = result + bytes;
    arena->room -= padding + bytes;
    return result;
}

void *trp_arena_copy(trp_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = trp_arena_alloc(arena, count, size);
    if (copy && count != 0)
        memcpy(copy, items, count * size);
    return copy;
}

char *trp_arena_string(trp_arena *arena, const char *text, size_t length)
{
    char *copy = trp_arena_alloc(arena, length + 1, 1);
    if (copy && length != 0)
        memcpy(copy, text, length);
    return copy;
}

char *trp_arena_printf(trp_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = length < 0 ? NULL : trp_arena_alloc(arena, (size_t)length + 1, 1);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void *trp_list_push(trp_arena *arena, void *items_address, uint32_t *count, uint32_t *capacity, size_t item_size)
{
    /* Copied as bytes, because the pointer's real type is the list's own. */
    uint8_t *items;
    memcpy(&items, items_address, sizeof items);
    if (*count == *capacity) {
        if (*capacity > UINT32_MAX / 2)
            return NULL;
        const uint32_t larger = *capacity ? *capacity * 2 : 4;
        uint8_t *moved = trp_arena_alloc(arena, larger, item_size);
        if (!moved)
            return NULL;
        if (*count != 0)
            memcpy(moved, items, *count * item_size);
        items = moved;
        memcpy(items_address, &items, sizeof items);
        *capacity = larger;
    }
    return memset(items + (*count)++ * item_size, 0, item_size);
}

void *trp_arena_longer(trp_arena *arena, const void *items, uint32_t count, uint32_t more, size_t item_size)
{
    void *longer = more <= UINT32_MAX - count ? trp_arena_alloc(arena, count + more, item_size) : NULL;
    return longer && count != 0 ? memcpy(longer, items, count * item_size) : longer;
}
