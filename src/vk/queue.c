/* Queueing dispatches, draws and timestamps, which does all that can fail. */
#include "base/error.h"
#include "vk/operations.h"

enum {
    FIRST_CAPACITY = 256,
    TIMESTAMP_BITS = 36 /* the fewest that a device may count before it wraps */
};

trp_status trp_vk_push(trp_vk_context *context, trp_vk_queue *queue, const trp_vk_command *command, trp_error *err)
{
    if (queue->count == queue->capacity) {
        const uint32_t capacity = TRP_MAX(2 * queue->capacity, FIRST_CAPACITY);
        trp_vk_command *grown =
            trp_grow(&context->gpu.allocator, queue->commands, queue->count, capacity, sizeof *grown);
        if (!grown)
            return TRP_FAIL_MEMORY(err);
        *queue = (trp_vk_queue){grown, queue->count, capacity};
    }
    queue->commands[queue->count++] = *command;
    context->draws_await_compute |= queue == &context->draws;
    return TRP_OK;
}

void trp_vk_begin(trp_gpu *gpu)
{
    trp_vk_context *context = trp_vk_of(gpu);
    context->draws_at_begin = context->draws.count;
    context->set = VK_NULL_HANDLE;
    trp_error cause;
    if (trp_vk_check_gpu(gpu, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

void trp_vk_end(trp_gpu *gpu, bool has_failed)
{
    trp_vk_context *context = trp_vk_of(gpu);
    if (has_failed)
        context->draws.count = TRP_MIN(context->draws.count, context->draws_at_begin);
}

static trp_status queue_dispatch(trp_vk_context *context, const trp_gpu_dispatch *dispatch, trp_error *err)
{
    trp_vk_command command = {TRP_VK_DISPATCH, .run = {.pipeline = context->objects[dispatch->program].program->compute,
                                                       .job = dispatch->job,
                                                       .count = dispatch->group_count,
                                                       .indirect = context->objects[dispatch->indirect.buffer].buffer,
                                                       .indirect_offset = dispatch->indirect.offset,
                                                       .overlaps = dispatch->overlaps}};
    TRP_TRY(trp_vk_describe_bindings(context, &command.run.set, err));
    return trp_vk_push(context, &context->compute, &command, err);
}

void trp_vk_dispatch(trp_gpu *gpu, const trp_gpu_dispatch *dispatch)
{
    trp_error cause;
    if (queue_dispatch(trp_vk_of(gpu), dispatch, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

static trp_status grow_empty_framebuffer(trp_vk_context *context, trp_gpu_rectangle viewport, trp_error *err)
{
    if (viewport.width <= context->empty_width && viewport.height <= context->empty_height)
        return TRP_OK;
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = context->empty_pass,
                                          .width = TRP_MAX(viewport.width, context->empty_width),
                                          .height = TRP_MAX(viewport.height, context->empty_height),
                                          .layers = 1};
    if (context->empty_framebuffer != 0)
        trp_vk_retire(&context->gpu, TRP_GPU_FRAMEBUFFER, context->empty_framebuffer);
    context->empty_framebuffer = context->empty_width = context->empty_height = 0;
    VkFramebuffer made = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_new_object(context, &context->empty_framebuffer, err));
    TRP_TRY(TRP_VK_CALL(context, err, CreateFramebuffer, &info, NULL, &made));
    context->objects[context->empty_framebuffer].framebuffer = made;
    context->empty_width = info.width;
    context->empty_height = info.height;
    return TRP_OK;
}

static trp_status queue_draw(trp_vk_context *context, const trp_gpu_draw *draw, trp_error *err)
{
    const bool has_target = !(draw->state & TRP_RENDER_NO_TARGET);
    const VkViewport *hosts = &context->target.viewport;
    const trp_gpu_rectangle to = draw->viewport.width > 0 ? draw->viewport : trp_vk_upright_viewport(hosts);
    if (to.width == 0 || to.height == 0)
        return TRP_OK;
    TRP_TRY(has_target ? trp_vk_check_target(&context->target, draw, err) : grow_empty_framebuffer(context, to, err));
    const trp_vk_object *objects = context->objects;
    const uint32_t indirect_count = (uint32_t)(draw->indirect.size / sizeof(VkDrawIndexedIndirectCommand));
    trp_vk_command command = {
        TRP_VK_DRAW, .run = {.job = draw->job,
                             .count = draw->indirect.buffer ? indirect_count : draw->vertex_count,
                             .instance_count = draw->instance_count,
                             .indirect = objects[draw->indirect.buffer].buffer,
                             .indices = objects[draw->index_buffer].buffer,
                             .instances = objects[draw->instance_buffer].buffer,
                             .indirect_offset = draw->indirect.offset,
                             .viewport = {(float)to.x, (float)to.y, (float)to.width, (float)to.height, hosts->minDepth,
                                          hosts->maxDepth},
                             .empty_framebuffer = objects[has_target ? 0 : context->empty_framebuffer].framebuffer,
                             .overlaps = draw->overlaps}};
    TRP_TRY(trp_vk_find_pipeline(context, objects[draw->program].program, draw->state, &command.run.pipeline, err));
    TRP_TRY(trp_vk_describe_bindings(context, &command.run.set, err));
    return trp_vk_push(context, has_target ? &context->draws : &context->compute, &command, err);
}

void trp_vk_draw(trp_gpu *gpu, const trp_gpu_draw *draw)
{
    trp_error cause;
    if (queue_draw(trp_vk_of(gpu), draw, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

static trp_status queue_timestamp(trp_vk_context *context, uint32_t *timestamp, bool in_target, trp_error *err)
{
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 1};
    if (context->nanoseconds_per_tick == 0)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the device has no timestamps with which to time a draw");
    if (*timestamp == 0)
        TRP_TRY(trp_vk_new_object(context, timestamp, err));
    context->objects[*timestamp].last_frame = TRP_VK_QUEUED;
    VkQueryPool pool = context->objects[*timestamp].timestamp;
    if (pool == VK_NULL_HANDLE)
        TRP_TRY(TRP_VK_CALL(context, err, CreateQueryPool, &info, NULL, &pool));
    context->objects[*timestamp].timestamp = pool;
    TRP_TRY(trp_vk_push(context, &context->compute, &(trp_vk_command){TRP_VK_RESET_TIMESTAMP, .timestamp = pool}, err));
    return trp_vk_push(context, in_target ? &context->draws : &context->compute,
                       &(trp_vk_command){TRP_VK_WRITE_TIMESTAMP, .timestamp = pool}, err);
}

void trp_vk_write_timestamp(trp_gpu *gpu, uint32_t *timestamp, bool in_target)
{
    trp_error cause;
    if (queue_timestamp(trp_vk_of(gpu), timestamp, in_target, &cause) != TRP_OK)
        trp_gpu_fail(gpu, &cause);
}

/* Reading a buffer has waited already. To wait here could be for ever, if the host has not submitted the draws. */
trp_status trp_vk_read_timestamp(trp_gpu *gpu, uint32_t timestamp, uint64_t *nanoseconds, trp_error *err)
{
    trp_vk_context *context = trp_vk_of(gpu);
    uint64_t ticks = 0;
    const VkResult result =
        context->api.GetQueryPoolResults(context->host.device, context->objects[timestamp].timestamp, 0, 1,
                                         sizeof ticks, &ticks, sizeof ticks, VK_QUERY_RESULT_64_BIT);
    if (result == VK_NOT_READY)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the timed draw has not been submitted");
    context->ticks += (ticks - context->last_ticks) % (UINT64_C(1) << TIMESTAMP_BITS);
    context->last_ticks = ticks;
    *nanoseconds = (uint64_t)((double)context->ticks * context->nanoseconds_per_tick);
    return trp_vk_check(context, result, "vkGetQueryPoolResults", err);
}
