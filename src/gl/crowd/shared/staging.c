#include "gl/crowd/shared/staging.h"

#include "base/error.h"

enum {
    REGION_BYTES = 2 << 20
};

static const GLuint64 WAIT_NANOSECONDS = 1000000000;

static uint32_t alignment(const trp_gl *gl)
{
    return TRP_MAX(gl->block_alignment, TRP_CACHE_LINE);
}

trp_status trp_staging_make(trp_gl *gl, trp_staging *staging, trp_error *err)
{
    if (staging->bytes)
        return TRP_OK;
    staging->capacity = (uint32_t)TRP_MIN(REGION_BYTES, gl->max_block_bytes);
    staging->capacity -= staging->capacity % alignment(gl);
    staging->is_mapped = gl->BufferStorage != NULL;
    if (staging->is_mapped)
        return trp_gl_buffer_create_mapped(gl, TRP_STAGING_REGIONS * staging->capacity, &staging->buffer,
                                           &staging->bytes, err);
    TRP_TRY(trp_gl_buffer_reserve(gl, &staging->buffer, staging->capacity, 0, err));
    staging->bytes = trp_alloc(&gl->allocator, staging->capacity, 1);
    return staging->bytes ? TRP_OK : TRP_FAIL_MEMORY(err);
}

void trp_staging_destroy(trp_gl *gl, trp_staging *staging)
{
    for (uint32_t i = 0; i < TRP_STAGING_REGIONS; i++)
        gl->DeleteSync(staging->last_reads[i]);
    trp_gl_buffer_destroy(gl, &staging->buffer);
    if (!staging->is_mapped)
        trp_free(&gl->allocator, staging->bytes);
}

static void take_next_region(const trp_gl *gl, trp_staging *staging)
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

static size_t next_offset(const trp_staging *staging)
{
    return (size_t)staging->region * staging->capacity + staging->used;
}

void *trp_staging_begin(const trp_gl *gl, trp_staging *staging, uint32_t size)
{
    if (size > staging->capacity - staging->used)
        take_next_region(gl, staging);
    return staging->bytes + next_offset(staging);
}

void trp_staging_end(const trp_gl *gl, trp_staging *staging, uint32_t size, GLuint binding)
{
    gl->BindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, staging->buffer.name, (GLintptr)next_offset(staging), size);
    if (staging->is_mapped)
        staging->used += (size + alignment(gl) - 1) / alignment(gl) * alignment(gl);
    else
        trp_gl_buffer_write(gl, &staging->buffer, 0, size, staging->bytes);
}
