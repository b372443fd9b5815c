#include "vk/host.h"

static const VkExtent2D SIZE = {STAGE_WIDTH, STAGE_HEIGHT};
static const VkFormat COLOR = VK_FORMAT_R8G8B8A8_UNORM, DEPTH = VK_FORMAT_D32_SFLOAT;

enum {
    OFFSET = 4096 /* at which the host's memory starts, as it would in a larger block */
};

static void submit_and_wait(vk_host *self, VkCommandBuffer commands)
{
    vulkan_submit(&self->device, commands, VK_NULL_HANDLE);
    vkQueueWaitIdle(self->device.queue);
}

int open_host(void **state)
{
    static vk_host shared;
    vk_host *self = *state = &shared;
    vulkan_device *device = &self->device;
    assert_ok(vulkan_device_open(device, ERR));
    require(device->features_13.dynamicRendering, "the device lacks dynamic rendering");
    VkCommandBuffer commands = vulkan_begin_commands(device);
    self->color = vulkan_make_image(device, commands, COLOR, SIZE, VK_SAMPLE_COUNT_1_BIT);
    self->depth = vulkan_make_image(device, commands, DEPTH, SIZE, VK_SAMPLE_COUNT_1_BIT);
    self->smooth_color = vulkan_make_image(device, commands, COLOR, SIZE, VK_SAMPLE_COUNT_4_BIT);
    self->smooth_depth = vulkan_make_image(device, commands, DEPTH, SIZE, VK_SAMPLE_COUNT_4_BIT);
    submit_and_wait(self, commands);
    const VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, NULL, VK_FENCE_CREATE_SIGNALED_BIT};
    for (uint32_t i = 0; i < FRAMES; i++) {
        self->copies[i] = vulkan_make_buffer(device, sizeof(picture));
        vulkan_ok(device, vkCreateFence(device->device, &fence, NULL, &self->fences[i]));
    }
    self->card = make_card();
    assert_ok(vulkan_device_check(device, ERR));
    return 0;
}

int close_host(void **state)
{
    vk_host *self = *state;
    vulkan_resource *const images[] = {&self->color, &self->depth, &self->smooth_color, &self->smooth_depth};
    for (size_t i = 0; i < TRP_COUNT_OF(images); i++)
        vulkan_free(&self->device, images[i]);
    for (uint32_t i = 0; i < FRAMES; i++) {
        vulkan_free(&self->device, &self->copies[i]);
        vkDestroyFence(self->device.device, self->fences[i], NULL);
    }
    trp_asset_destroy(self->card);
    vulkan_device_close(&self->device);
    if (self->device.message_count > 0)
        exit(EXIT_FAILURE); /* cmocka passes a group whose closing fails */
    return 0;
}

static VkResult allocate(void *user, const trp_vk_memory_request *request, trp_vk_memory *memory)
{
    const VkMemoryRequirements *needs = &request->needs;
    assert_true(!request->buffer != !request->image);
    vk_host *self = user;
    const uint32_t number = self->allocations++;
    if (number >= self->first_refused && number < self->end_refused)
        return self->refusal;
    const VkDeviceSize offset = TRP_MAX(OFFSET, needs->alignment);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, offset + needs->size, 0};
    while (needs->memoryTypeBits != UINT32_C(1) << info.memoryTypeIndex)
        require(++info.memoryTypeIndex < VK_MAX_MEMORY_TYPES, "not one type of memory was asked for");
    *memory = (trp_vk_memory){.offset = offset};
    assert_int_equal(vkAllocateMemory(self->device.device, &info, NULL, &memory->memory), VK_SUCCESS);
    if (request->is_staging)
        assert_int_equal(vkMapMemory(self->device.device, memory->memory, offset, VK_WHOLE_SIZE, 0, &memory->mapped),
                         VK_SUCCESS);
    self->live_allocations++;
    return VK_SUCCESS;
}

static void release(void *user, const trp_vk_memory *memory)
{
    vk_host *self = user;
    vkFreeMemory(self->device.device, memory->memory, NULL);
    self->live_allocations--;
}

static VkResult finish(void *user, trp_gpu *gpu)
{
    vk_host *self = user;
    VkCommandBuffer commands = vulkan_begin_commands(&self->device);
    assert_ok(trp_vk_record_compute(gpu, commands, ERR));
    submit_and_wait(self, commands);
    return self->device.failure;
}

