/* Recording the queued commands into the host's command buffers. */
#include "asset/texture/texture.h"
#include "base/error.h"
#include "vk/operations.h"

enum {
    DRAWING_STAGES = VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                     VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
    OUR_STAGES = VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT |
                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | DRAWING_STAGES
};

static const VkAccessFlags ANY_ACCESS = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
static const VkImageLayout READABLE = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

typedef struct recorder {
    const trp_vk_context *context;
    const trp_vk_api *api;
    VkCommandBuffer commands;
} recorder;

static void barrier(const recorder *into, VkPipelineStageFlags before, VkPipelineStageFlags after)
{
    const VkAccessFlags by_host = after & VK_PIPELINE_STAGE_HOST_BIT ? VK_ACCESS_HOST_READ_BIT : 0;
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                    ANY_ACCESS | by_host};
    into->api->CmdPipelineBarrier(into->commands, before, after, 0, 1, &memory, 0, NULL, 0, NULL);
}

/* The stages at which a command reaches buffers, and how. */
typedef struct scope {
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} scope;

/* Images have barriers of their own, and timestamps need none, so theirs is empty. */
static scope scope_of(const trp_vk_command *command)
{
    const VkAccessFlags by_shaders = VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
    if (command->kind <= TRP_VK_FILL)
        return (scope){VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
    if (command->kind != TRP_VK_DISPATCH && command->kind != TRP_VK_DRAW)
        return (scope){0};
    scope run = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, by_shaders, VK_ACCESS_SHADER_WRITE_BIT};
    if (command->kind == TRP_VK_DRAW) {
        run.stages = DRAWING_STAGES;
        run.reads |= VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT;
    }
    if (command->run.indirect != VK_NULL_HANDLE) {
        run.stages |= VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT;
        run.reads |= VK_ACCESS_INDIRECT_COMMAND_READ_BIT;
    }
    return run;
}

/* These form a chain, through which each command also sees the writes of all those before the last. */
static void barrier_between(const recorder *into, scope last, scope next)
{
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, last.writes, next.reads | next.writes};
    into->api->CmdPipelineBarrier(into->commands, last.stages, next.stages, 0, 1, &memory, 0, NULL, 0, NULL);
}

/* From an undefined layout it takes every level. */
static void change_layout(const recorder *into, const trp_vk_image_write *write, uint32_t level, VkImageLayout from,
                          VkImageLayout to)
{
    const VkImageMemoryBarrier change = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = ANY_ACCESS,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = write->image,
        .subresourceRange = {write->aspect, level, from == VK_IMAGE_LAYOUT_UNDEFINED ? VK_REMAINING_MIP_LEVELS : 1, 0,
                             1}};
    into->api->CmdPipelineBarrier(into->commands, OUR_STAGES, OUR_STAGES, 0, 0, NULL, 0, NULL, 1, &change);
}

static void write_image(const recorder *into, const trp_vk_image_write *write)
{
    const VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const trp_gpu_rectangle to = write->rectangle;
    const VkBufferImageCopy copy = {.bufferOffset = write->offset,
                                    .imageSubresource = {write->aspect, write->level, 0, 1},
                                    .imageOffset = {to.x, to.y, 0},
                                    .imageExtent = {to.width, to.height, 1}};
    change_layout(into, write, write->level, READABLE, writable);
    into->api->CmdCopyBufferToImage(into->commands, write->from, write->image, writable, 1, &copy);
    change_layout(into, write, write->level, writable, READABLE);
}

static VkOffset3D far_corner(trp_gpu_rectangle whole, uint32_t level)
{
    return (VkOffset3D){(int32_t)trp_mip_side(whole.width, level), (int32_t)trp_mip_side(whole.height, level), 1};
}

