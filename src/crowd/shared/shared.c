#include "crowd/shared/shared.h"

trp_crowd_shared *trp_shared_acquire(trp_gpu *gpu)
{
    if (!gpu->crowds)
        gpu->crowds = trp_alloc(&gpu->allocator, 1, sizeof *gpu->crowds);
    if (!gpu->crowds)
        return NULL;
    if (gpu->crowds->crowd_count++ == 0)
        trp_gpu_hold(gpu);
    return gpu->crowds;
}

void trp_shared_release(trp_gpu *gpu)
{
    trp_crowd_shared *shared = gpu->crowds;
    if (--shared->crowd_count != 0)
        return;
    trp_gpu_buffer_destroy(gpu, &shared->palettes);
    trp_gpu_buffer_destroy(gpu, &shared->pixels);
    trp_free(&gpu->allocator, shared);
    gpu->crowds = NULL;
    trp_gpu_let_go(gpu);
}
