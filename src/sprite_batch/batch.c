/* Making a batch, and changing its sprites. The changes wait on the CPU until the next draw. */
#include "sprite_batch/batch.h"

#include <string.h>

#include "base/desc.h"
#include "base/math3d.h"
#include "gpu/device.h"

enum {
    MAX_FLIPBOOKS = 512,
    MAX_WORK_GROUPS = 65535,
    SPRITE_FLAGS = TRP_FLIP_X | TRP_FLIP_Y | TRP_SPRITE_ADDITIVE | TRP_SPRITE_HIDDEN
};

_Static_assert(sizeof(trp_sprite) == 36, "the layout is frozen");
_Static_assert(sizeof(trp_sprite_record) == 64 && sizeof(trp_flipbook_slot) == 80, "as the shaders have them");
_Static_assert(SPRITE_FLIP_X == TRP_FLIP_X && SPRITE_FLIP_Y == TRP_FLIP_Y && SPRITE_ADDITIVE == TRP_SPRITE_ADDITIVE &&
                   SPRITE_HIDDEN == TRP_SPRITE_HIDDEN,
               "as the shaders have them");

static void free_storage(trp_gpu *gpu, trp_sprite_storage *storage)
{
    trp_gpu_buffer_destroy(gpu, &storage->record_buffer);
    trp_gpu_buffer_destroy(gpu, &storage->order_buffer);
    trp_gpu_buffer_destroy(gpu, &storage->quad_buffer);
    trp_arena_free(&storage->arena);
}

static trp_status allocate_storage(trp_gpu *gpu, trp_sprite_storage *storage, trp_error *err)
{
    const uint64_t capacity = storage->capacity;
    storage->records = TRP_NEW(&storage->arena, trp_sprite_record, storage->capacity);
    storage->orders = TRP_NEW(&storage->arena, float, storage->capacity);
    storage->depths = TRP_NEW(&storage->arena, float, storage->capacity);
    storage->sorted = TRP_NEW(&storage->arena, uint32_t, storage->capacity);
    storage->spare = TRP_NEW(&storage->arena, uint32_t, storage->capacity);
    storage->changed = TRP_NEW(&storage->arena, bool, storage->capacity / TRP_SPRITES_PER_UPLOAD + 1);
    if (!storage->records || !storage->orders || !storage->depths || !storage->sorted || !storage->spare ||
        !storage->changed)
        return TRP_FAIL_MEMORY(err);
    TRP_TRY(trp_gpu_buffer_reserve(gpu, &storage->record_buffer, capacity * sizeof(trp_sprite_record), 0, err));
    TRP_TRY(trp_gpu_buffer_reserve(gpu, &storage->order_buffer, capacity * sizeof(uint32_t), 0, err));
    return trp_gpu_buffer_reserve(gpu, &storage->quad_buffer, capacity * TRP_SPRITE_QUAD_BYTES, 0, err);
}

static trp_sprite_record *change(trp_sprite_batch *batch, uint32_t sprite)
{
    batch->storage.changed[sprite / TRP_SPRITES_PER_UPLOAD] = true;
    return &batch->storage.records[sprite];
}

static trp_status grow(trp_sprite_batch *batch, uint32_t count, trp_error *err)
{
    trp_gpu *gpu = batch->gpu;
    const uint64_t limit =
        TRP_MIN(gpu->limits.max_block_bytes / sizeof(trp_sprite_record), (uint64_t)MAX_WORK_GROUPS * SPRITE_THREADS);
    if (count > limit)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a batch of %u sprites is past this driver's limit of %llu: use several",
                        count, (unsigned long long)limit);
    const uint64_t roomy = TRP_MIN((uint64_t)batch->storage.capacity * 2, limit);
    trp_sprite_storage grown = {.arena = trp_arena_make(&gpu->allocator), .capacity = (uint32_t)TRP_MAX(count, roomy)};
    trp_gpu_begin(gpu);
    const trp_status status = trp_gpu_end(gpu, allocate_storage(gpu, &grown, err), err);
    if (status != TRP_OK) {
        free_storage(gpu, &grown);
        return status;
    }

    trp_sprite_storage old = batch->storage;
    batch->storage = grown;
    for (uint32_t i = 0; i < batch->count; i++) {
        *change(batch, i) = old.records[i];
        grown.orders[i] = old.orders[i];
    }
    free_storage(gpu, &old);
    return TRP_OK;
}