static void make_mipmap(const recorder *into, const trp_vk_image_write *write)
{
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const uint32_t level = write->level;
    const VkImageBlit halving = {{write->aspect, level - 1, 0, 1},
                                 {{0, 0, 0}, far_corner(write->rectangle, level - 1)},
                                 {write->aspect, level, 0, 1},
                                 {{0, 0, 0}, far_corner(write->rectangle, level)}};
    change_layout(into, write, level - 1, READABLE, source);
    change_layout(into, write, level, READABLE, writable);
    into->api->CmdBlitImage(into->commands, write->image, source, write->image, writable, 1, &halving,
                            VK_FILTER_LINEAR);
    change_layout(into, write, level - 1, source, READABLE);
    change_layout(into, write, level, writable, READABLE);
}

static void bind(const recorder *into, VkPipelineBindPoint point, const trp_vk_run *run)
{
    VkPipelineLayout layout = into->context->pipeline_layout;
    into->api->CmdBindPipeline(into->commands, point, run->pipeline);
    into->api->CmdBindDescriptorSets(into->commands, point, layout, 0, 1, &run->set, 0, NULL);
    into->api->CmdPushConstants(into->commands, layout, TRP_VK_STAGES, 0, sizeof run->job, &run->job);
}

static void dispatch(const recorder *into, const trp_vk_run *run)
{
    bind(into, VK_PIPELINE_BIND_POINT_COMPUTE, run);
    if (run->indirect != VK_NULL_HANDLE)
        into->api->CmdDispatchIndirect(into->commands, run->indirect, run->indirect_offset);
    else
        into->api->CmdDispatch(into->commands, run->count, 1, 1);
}

/* A scissor may not start before 0. */
static VkRect2D scissor_of(const VkViewport *view)
{
    const int32_t x = (int32_t)view->x, y = (int32_t)view->y;
    return (VkRect2D){{TRP_MAX(x, 0), TRP_MAX(y, 0)},
                      {(uint32_t)TRP_MAX((int32_t)view->width + TRP_MIN(x, 0), 0),
                       (uint32_t)TRP_MAX((int32_t)view->height + TRP_MIN(y, 0), 0)}};
}

static void draw(const recorder *into, const trp_vk_run *run)
{
    const trp_vk_api *api = into->api;
    const bool is_indirect = run->indirect != VK_NULL_HANDLE;
    const VkRect2D scissor = scissor_of(&run->viewport);
    const VkRenderPassBeginInfo empty = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = into->context->empty_pass,
                                         .framebuffer = run->empty_framebuffer,
                                         .renderArea = scissor};
    if (run->empty_framebuffer != VK_NULL_HANDLE)
        api->CmdBeginRenderPass(into->commands, &empty, VK_SUBPASS_CONTENTS_INLINE);
    bind(into, VK_PIPELINE_BIND_POINT_GRAPHICS, run);
    api->CmdSetViewport(into->commands, 0, 1, &run->viewport);
    api->CmdSetScissor(into->commands, 0, 1, &scissor);
    if (run->instances != VK_NULL_HANDLE)
        api->CmdBindVertexBuffers(into->commands, 0, 1, &run->instances, &(VkDeviceSize){0});
    if (run->indices != VK_NULL_HANDLE)
        api->CmdBindIndexBuffer(into->commands, run->indices, 0,
                                is_indirect ? VK_INDEX_TYPE_UINT32 : VK_INDEX_TYPE_UINT16);
    if (is_indirect)
        api->CmdDrawIndexedIndirect(into->commands, run->indirect, run->indirect_offset, run->count,
                                    sizeof(VkDrawIndexedIndirectCommand));
    else if (run->indices != VK_NULL_HANDLE)
        api->CmdDrawIndexed(into->commands, run->count, run->instance_count, 0, 0, 0);
    else
        api->CmdDraw(into->commands, run->count, run->instance_count, 0, 0);
    if (run->empty_framebuffer != VK_NULL_HANDLE)
        api->CmdEndRenderPass(into->commands);
}

