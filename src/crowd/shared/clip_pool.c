#include "crowd/shared/clip_pool.h"

#include "base/error.h"

/* The tables that one crowd needs. */
typedef struct wanted_tables {
    trp_arena arena;
    const trp_asset **assets;
    uint64_t *cell_counts;
    uint32_t count;
    trp_cell *lent_keys; /* for each clip of the last */
} wanted_tables;

static trp_pool_block *find_table(const trp_clip_pool *pool, const trp_asset *asset)
{
    trp_pool_block *block = pool->blocks;
    while (block && block->asset != asset)
        block = block->next;
    return block;
}

/* Puts a new block in the first gap that holds it, or else at the end. */
static trp_status add_block(trp_gpu *gpu, trp_clip_pool *pool, uint64_t cell_count, const trp_asset *asset,
                            trp_pool_block **added, trp_error *err)
{
    trp_pool_block **link = &pool->blocks;
    uint64_t first = 0;
    for (; *link && (*link)->first_cell - first < cell_count; link = &(*link)->next)
        first = (uint64_t)(*link)->first_cell + (*link)->cell_count;
    const uint64_t start = first * sizeof(trp_cell), end = start + cell_count * sizeof(trp_cell);
    if (end > gpu->limits.max_block_bytes)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "the clips and masks take %llu bytes on the GPU, and a shader can see %llu",
                        (unsigned long long)end, (unsigned long long)gpu->limits.max_block_bytes);
    /* These bytes may have been copied when the buffer last grew, and trp_gpu_buffer_reserve says why that must land.
     */
    if (end <= pool->buffer.size && gpu->backend->settle_copies)
        gpu->backend->settle_copies(gpu);
    TRP_TRY(trp_gpu_buffer_reserve(gpu, &pool->buffer, end, start, err));

    const size_t clip_count = asset ? asset->info.clip_count : 0;
    trp_pool_block *block = trp_alloc(&gpu->allocator, 1, sizeof *block + clip_count * sizeof(trp_cell));
    if (!block)
        return TRP_FAIL_MEMORY(err);
    *block = (trp_pool_block){*link, asset, (uint32_t)first, (uint32_t)cell_count, .user_count = 1};
    *link = *added = block;
    return TRP_OK;
}

static void release_block(const trp_gpu *gpu, trp_clip_pool *pool, trp_pool_block *block)
{
    if (!block || --block->user_count != 0)
        return;
    trp_pool_block **link = &pool->blocks;
    while (*link != block)
        link = &(*link)->next;
    *link = block->next;
    trp_free(&gpu->allocator, block);
}

static trp_status upload_table(trp_gpu *gpu, trp_clip_pool *pool, const wanted_tables *wanted, uint32_t index,
                               trp_pool_block **added, trp_error *err)
{
    const trp_asset *asset = wanted->assets[index];
    for (uint32_t i = 0; i < asset->info.clip_count && asset->clips[i].lender; i++)
        wanted->lent_keys[i] = find_table(pool, asset->clips[i].lender)->clip_keys[asset->clips[i].lender_clip];
    trp_cell *cells = trp_alloc(&gpu->allocator, (size_t)wanted->cell_counts[index], sizeof *cells);
    const trp_status status =
        cells ? add_block(gpu, pool, wanted->cell_counts[index], asset, added, err) : TRP_FAIL_MEMORY(err);
    if (status == TRP_OK) {
        trp_pool_block *block = *added;
        trp_flatten_shared_clips(asset, &(trp_shared_table){block->first_cell, wanted->lent_keys, false}, cells);
        trp_gpu_buffer_write(gpu, &pool->buffer, block->first_cell * sizeof *cells, block->cell_count * sizeof *cells,
                             cells);
        for (uint32_t i = 0; i < asset->info.clip_count; i++)
            block->clip_keys[i] = cells[trp_clip_header_cell(i)];
    }
    trp_free(&gpu->allocator, cells);
    return status;
}

static void want(wanted_tables *wanted, const trp_asset *asset)
{
    for (uint32_t i = wanted->count; i-- > 0;) {
        if (wanted->assets[i] == asset)
            return;
    }
    wanted->cell_counts[wanted->count] =
        trp_flatten_shared_clips(asset, &(trp_shared_table){0, wanted->lent_keys, false}, NULL);
    wanted->assets[wanted->count++] = asset;
}