static void place(trp_sprite_batch *batch, uint32_t index, const trp_sprite *sprite)
{
    trp_sprite_record *record = change(batch, index);
    record->position = sprite->position;
    /* A GPU's sine is only accurate near zero. */
    const float turn = 6.2831853F;
    record->rotation = fabsf(sprite->rotation) <= turn ? sprite->rotation : fmodf(sprite->rotation, turn);
    record->scale_x = sprite->scale_x;
    record->scale_y = sprite->scale_y;
    memcpy(record->tint, sprite->tint, sizeof record->tint);
    record->flags = (record->flags & ~(uint32_t)SPRITE_FLAGS) | sprite->flags;
    batch->needs_sorting |= batch->storage.orders[index] != sprite->order;
    batch->storage.orders[index] = sprite->order;
}

trp_status trp_sprite_batch_resize(trp_sprite_batch *batch, uint32_t sprite_count, trp_error *err)
{
    if (!batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "batch is NULL");
    if (sprite_count > batch->storage.capacity)
        TRP_TRY(grow(batch, sprite_count, err));
    const trp_sprite initial = TRP_SPRITE_INIT;
    for (uint32_t i = batch->count; i < sprite_count; i++) {
        batch->storage.records[i].flags = 0;
        place(batch, i, &initial);
    }
    batch->needs_sorting |= sprite_count != batch->count;
    batch->count = sprite_count;
    return TRP_OK;
}

static trp_status make_indices(trp_sprite_batch *batch, trp_error *err)
{
    static const uint16_t CORNERS[TRP_SPRITE_INDICES] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[SPRITES_PER_INSTANCE * TRP_SPRITE_INDICES];
    for (uint32_t i = 0; i < SPRITES_PER_INSTANCE * TRP_SPRITE_INDICES; i++)
        indices[i] = (uint16_t)(i / TRP_SPRITE_INDICES * 4 + CORNERS[i % TRP_SPRITE_INDICES]);
    return trp_gpu_buffer_create(batch->gpu, sizeof indices, indices, &batch->index_buffer, err);
}

static trp_status make_resources(trp_sprite_batch *batch, trp_error *err)
{
    trp_gpu *gpu = batch->gpu;
    /* A shader needs a buffer bound even where it reads nothing. */
    const uint32_t slots = TRP_MAX(batch->flipbook_count, 1);
    batch->flipbooks = trp_alloc(&gpu->allocator, slots, sizeof *batch->flipbooks);
    if (!batch->flipbooks)
        return TRP_FAIL_MEMORY(err);
    TRP_TRY(trp_atlas_create(gpu, batch->asset, &batch->atlas, err));
    TRP_TRY(
        trp_gpu_buffer_create(gpu, slots * sizeof *batch->flipbooks, batch->flipbooks, &batch->flipbook_buffer, err));
    TRP_TRY(trp_gpu_buffer_create(gpu, sizeof(trp_sprite_view), NULL, &batch->view_buffer, err));
    return make_indices(batch, err);
}

trp_status trp_sprite_batch_create(trp_gpu *gpu, const trp_asset *asset, const trp_sprite_batch_desc *desc,
                                   trp_sprite_batch **batch, trp_error *err)
{
    if (!gpu || !asset || !batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "gpu, asset or batch is NULL");
    trp_sprite_batch_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_sprite_batch_desc, &given, desc, err));
    TRP_TRY(trp_check_reserved(given.reserved, "trp_sprite_batch_desc", err));
    if (given.flipbook_count > MAX_FLIPBOOKS)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "flipbook_count is %u, and the limit is %d", given.flipbook_count,
                        MAX_FLIPBOOKS);
    trp_sprite_batch *made = trp_alloc(&gpu->allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = (trp_sprite_batch){.gpu = gpu,
                               .asset = asset,
                               .storage.arena = trp_arena_make(&gpu->allocator),
                               .flipbook_count = given.flipbook_count};
    trp_gpu_hold(gpu);

    trp_gpu_begin(gpu);
    trp_status status = trp_gpu_end(gpu, make_resources(made, err), err);
    if (status == TRP_OK)
        status = trp_sprite_batch_resize(made, given.sprite_count, err);
    if (status == TRP_OK)
        *batch = made;
    else
        trp_sprite_batch_destroy(made);
    return status;
}

void trp_sprite_batch_destroy(trp_sprite_batch *batch)
{
    if (!batch)
        return;
    trp_gpu *gpu = batch->gpu;
    trp_gpu_program_destroy(gpu, &batch->prepare_program);
    trp_gpu_program_destroy(gpu, &batch->plain_program);
    trp_gpu_program_destroy(gpu, &batch->full_program);
    trp_gpu_buffer_destroy(gpu, &batch->index_buffer);
    trp_gpu_buffer_destroy(gpu, &batch->view_buffer);
    trp_gpu_buffer_destroy(gpu, &batch->flipbook_buffer);
    free_storage(gpu, &batch->storage);
    trp_atlas_destroy(gpu, &batch->atlas);
    trp_free(&gpu->allocator, batch->flipbooks);
    trp_free(&gpu->allocator, batch);
    trp_gpu_let_go(gpu);
}

