/* Buffers, and the staging memory through which the CPU reaches them. */
#include <string.h>

#include "base/error.h"
#include "vk/operations.h"

enum {
    STAGING_GRAIN = 256, /* aligned enough for a storage block, a texel block and a cache line */
    STAGING_BYTES = 4 << 20
};

static const VkBufferUsageFlags USAGE = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                        VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                        VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                        VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;

static trp_status fill_object(trp_vk_context *context, trp_vk_object *object, bool is_mapped, trp_error *err)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = object->size, .usage = USAGE};
    VkBuffer buffer = VK_NULL_HANDLE;
    TRP_TRY(TRP_VK_CALL(context, err, CreateBuffer, &info, NULL, &buffer));
    object->buffer = buffer;
    VkMemoryRequirements needs;
    context->api.GetBufferMemoryRequirements(context->host.device, buffer, &needs);
    TRP_TRY(trp_vk_allocate(context, needs, is_mapped, object, err));
    return TRP_VK_CALL(context, err, BindBufferMemory, buffer, object->memory.memory, object->memory.offset);
}

static trp_status make_buffer(trp_vk_context *context, uint64_t size, bool is_mapped, uint32_t *name, trp_error *err)
{
    uint32_t made = 0;
    TRP_TRY(trp_vk_new_object(context, &made, err));
    context->objects[made].size = TRP_MAX(size, sizeof(uint32_t));
    const trp_status status = fill_object(context, &context->objects[made], is_mapped, err);
    if (status == TRP_OK)
        *name = made;
    else
        trp_vk_free_object(context, made);
    return status;
}

trp_status trp_vk_take_staging(trp_vk_context *context, uint64_t size, trp_gpu_range *range, void **bytes,
                               trp_error *err)
{
    const uint64_t taken = TRP_ROUND_UP(size, STAGING_GRAIN);
    uint32_t name = trp_vk_find_room(context, false, taken);
    if (name == 0)
        TRP_TRY(make_buffer(context, TRP_ROUND_UP(taken, STAGING_BYTES), true, &name, err));
    trp_vk_object *staging = &context->objects[name];
    *range = (trp_gpu_range){name, staging->used, size};
    *bytes = (uint8_t *)staging->memory.mapped + staging->used;
    staging->life = TRP_VK_RECYCLED;
    staging->last_frame = TRP_VK_QUEUED;
    staging->used += taken;
    return TRP_OK;
}

static trp_status queue_copy(trp_vk_context *context, trp_vk_command_kind kind, trp_gpu_range from, uint32_t to,
                             uint64_t to_offset, trp_error *err)
{
    const trp_vk_command copy = {kind, .transfer = {context->objects[from.buffer].buffer, context->objects[to].buffer,
                                                    .bytes = {from.offset, to_offset, from.size}}};
    return trp_vk_push(context, &context->compute, &copy, err);
}

/* A block at a time, so that they can be freed one by one. */
static trp_status upload(trp_vk_context *context, trp_gpu_range to, const void *bytes, trp_error *err)
{
    for (uint64_t done = 0; done < to.size; done += STAGING_BYTES) {
        trp_gpu_range staged;
        void *staging = NULL;
        TRP_TRY(trp_vk_take_staging(context, TRP_MIN(to.size - done, STAGING_BYTES), &staged, &staging, err));
        memcpy(staging, (const uint8_t *)bytes + done, (size_t)staged.size);
        TRP_TRY(queue_copy(context, TRP_VK_UPLOAD, staged, to.buffer, to.offset + done, err));
    }
    return TRP_OK;
}

trp_status trp_vk_create_buffer(trp_gpu *gpu, uint64_t size, const void *bytes, uint32_t *buffer, trp_error *err)
{
    trp_vk_context *context = trp_vk_of(gpu);
    uint32_t made = 0;
    TRP_TRY(make_buffer(context, size, false, &made, err));
    const trp_status status = bytes ? upload(context, (trp_gpu_range){made, 0, size}, bytes, err) : TRP_OK;
    if (status == TRP_OK)
        *buffer = made;
    else
        trp_vk_retire(gpu, TRP_GPU_BUFFER, made); /* part of its upload may be queued */
    return status;
}

void trp_vk_write_buffer(trp_gpu *gpu, trp_gpu_range to, const void *bytes)
{
    trp_error cause;
    if (upload(trp_vk_of(gpu), to, bytes, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

void trp_vk_fill_buffer(trp_gpu *gpu, trp_gpu_range to, uint32_t word)
{
    trp_vk_context *context = trp_vk_of(gpu);
    const trp_vk_command fill = {
        TRP_VK_FILL,
        .transfer = {.to = context->objects[to.buffer].buffer, .bytes = {0, to.offset, to.size}, .word = word}};
    trp_error cause;
    if (trp_vk_push(context, &context->compute, &fill, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

void trp_vk_copy_buffer(trp_gpu *gpu, trp_gpu_range from, uint32_t to, uint64_t to_offset)
{
    trp_error cause;
    if (queue_copy(trp_vk_of(gpu), TRP_VK_COPY, from, to, to_offset, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

void *trp_vk_stage(trp_gpu *gpu, uint32_t size)
{
    trp_error cause;
    void *bytes = NULL;
    if (trp_vk_take_staging(trp_vk_of(gpu), size, &trp_vk_of(gpu)->staged, &bytes, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
    return bytes;
}

trp_gpu_range trp_vk_end_staging(trp_gpu *gpu, uint32_t size)
{
    (void)size;
    return trp_vk_of(gpu)->staged;
}

trp_status trp_vk_read_buffer(trp_gpu *gpu, trp_gpu_range from, void *bytes, trp_error *err)
{
    trp_vk_context *context = trp_vk_of(gpu);
    if (!context->host.finish)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "this call waits for the GPU, which needs trp_vk_desc's finish");
    trp_gpu_range staged;
    void *staging = NULL;
    TRP_TRY(trp_vk_take_staging(context, from.size, &staged, &staging, err));
    TRP_TRY(queue_copy(context, TRP_VK_COPY, from, staged.buffer, staged.offset, err));
    context->set = VK_NULL_HANDLE; /* the host may begin a frame */
    TRP_TRY(trp_vk_check(context, context->host.finish(context->host.user, gpu), "the host's finish", err));
    if (context->compute.count > 0)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_vk_desc's finish did not call trp_vk_record_compute");
    memcpy(bytes, staging, (size_t)from.size);
    return TRP_OK;
}
