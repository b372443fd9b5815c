/* Allocates the arrays whose size follows the number of characters. Each is a block of its own, so that adding one or
 * growing one leaves the others where they are. */
#include <string.h>

#include "play/animator.h"
#include "play/events/shared_queue.h"
#include "play/movement/course_layout.h"

enum {
    MAX_TOTAL_LAYERS = 1 << 30,
    MAX_ARRAYS = 40,
    LEAST_EVENT_ROOM = 1024
};

typedef struct array_list {
    struct {
        void *field; /* the address of its pointer in a trp_storage */
        uint64_t size;
    } items[MAX_ARRAYS];
    uint32_t count;
} array_list;

static void list(array_list *arrays, void *field, uint64_t size)
{
    arrays->items[arrays->count].field = field;
    arrays->items[arrays->count++].size = size;
}
#define LIST(arrays, field, count) list(arrays, (void *)&(field), (uint64_t)(count) * sizeof *(field))

static uint64_t groups_of(uint64_t count, uint32_t group_size)
{
    return (count + group_size - 1) / group_size;
}

static void list_timers(array_list *arrays, trp_timers *timers, uint64_t count)
{
    const uint64_t groups = groups_of(count, TRP_TIMERS_PER_GROUP);
    LIST(arrays, timers->items, groups_of(count, TRP_TIMERS_PER_LINE) * TRP_TIMERS_PER_LINE);
    LIST(arrays, timers->lines, groups * TRP_TIMERS_PER_GROUP / TRP_TIMERS_PER_LINE);
    LIST(arrays, timers->groups, groups);
}

static void list_changes(array_list *arrays, trp_change_set *set, uint64_t count)
{
    const uint64_t groups = groups_of(count, TRP_CHANGES_PER_GROUP);
    LIST(arrays, set->bits, groups * TRP_CHANGES_PER_GROUP / 64);
    LIST(arrays, set->groups, groups);
    LIST(arrays, set->list, count);
}

/* It changes with the capacity only while there is one block. */
static uint32_t block_event_room(const trp_storage_shape *shape)
{
    const float room = shape->event_room * (float)TRP_MIN(shape->capacity, TRP_BLOCK_CHARACTERS);
    return shape->event_room > 0 ? TRP_MAX((uint32_t)room, LEAST_EVENT_ROOM) : 0;
}

static array_list list_arrays(const trp_animator *animator, trp_storage *storage)
{
    const trp_storage_shape *shape = &storage->shape;
    const uint64_t capacity = shape->capacity, layers = capacity * animator->layer_count;
    array_list arrays = {0};
    LIST(&arrays, storage->records, layers * animator->layer_bytes);
    LIST(&arrays, storage->controls, layers);
    LIST(&arrays, storage->characters, capacity);
    LIST(&arrays, storage->removed_bits, groups_of(capacity, 32));
    LIST(&arrays, storage->parameters, capacity * shape->parameter_count);
    list_timers(&arrays, &storage->timers, layers);
    list_changes(&arrays, &storage->changes, layers);
    LIST(&arrays, storage->transitions, shape->has_machines ? layers : 0);

    const uint64_t packs = shape->has_placements ? groups_of(capacity, TRP_PLACEMENTS_PER_PACK) : 0;
    LIST(&arrays, storage->placements, packs * TRP_PLACEMENTS_PER_PACK);
    list_changes(&arrays, &storage->placement_changes, packs);
    const uint64_t courses = shape->has_courses ? capacity : 0;
    LIST(&arrays, storage->courses, courses);
    list_changes(&arrays, &storage->course_changes, courses);
    list_timers(&arrays, &storage->course_timers, courses);

    const uint64_t blocks = shape->event_room > 0 ? groups_of(capacity, TRP_BLOCK_CHARACTERS) : 0;
    list_timers(&arrays, &storage->event_timers, blocks ? layers : 0);
    LIST(&arrays, storage->cue_cursors, blocks ? layers : 0);
    LIST(&arrays, storage->event_blocks, blocks);
    LIST(&arrays, storage->events, blocks * block_event_room(shape));
    LIST(&arrays, storage->event_order, 2 * blocks * block_event_room(shape));
    return arrays;
}

