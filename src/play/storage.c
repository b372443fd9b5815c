#include <string.h>

#include "play/animator.h"

enum {
    MAX_TOTAL_LAYERS = 1 << 30
};

typedef struct block_cursor {
    uint8_t *block; /* NULL while only measuring */
    uint64_t size;
} block_cursor;

static void *take(block_cursor *cursor, uint64_t count, size_t item_size)
{
    void *items = cursor->block ? cursor->block + cursor->size : NULL;
    cursor->size += (count * item_size + TRP_CACHE_LINE - 1) / TRP_CACHE_LINE * TRP_CACHE_LINE;
    return items;
}

static trp_storage lay_out(const trp_animator *animator, uint64_t capacity, uint32_t parameter_count,
                           block_cursor *cursor)
{
    const uint64_t layers = capacity * animator->layer_count;
    trp_storage storage;
    storage.records = take(cursor, layers, animator->layer_bytes);
    storage.controls = take(cursor, layers, sizeof *storage.controls);
    storage.characters = take(cursor, capacity, sizeof *storage.characters);
    storage.timers = take(cursor, layers, sizeof *storage.timers);
    storage.timer_places = take(cursor, layers, sizeof *storage.timer_places);
    storage.changes = take(cursor, layers, sizeof *storage.changes);
    storage.changed_bits = take(cursor, (layers + 31) / 32, sizeof *storage.changed_bits);
    storage.removed_bits = take(cursor, (capacity + 31) / 32, sizeof *storage.removed_bits);
    storage.parameters = take(cursor, capacity * parameter_count, sizeof *storage.parameters);
    return storage;
}

static void move_characters(const trp_animator *animator, const trp_storage *to, uint32_t parameter_count)
{
    const trp_storage *from = &animator->storage;
    const size_t layers = (size_t)animator->character_count * animator->layer_count;
    memcpy(to->records, from->records, layers * animator->layer_bytes);
    memcpy(to->controls, from->controls, layers * sizeof *to->controls);
    memcpy(to->characters, from->characters, animator->character_count * sizeof *to->characters);
    memcpy(to->timers, from->timers, animator->timers.count * sizeof *to->timers);
    memcpy(to->timer_places, from->timer_places, layers * sizeof *to->timer_places);
    memcpy(to->changes, from->changes, animator->change_count * sizeof *to->changes);
    memcpy(to->changed_bits, from->changed_bits, (layers + 31) / 32 * sizeof *to->changed_bits);
    memcpy(to->removed_bits, from->removed_bits, (animator->character_count + 31) / 32 * sizeof *to->removed_bits);

    const uint32_t kept = animator->parameter_count;
    for (size_t character = 0; kept && character < animator->character_count; character++)
        memcpy(to->parameters + character * parameter_count, from->parameters + character * kept, kept * sizeof(float));
}

trp_status trp_storage_resize(trp_animator *animator, uint32_t capacity, uint32_t parameter_count, trp_error *err)
{
    if (capacity > MAX_TOTAL_LAYERS / animator->layer_count)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "%u characters of %u layers pass the limit of %d layers in all", capacity,
                        animator->layer_count, MAX_TOTAL_LAYERS);
    block_cursor measured = {0};
    lay_out(animator, capacity, parameter_count, &measured);
    if (measured.size > SIZE_MAX / 2)
        return TRP_FAIL_MEMORY(err);
    block_cursor cursor = {trp_alloc(&animator->arena.allocator, 1, (size_t)measured.size), 0};
    if (!cursor.block)
        return TRP_FAIL_MEMORY(err);

    const trp_storage storage = lay_out(animator, capacity, parameter_count, &cursor);
    if (animator->storage.records)
        move_characters(animator, &storage, parameter_count);
    trp_free(&animator->arena.allocator, animator->storage.records);
    animator->storage = storage;
    animator->timers.heap = storage.timers;
    animator->timers.places = storage.timer_places;
    animator->character_capacity = capacity;
    return TRP_OK;
}

size_t trp_animator_character_bytes(const trp_animator *animator)
{
    enum {
        ENOUGH_TO_FILL_EVERY_LINE = 8 * TRP_CACHE_LINE
    };
    if (!animator)
        return 0;
    block_cursor measured = {0};
    lay_out(animator, ENOUGH_TO_FILL_EVERY_LINE, animator->parameter_count, &measured);
    return (size_t)((measured.size + ENOUGH_TO_FILL_EVERY_LINE - 1) / ENOUGH_TO_FILL_EVERY_LINE);
}