static void record(const recorder *into, const trp_vk_command *command)
{
    const trp_vk_transfer *transfer = &command->transfer;
    switch (command->kind) {
    case TRP_VK_UPLOAD:
    case TRP_VK_COPY:
        into->api->CmdCopyBuffer(into->commands, transfer->from, transfer->to, 1, &transfer->bytes);
        break;
    case TRP_VK_FILL:
        into->api->CmdFillBuffer(into->commands, transfer->to, transfer->bytes.dstOffset, transfer->bytes.size,
                                 transfer->word);
        break;
    case TRP_VK_OPEN_IMAGE:
        change_layout(into, &command->image, 0, VK_IMAGE_LAYOUT_UNDEFINED, READABLE);
        break;
    case TRP_VK_WRITE_IMAGE:
        write_image(into, &command->image);
        break;
    case TRP_VK_MAKE_MIPMAP:
        make_mipmap(into, &command->image);
        break;
    case TRP_VK_DISPATCH:
        dispatch(into, &command->run);
        break;
    case TRP_VK_DRAW:
        draw(into, &command->run);
        break;
    case TRP_VK_RESET_TIMESTAMP:
        into->api->CmdResetQueryPool(into->commands, command->timestamp, 0, 1);
        break;
    case TRP_VK_WRITE_TIMESTAMP:
        into->api->CmdWriteTimestamp(into->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, command->timestamp, 0);
        break;
    }
}

/* A run of uploads along one buffer cannot clash, nor can dispatches or draws that may overlap. */
static bool continues(const trp_vk_command *last, const trp_vk_command *next)
{
    if (next->kind == TRP_VK_DISPATCH || next->kind == TRP_VK_DRAW)
        return next->run.overlaps && last->kind == next->kind;
    const VkBufferCopy *written = &last->transfer.bytes;
    return last->kind == TRP_VK_UPLOAD && next->kind == TRP_VK_UPLOAD && last->transfer.to == next->transfer.to &&
           written->dstOffset + written->size <= next->transfer.bytes.dstOffset;
}

static trp_status check_recording(const trp_gpu *gpu, VkCommandBuffer commands, trp_error *err)
{
    TRP_TRY(trp_vk_check_gpu(gpu, err));
    return commands ? TRP_OK : TRP_FAIL(err, TRP_ERR_ARGUMENT, "the command buffer is NULL");
}

/* With no draws left to record, each crowd and sprite batch may be drawn again. */
static void end_recording(trp_vk_context *context, trp_vk_queue *recorded)
{
    recorded->count = 0;
    context->gpu.round += context->draws.count == 0;
    trp_vk_date_objects(context);
}

trp_status trp_vk_record_compute(trp_gpu *gpu, VkCommandBuffer commands, trp_error *err)
{
    TRP_TRY(check_recording(gpu, commands, err));
    trp_vk_context *context = trp_vk_of(gpu);
    const recorder into = {context, &context->api, commands};
    const trp_vk_queue *queue = &context->compute;
    context->draws_await_compute = false;
    context->unrecorded_frames = 0;
    if (queue->count == 0)
        return TRP_OK;
    barrier(&into, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, OUR_STAGES);
    const trp_vk_command *last = NULL;
    scope unguarded = {0}; /* of the commands since the last barrier */
    for (const trp_vk_command *command = queue->commands; command != queue->commands + queue->count; command++) {
        const scope next = scope_of(command);
        if (next.stages != 0 && !(last && continues(last, command))) {
            if (last)
                barrier_between(&into, unguarded, next);
            unguarded = next;
        }
        last = next.stages != 0 ? command : last;
        record(&into, command);
    }
    barrier(&into, OUR_STAGES, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT);
    end_recording(context, &context->compute);
    return TRP_OK;
}

trp_status trp_vk_record_draws(trp_gpu *gpu, VkCommandBuffer commands, trp_error *err)
{
    TRP_TRY(check_recording(gpu, commands, err));
    trp_vk_context *context = trp_vk_of(gpu);
    if (context->draws.count > 0 && context->draws_await_compute)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "call trp_vk_record_compute, outside the render pass, before trp_vk_record_draws");
    const recorder into = {context, &context->api, commands};
    for (uint32_t i = 0; i < context->draws.count; i++)
        record(&into, &context->draws.commands[i]);
    end_recording(context, &context->draws);
    return TRP_OK;
}