static void *block_of(const array_list *arrays, uint32_t index)
{
    void *block;
    memcpy((void *)&block, arrays->items[index].field, sizeof block);
    return block;
}

/* Frees the blocks of `arrays` that `kept` does not share. */
static void free_others(const trp_animator *animator, const array_list *arrays, const array_list *kept)
{
    for (uint32_t i = 0; i < arrays->count; i++) {
        if (!kept || block_of(arrays, i) != block_of(kept, i))
            trp_free(&animator->arena.allocator, block_of(arrays, i));
    }
}

static bool reallocate(const trp_animator *animator, const array_list *from, const array_list *to)
{
    for (uint32_t i = 0; i < to->count; i++) {
        const uint64_t size = to->items[i].size, kept = TRP_MIN(size, from->items[i].size);
        if (size == from->items[i].size)
            continue;
        void *block = size <= SIZE_MAX / 2 ? trp_alloc(&animator->arena.allocator, 1, (size_t)size) : NULL;
        if (!block)
            return false;
        if (kept > 0)
            memcpy(block, block_of(from, i), (size_t)kept);
        memcpy(to->items[i].field, (void *)&block, sizeof block);
    }
    return true;
}

trp_status trp_storage_reshape(trp_animator *animator, trp_storage_shape shape, trp_error *err)
{
    if (shape.capacity > MAX_TOTAL_LAYERS / animator->layer_count)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "%u characters of %u layers pass the limit of %d layers in all",
                        shape.capacity, animator->layer_count, MAX_TOTAL_LAYERS);
    if (groups_of(shape.capacity, TRP_BLOCK_CHARACTERS) * block_event_room(&shape) > INT32_MAX)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the event queue would pass its limit of 2^31 events");
    TRP_TRY(trp_cut_pool_prepare(animator, shape.capacity, err));
    TRP_TRY(trp_undo_reserve(animator, shape.capacity, false, err));
    TRP_TRY(trp_modifiers_reserve(animator, shape.capacity, err));
    trp_storage old = animator->storage, made = old;
    made.shape = shape;
    made.block_event_room = block_event_room(&shape);
    const array_list from = list_arrays(animator, &old), to = list_arrays(animator, &made);
    if (!reallocate(animator, &from, &to)) {
        free_others(animator, &to, &from);
        return TRP_FAIL_MEMORY(err);
    }
    const uint32_t kept = old.shape.parameter_count;
    for (size_t i = 0; kept && kept != shape.parameter_count && i < animator->character_count; i++)
        memcpy(made.parameters + i * shape.parameter_count, old.parameters + i * kept, kept * sizeof(float));
    free_others(animator, &from, &to);
    animator->storage = made;
    return TRP_OK;
}

void trp_storage_free(trp_animator *animator)
{
    const array_list arrays = list_arrays(animator, &animator->storage);
    free_others(animator, &arrays, NULL);
}

size_t trp_animator_character_bytes(const trp_animator *animator)
{
    if (!animator)
        return 0;
    trp_storage one_block = animator->storage;
    one_block.shape.capacity = TRP_BLOCK_CHARACTERS;
    const array_list arrays = list_arrays(animator, &one_block);
    uint64_t size = 0;
    for (uint32_t i = 0; i < arrays.count; i++)
        size += arrays.items[i].size;
    if (animator->undo.shift == 0)
        size += TRP_BLOCK_CHARACTERS * (sizeof(trp_undo_row) + (uint64_t)animator->layer_count * animator->layer_bytes);
    return (size_t)groups_of(size, TRP_BLOCK_CHARACTERS) + animator->modifiers.count * TRP_MODIFIER_BYTES;
}
