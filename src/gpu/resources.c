/* Buffers, textures and programs, counted against the host's budget. */
#include "asset/texture/texture.h"
#include "base/error.h"
#include "gpu/device.h"

trp_status trp_gpu_fail_memory(uint64_t size, const char *limit, trp_error *err)
{
    return TRP_FAIL(err, TRP_ERR_MEMORY, "out of GPU memory: %llu more bytes are past %s", (unsigned long long)size,
                    limit);
}

/* The failure stays set, for the caller that must make good the commands that were dropped. */
static trp_status check_no_failure(const trp_gpu *gpu, trp_error *err)
{
    if (gpu->failure.status != TRP_OK && err)
        *err = gpu->failure;
    return gpu->failure.status;
}

static trp_status check_room(const trp_gpu *gpu, uint64_t size, trp_error *err)
{
    if (size > gpu->limits.max_gpu_bytes - gpu->gpu_bytes || size > PTRDIFF_MAX)
        return trp_gpu_fail_memory(size, "max_gpu_bytes", err);
    return check_no_failure(gpu, err);
}

trp_status trp_gpu_buffer_create(trp_gpu *gpu, uint64_t size, const void *bytes, trp_gpu_buffer *buffer, trp_error *err)
{
    TRP_TRY(check_room(gpu, size, err));
    TRP_TRY(gpu->backend->create_buffer(gpu, size, bytes, &buffer->name, err));
    buffer->size = size;
    gpu->gpu_bytes += size;
    return TRP_OK;
}

trp_status trp_gpu_buffer_reserve(trp_gpu *gpu, trp_gpu_buffer *buffer, uint64_t size, uint64_t kept_size,
                                  trp_error *err)
{
    if (size <= buffer->size)
        return TRP_OK;
    trp_gpu_buffer grown = {0};
    TRP_TRY(trp_gpu_buffer_create(gpu, size, NULL, &grown, err));
    trp_gpu_buffer_copy(gpu, buffer, 0, &grown, kept_size);
    const trp_status status = check_no_failure(gpu, err);
    trp_gpu_buffer_destroy(gpu, status == TRP_OK ? buffer : &grown);
    if (status == TRP_OK)
        *buffer = grown;
    return status;
}

void trp_gpu_buffer_write(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size, const void *bytes)
{
    if (size > 0 && gpu->failure.status == TRP_OK)
        gpu->backend->write_buffer(gpu, (trp_gpu_range){buffer->name, offset, size}, bytes);
}

void trp_gpu_buffer_fill(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size, uint32_t word)
{
    if (size > 0 && gpu->failure.status == TRP_OK)
        gpu->backend->fill_buffer(gpu, (trp_gpu_range){buffer->name, offset, size}, word);
}

void trp_gpu_buffer_copy(trp_gpu *gpu, const trp_gpu_buffer *from, uint64_t offset, const trp_gpu_buffer *to,
                         uint64_t size)
{
    if (size > 0 && gpu->failure.status == TRP_OK)
        gpu->backend->copy_buffer(gpu, (trp_gpu_range){from->name, offset, size}, to->name, 0);
}

trp_status trp_gpu_buffer_read(trp_gpu *gpu, const trp_gpu_buffer *buffer, uint64_t offset, uint64_t size, void *bytes,
                               trp_error *err)
{
    TRP_TRY(check_no_failure(gpu, err));
    return size > 0 ? gpu->backend->read_buffer(gpu, (trp_gpu_range){buffer->name, offset, size}, bytes, err) : TRP_OK;
}

void trp_gpu_buffer_destroy(trp_gpu *gpu, trp_gpu_buffer *buffer)
{
    if (buffer->name == 0)
        return;
    for (uint32_t slot = 0; slot < TRP_GPU_STORAGE_SLOTS; slot++) {
        if (gpu->bindings.storage[slot].buffer == buffer->name)
            gpu->bindings.storage[slot] = (trp_gpu_range){0};
    }
    gpu->backend->destroy(gpu, TRP_GPU_BUFFER, buffer->name);
    gpu->gpu_bytes -= buffer->size;
    *buffer = (trp_gpu_buffer){0};
}

trp_status trp_gpu_texture_create(trp_gpu *gpu, const trp_gpu_image *image, trp_gpu_texture *texture, trp_error *err)
{
    const uint32_t side = TRP_MAX(image->width, image->height);
    if (side > gpu->limits.max_texture_side)
        return TRP_FAIL(err, TRP_ERR_LIMIT, "a texture is %u x %u, and the driver's limit is %u a side", image->width,
                        image->height, gpu->limits.max_texture_side);
    trp_gpu_image whole = *image;
    uint64_t size = 0;
    uint32_t levels = 0;
    for (; side >> levels && (image->level_count == 0 || levels < image->level_count); levels++)
        size += (uint64_t)4 * trp_mip_side(image->width, levels) * trp_mip_side(image->height, levels);
    whole.level_count = levels;
    if (image->compressed)
        size = trp_mip_offset(image->compressed, levels);
    TRP_TRY(check_room(gpu, size, err));
    TRP_TRY(gpu->backend->create_texture(gpu, &whole, &texture->name, err));
    texture->size = size;
    gpu->gpu_bytes += size;
    return TRP_OK;
}

void trp_gpu_texture_destroy(trp_gpu *gpu, trp_gpu_texture *texture)
{
    if (texture->name == 0)
        return;
    for (uint32_t unit = 0; unit < TRP_GPU_TEXTURE_UNITS; unit++) {
        if (gpu->bindings.maps[unit].texture == texture->name)
            gpu->bindings.maps[unit] = (trp_gpu_map){0};
    }
    gpu->backend->destroy(gpu, TRP_GPU_TEXTURE, texture->name);
    gpu->gpu_bytes -= texture->size;
    *texture = (trp_gpu_texture){0};
}

trp_status trp_gpu_program_build(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err)
{
    return *program != 0 ? TRP_OK : gpu->backend->create_program(gpu, desc, program, err);
}

void trp_gpu_program_destroy(trp_gpu *gpu, uint32_t *program)
{
    if (*program != 0)
        gpu->backend->destroy(gpu, TRP_GPU_PROGRAM, *program);
    *program = 0;
}
