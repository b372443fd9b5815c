/* Memory that the CPU fills and a shader then reads once. */
#include "base/error.h"
#include "gl/operations.h"

static const GLuint64 WAIT_NANOSECONDS = 1000000000;

trp_status trp_gl_prepare_staging(trp_gpu *gpu, trp_error *err)
{
    trp_gl_context *context = trp_gl_of(gpu);
    trp_gl_staging *staging = &context->staging;
    if (staging->bytes)
        return TRP_OK;
    const uint64_t size = (uint64_t)gpu->limits.staging_bytes * (context->BufferStorage ? TRP_STAGING_REGIONS : 1);
    if (staging->buffer == 0) {
        if (size > gpu->limits.max_gpu_bytes - gpu->gpu_bytes)
            return trp_gpu_fail_memory(size, "max_gpu_bytes", err);
        TRP_TRY(context->BufferStorage
                    ? trp_gl_create_mapped_buffer(context, size, &staging->buffer, &staging->bytes, err)
                    : trp_gl_create_buffer(gpu, size, NULL, &staging->buffer, err));
        staging->size = size;
        gpu->gpu_bytes += size;
    }
    if (!context->BufferStorage)
        staging->bytes = trp_alloc(&gpu->allocator, (size_t)size, 1);
    return staging->bytes ? TRP_OK : TRP_FAIL_MEMORY(err);
}

void trp_gl_free_staging(trp_gl_context *context)
{
    trp_gl_staging *staging = &context->staging;
    for (uint32_t i = 0; i < TRP_STAGING_REGIONS; i++)
        context->api.DeleteSync(staging->last_reads[i]);
    context->api.DeleteBuffers(1, &staging->buffer);
    context->gpu.gpu_bytes -= staging->size;
    if (!context->BufferStorage)
        trp_free(&context->gpu.allocator, staging->bytes);
    *staging = (trp_gl_staging){0};
}

/* Waits only if the GPU is a whole ring behind. */
static void take_next_region(const trp_gl_api *gl, trp_gl_staging *staging)
{
    staging->last_reads[staging->region] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    staging->region = (staging->region + 1) % TRP_STAGING_REGIONS;
    staging->used = 0;
    GLsync *last_read = &staging->last_reads[staging->region];
    while (*last_read &&
           gl->ClientWaitSync(*last_read, GL_SYNC_FLUSH_COMMANDS_BIT, WAIT_NANOSECONDS) == GL_TIMEOUT_EXPIRED)
        continue;
    gl->DeleteSync(*last_read);
    *last_read = NULL;
}

static size_t next_offset(const trp_gl_context *context)
{
    return (size_t)context->staging.region * context->gpu.limits.staging_bytes + context->staging.used;
}

void *trp_gl_stage(trp_gpu *gpu, uint32_t size)
{
    trp_gl_context *context = trp_gl_of(gpu);
    if (size > gpu->limits.staging_bytes - context->staging.used)
        take_next_region(&context->api, &context->staging);
    return context->staging.bytes + next_offset(context);
}

trp_gpu_range trp_gl_end_staging(trp_gpu *gpu, uint32_t size)
{
    trp_gl_context *context = trp_gl_of(gpu);
    const trp_gpu_range staged = {context->staging.buffer, next_offset(context), size};
    const uint32_t alignment = TRP_MAX(gpu->limits.block_alignment, TRP_CACHE_LINE);
    if (context->BufferStorage)
        context->staging.used += TRP_ROUND_UP(size, alignment);
    else
        trp_gl_write_buffer(gpu, staged, context->staging.bytes);
    return staged;
}