static bool list_tables(const trp_asset *asset, wanted_tables *wanted)
{
    const size_t clip_count = asset->info.clip_count;
    wanted->assets = TRP_NEW(&wanted->arena, const trp_asset *, clip_count + 1);
    wanted->cell_counts = TRP_NEW(&wanted->arena, uint64_t, clip_count + 1);
    wanted->lent_keys = TRP_NEW(&wanted->arena, trp_cell, clip_count);
    if (!wanted->assets || !wanted->cell_counts || !wanted->lent_keys)
        return false;
    for (uint32_t i = 0; i < clip_count && asset->clips[i].lender; i++)
        want(wanted, asset->clips[i].lender);
    want(wanted, asset);
    return true;
}

/* The pool that has the most of the tables, and room for the rest. NULL if there is none. */
static trp_clip_pool *choose_pool(const trp_gpu *gpu, trp_clip_pool *pools, const wanted_tables *wanted)
{
    trp_clip_pool *best = NULL;
    uint64_t best_held = 0;
    for (trp_clip_pool *pool = pools; pool; pool = pool->next) {
        uint64_t held = 0, missing = 0;
        for (uint32_t i = 0; i < wanted->count; i++)
            *(find_table(pool, wanted->assets[i]) ? &held : &missing) += wanted->cell_counts[i];
        if (held > best_held && pool->buffer.size + missing * sizeof(trp_cell) <= gpu->limits.max_block_bytes) {
            best = pool;
            best_held = held;
        }
    }
    return best;
}

static trp_status hold_tables(trp_gpu *gpu, trp_clip_pool **pools, const wanted_tables *wanted, trp_crowd_clips *clips,
                              trp_error *err)
{
    clips->tables = trp_alloc(&gpu->allocator, wanted->count, sizeof(trp_pool_block *));
    if (!clips->tables)
        return TRP_FAIL_MEMORY(err);
    clips->pool = choose_pool(gpu, *pools, wanted);
    if (!clips->pool) {
        clips->pool = trp_alloc(&gpu->allocator, 1, sizeof *clips->pool);
        if (!clips->pool)
            return TRP_FAIL_MEMORY(err);
        clips->pool->next = *pools;
        *pools = clips->pool;
    }
    for (uint32_t i = 0; i < wanted->count; i++) {
        trp_pool_block *block = find_table(clips->pool, wanted->assets[i]);
        if (block)
            block->user_count++;
        else
            TRP_TRY(upload_table(gpu, clips->pool, wanted, i, &block, err));
        clips->tables[clips->table_count++] = block;
    }
    return TRP_OK;
}

trp_status trp_clips_acquire(trp_gpu *gpu, trp_clip_pool **pools, const trp_asset *asset, trp_crowd_clips *clips,
                             trp_error *err)
{
    wanted_tables wanted = {.arena = trp_arena_make(&gpu->allocator)};
    const trp_status status =
        list_tables(asset, &wanted) ? hold_tables(gpu, pools, &wanted, clips, err) : TRP_FAIL_MEMORY(err);
    trp_arena_free(&wanted.arena);
    return status;
}

trp_status trp_clips_set_masks(trp_gpu *gpu, trp_crowd_clips *clips, const float *masks, uint64_t size, trp_error *err)
{
    release_block(gpu, clips->pool, clips->masks);
    clips->masks = NULL;
    TRP_TRY(add_block(gpu, clips->pool, size / sizeof(trp_cell), NULL, &clips->masks, err));
    trp_gpu_buffer_write(gpu, &clips->pool->buffer, clips->masks->first_cell * sizeof(trp_cell), size, masks);
    return TRP_OK;
}

void trp_clips_release(trp_gpu *gpu, trp_clip_pool **pools, trp_crowd_clips *clips)
{
    trp_clip_pool *pool = clips->pool;
    release_block(gpu, pool, clips->masks);
    for (uint32_t i = 0; i < clips->table_count; i++)
        release_block(gpu, pool, clips->tables[i]);
    trp_free(&gpu->allocator, clips->tables);
    *clips = (trp_crowd_clips){0};
    if (!pool || pool->blocks)
        return;
    while (*pools != pool)
        pools = &(*pools)->next;
    *pools = pool->next;
    trp_gpu_buffer_destroy(gpu, &pool->buffer);
    trp_free(&gpu->allocator, pool);
}