trp_vk_desc describe_host(vk_host *self)
{
    trp_vk_desc desc = vulkan_describe(&self->device);
    desc.frames_in_flight = FRAMES;
    desc.allocate = allocate;
    desc.release = release;
    desc.finish = finish;
    desc.user = self;
    return desc;
}

void open_crowd(vk_host *self, const trp_vk_desc *desc, const trp_crowd_desc *crowd, uint32_t count)
{
    const trp_vk_desc usual = describe_host(self);
    self->first_refused = self->end_refused = 0;
    self->target = (trp_vk_target_desc){.struct_size = sizeof self->target,
                                        .viewport = {0, STAGE_HEIGHT, STAGE_WIDTH, -STAGE_HEIGHT, 0, 1},
                                        .color_count = 1,
                                        .color_formats = {COLOR},
                                        .depth_format = DEPTH};
    assert_ok(trp_vk_create(desc ? desc : &usual, &self->gpu, ERR));
    assert_ok(trp_vk_set_target(self->gpu, &self->target, ERR));
    assert_ok(
        trp_animator_create(self->card, TRP_DESC(trp_animator_desc, .character_count = count), &self->animator, ERR));
    assert_ok(trp_crowd_create(self->gpu, self->animator, crowd, &self->crowd, ERR));
}

void close_crowd(vk_host *self)
{
    trp_crowd_destroy(self->crowd);
    assert_int_equal(trp_gpu_memory_bytes(self->gpu), 0);
    trp_animator_destroy(self->animator);
    vkDeviceWaitIdle(self->device.device);
    trp_gpu_destroy(self->gpu);
    assert_int_equal(self->live_allocations, 0);
    assert_ok(vulkan_device_check(&self->device, ERR));
}

VkCommandBuffer begin_frame(vk_host *self)
{
    const uint32_t place = self->frame % FRAMES;
    vkWaitForFences(self->device.device, 1, &self->fences[place], VK_TRUE, UINT64_MAX);
    vkResetFences(self->device.device, 1, &self->fences[place]);
    vkFreeCommandBuffers(self->device.device, self->device.pool, 1, &self->commands[place]);
    trp_vk_begin_frame(self->gpu);
    return self->commands[place] = vulkan_begin_commands(&self->device);
}

uint32_t end_frame(vk_host *self)
{
    const uint32_t place = self->frame % FRAMES;
    VkCommandBuffer commands = self->commands[place];
    const bool is_smooth = self->target.samples == VK_SAMPLE_COUNT_4_BIT;
    const VkRenderingAttachmentInfo depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = is_smooth ? self->smooth_depth.view : self->depth.view,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = self->keeps_depth ? VK_ATTACHMENT_LOAD_OP_LOAD
                                                                         : VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .clearValue.depthStencil.depth = 1};
    const VkRenderingAttachmentInfo color = {.sType = depth.sType,
                                             .imageView = is_smooth ? self->smooth_color.view : self->color.view,
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .resolveMode =
                                                 is_smooth ? VK_RESOLVE_MODE_AVERAGE_BIT : VK_RESOLVE_MODE_NONE,
                                             .resolveImageView = self->color.view,
                                             .resolveImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo pass = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = SIZE,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color,
                                  .pDepthAttachment = &depth};
    assert_ok(trp_vk_record_compute(self->gpu, commands, ERR));
    vkCmdBeginRendering(commands, &pass);
    assert_ok(trp_vk_record_draws(self->gpu, commands, ERR));
    vkCmdEndRendering(commands);
    vulkan_copy_image(commands, self->color.image, SIZE, self->copies[place].buffer, true);
    vulkan_submit(&self->device, commands, self->fences[place]);
    return self->frame++;
}

const picture *picture_of(vk_host *self, uint32_t frame)
{
    vkWaitForFences(self->device.device, 1, &self->fences[frame % FRAMES], VK_TRUE, UINT64_MAX);
    assert_ok(vulkan_device_check(&self->device, ERR));
    return self->copies[frame % FRAMES].bytes;
}

const picture *draw_frame(vk_host *self, const trp_draw_desc *desc)
{
    begin_frame(self);
    assert_ok(trp_crowd_draw(self->crowd, desc, ERR));
    return picture_of(self, end_frame(self));
}