static trp_status check_sprites(const trp_sprite_batch *batch, uint32_t first, uint32_t count, trp_error *err)
{
    if (!batch)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "batch is NULL");
    if ((uint64_t)first + count > batch->count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no sprite %u: the batch has %u", TRP_MAX(first, batch->count),
                        batch->count);
    return TRP_OK;
}

trp_status trp_sprite_batch_place(trp_sprite_batch *batch, uint32_t first, uint32_t count, const trp_sprite *sprites,
                                  trp_error *err)
{
    TRP_TRY(check_sprites(batch, first, count, err));
    if (!sprites && count != 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "sprites is NULL");
    for (uint32_t i = 0; i < count; i++) {
        const trp_sprite *sprite = &sprites[i];
        const float numbers[] = {sprite->position.x, sprite->position.y, sprite->position.z, sprite->rotation,
                                 sprite->scale_x,    sprite->scale_y,    sprite->order};
        if (!trp_all_finite(numbers, sizeof numbers / sizeof *numbers))
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "sprite %u has a number that is not finite", first + i);
        if (sprite->flags & ~(uint32_t)SPRITE_FLAGS)
            return TRP_FAIL(err, TRP_ERR_ARGUMENT, "sprite %u has unknown flags", first + i);
    }
    for (uint32_t i = 0; i < count; i++)
        place(batch, first + i, &sprites[i]);
    return TRP_OK;
}

static trp_sprite_record *change_to_show(trp_sprite_batch *batch, uint32_t sprite, uint32_t kind)
{
    trp_sprite_record *record = change(batch, sprite);
    record->flags = (record->flags & SPRITE_FLAGS) | kind;
    return record;
}

trp_status trp_sprite_batch_show_frame(trp_sprite_batch *batch, uint32_t sprite, uint32_t frame, trp_error *err)
{
    TRP_TRY(check_sprites(batch, sprite, 1, err));
    if (frame != TRP_NONE && !trp_asset_sprite_frame(batch->asset, frame))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no sprite frame %u", frame);
    change_to_show(batch, sprite, SPRITE_SHOWS_FRAME)->shows.frame = frame;
    return TRP_OK;
}

trp_status trp_sprite_batch_show_player(trp_sprite_batch *batch, uint32_t sprite, const trp_sprite_player *player,
                                        trp_error *err)
{
    TRP_TRY(check_sprites(batch, sprite, 1, err));
    if (!player)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "player is NULL");
    if (!trp_asset_sprite_clip(batch->asset, player->playback.clip))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no sprite clip %u", player->playback.clip);
    change_to_show(batch, sprite, SPRITE_SHOWS_PLAYBACK)->shows.playback = player->playback;
    return TRP_OK;
}

static trp_status check_slot(const trp_sprite_batch *batch, uint32_t slot, trp_error *err)
{
    if (slot >= batch->flipbook_count)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no flipbook slot %u: flipbook_count is %u", slot,
                        batch->flipbook_count);
    return TRP_OK;
}

trp_status trp_sprite_batch_set_flipbook(trp_sprite_batch *batch, uint32_t slot, uint32_t texture,
                                         const trp_flipbook *flipbook, trp_error *err)
{
    if (!batch || !flipbook)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "batch or flipbook is NULL");
    TRP_TRY(check_slot(batch, slot, err));
    if (!trp_asset_texture(batch->asset, texture))
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "there is no texture %u", texture);
    if (flipbook->columns == 0 || flipbook->rows == 0 || flipbook->frame_count == 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the flipbook has no cells: make it with trp_flipbook_init");
    batch->flipbooks[slot] = (trp_flipbook_slot){*flipbook, batch->atlas.pages[texture]};
    batch->flipbooks_changed = true;
    return TRP_OK;
}

trp_status trp_sprite_batch_show_flipbook(trp_sprite_batch *batch, uint32_t sprite, uint32_t slot, trp_ticks delay,
                                          trp_error *err)
{
    TRP_TRY(check_sprites(batch, sprite, 1, err));
    TRP_TRY(check_slot(batch, slot, err));
    trp_sprite_record *record = change_to_show(batch, sprite, SPRITE_SHOWS_FLIPBOOK);
    record->shows.flipbook.delay = delay;
    record->shows.flipbook.slot = slot;
    return TRP_OK;
}
