/* A trp_gpu's life, and the calls made on it. */
#include "gpu/device.h"

#include "base/error.h"

enum {
    MIN_BLOCK_BYTES = 1 << 16,
    MAX_BLOCK_BYTES = 1 << 30, /* keeps every offset within a shader's 32 bits */
    STAGING_BYTES = 2 << 20,
    FEWEST_GROUP_THREADS = 256
};

trp_status trp_gpu_init(trp_gpu *gpu, const trp_gpu_backend *backend, const trp_allocator *allocator,
                        uint64_t max_gpu_bytes, uint64_t max_block_bytes, trp_error *err)
{
    trp_gpu_limits *limits = &gpu->limits;
    if (max_block_bytes && max_block_bytes < MIN_BLOCK_BYTES)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "max_block_bytes must be 0 or at least %d", MIN_BLOCK_BYTES);
    if (limits->block_alignment == 0 || TRP_GPU_BLOCK_GRAIN % limits->block_alignment != 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the driver aligns storage blocks to %u bytes, and %d is the most",
                        limits->block_alignment, TRP_GPU_BLOCK_GRAIN);
    if (limits->max_group_threads < FEWEST_GROUP_THREADS)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "workgroups need %d threads, and the driver's have %u",
                        FEWEST_GROUP_THREADS, limits->max_group_threads);
    gpu->backend = backend;
    gpu->allocator = trp_allocator_or_heap(allocator);
    gpu->round = 1;
    limits->max_gpu_bytes = max_gpu_bytes ? max_gpu_bytes : UINT64_MAX;
    limits->max_block_bytes =
        TRP_MIN(TRP_MIN(limits->max_block_bytes, MAX_BLOCK_BYTES), max_block_bytes ? max_block_bytes : UINT64_MAX);
    limits->staging_bytes =
        (uint32_t)TRP_MIN(STAGING_BYTES, limits->max_block_bytes) / TRP_GPU_BLOCK_GRAIN * TRP_GPU_BLOCK_GRAIN;
    return TRP_OK;
}

void trp_gpu_destroy(trp_gpu *gpu)
{
    if (!gpu)
        return;
    if (gpu->backend->shut_down)
        gpu->backend->shut_down(gpu);
    const trp_allocator allocator = gpu->allocator;
    trp_free(&allocator, gpu);
}

uint64_t trp_gpu_memory_bytes(const trp_gpu *gpu)
{
    return gpu ? gpu->gpu_bytes : 0;
}

void trp_gpu_hold(trp_gpu *gpu)
{
    gpu->user_count++;
}

void trp_gpu_let_go(trp_gpu *gpu)
{
    if (--gpu->user_count == 0 && gpu->backend->fall_idle)
        gpu->backend->fall_idle(gpu);
}

void trp_gpu_begin(trp_gpu *gpu)
{
    gpu->bindings = (trp_gpu_bindings){0};
    gpu->backend->begin(gpu);
}

trp_status trp_gpu_end(trp_gpu *gpu, trp_status status, trp_error *err)
{
    const trp_status failure = trp_gpu_take_failure(gpu, status == TRP_OK ? err : NULL);
    status = status == TRP_OK ? failure : status;
    gpu->backend->end(gpu, status != TRP_OK);
    return status;
}

void trp_gpu_fail(trp_gpu *gpu, const trp_error *cause)
{
    if (gpu->failure.status == TRP_OK)
        gpu->failure = *cause;
}

trp_status trp_gpu_take_failure(trp_gpu *gpu, trp_error *err)
{
    const trp_status status = gpu->failure.status;
    if (status != TRP_OK && err)
        *err = gpu->failure;
    gpu->failure.status = TRP_OK;
    return status;
}

trp_status trp_gpu_check_round(const trp_gpu *gpu, uint64_t round, const char *what, trp_error *err)
{
    if (gpu->limits.defers_draws && round == gpu->round)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the %s's last draw has not been recorded into a render pass yet", what);
    return TRP_OK;
}

void trp_gpu_run(trp_gpu *gpu, const trp_gpu_dispatch *dispatch)
{
    if (gpu->failure.status == TRP_OK)
        gpu->backend->dispatch(gpu, dispatch);
}

void trp_gpu_render(trp_gpu *gpu, const trp_gpu_draw *draw)
{
    if (gpu->failure.status == TRP_OK)
        gpu->backend->draw(gpu, draw);
}
