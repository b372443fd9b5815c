#include "headless/vulkan/host.h"

#include <string.h>

#include "failure/failure.h"
#include "headless/vulkan/host_state.h"

static const VkFormat COLOR_FORMAT = VK_FORMAT_R8G8B8A8_UNORM, DEPTH_FORMAT = VK_FORMAT_D32_SFLOAT;
static const VkPipelineStageFlags ATTACHMENT_STAGES = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                                                      VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                                      VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;

vulkan_host vulkan;

static void submit(VkFence fence)
{
    if (!vulkan_works())
        return;
    vulkan_submit(&vulkan.device, vulkan.commands, fence);
    vulkan.submitted[vulkan.submitted_count++] = vulkan.commands;
    vulkan.commands = vulkan_begin_commands(&vulkan.device);
}

/* A thread that sleeps in the driver may wake half a millisecond late. glFinish spins too. A driver in
 * software needs the core. */
static VkResult wait_for_fence(void)
{
    VkDevice device = vulkan.device.device;
    if (!vulkan_works() || vulkan.device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        return vkQueueWaitIdle(vulkan.device.queue);
    VkResult result;
    do
        result = vkGetFenceStatus(device, vulkan.fence);
    while (result == VK_NOT_READY);
    return result;
}

void vulkan_wait(void)
{
    submit(vulkan.fence);
    vulkan_ok(&vulkan.device, wait_for_fence());
    vulkan_ok(&vulkan.device, vkResetFences(vulkan.device.device, 1, &vulkan.fence));
    if (vulkan.submitted_count > 0)
        vkFreeCommandBuffers(vulkan.device.device, vulkan.device.pool, vulkan.submitted_count, vulkan.submitted);
    vulkan.submitted_count = 0;
    for (uint32_t i = 0; i < VULKAN_MOST_GPUS; i++)
        trp_vk_begin_frame(vulkan.gpus[i]);
}

static void flush(void)
{
    if (vulkan.submitted_count + 1 < VULKAN_MOST_SUBMITS)
        submit(VK_NULL_HANDLE);
    else
        vulkan_wait();
}

static trp_status finish(trp_error *err)
{
    vulkan_wait();
    return vulkan_device_check(&vulkan.device, err);
}

/* A negative height puts y up, as the cameras have it. */
static VkViewport whole_viewport(void)
{
    const VkExtent2D size = vulkan.target->size;
    return (VkViewport){0, (float)size.height, (float)size.width, -(float)size.height, 0, 1};
}

/* The barriers cover the attachments alone, so that they cannot stand in for one that Troupe lacks. */
void vulkan_begin_pass(void)
{
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = vulkan.target->pass,
                                        .framebuffer = vulkan.target->framebuffer,
                                        .renderArea.extent = vulkan.target->size};
    const VkViewport viewport = whole_viewport();
    const VkPipelineStageFlags readers =
        VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    vkCmdPipelineBarrier(vulkan.commands, readers, ATTACHMENT_STAGES, 0, 0, NULL, 0, NULL, 0, NULL);
    vkCmdBeginRenderPass(vulkan.commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(vulkan.commands, 0, 1, &viewport);
    vkCmdSetScissor(vulkan.commands, 0, 1, &info.renderArea);
}

void vulkan_end_pass(void)
{
    vkCmdEndRenderPass(vulkan.commands);
    vulkan_barrier(vulkan.commands, ATTACHMENT_STAGES, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void vulkan_tell_gpus(void)
{
    const trp_vk_target_desc target = {.struct_size = sizeof target,
                                       .render_pass = vulkan.target->pass,
                                       .viewport = whole_viewport(),
                                       .color_count = vulkan.target->has_color,
                                       .color_formats = {COLOR_FORMAT},
                                       .depth_format = DEPTH_FORMAT};
    for (uint32_t i = 0; i < VULKAN_MOST_GPUS; i++) {
        trp_vk_set_target(vulkan.gpus[i], &target, NULL);
        for (uint32_t k = 0; k < VULKAN_MOST_TEXTURES; k++) {
            const trp_vk_resource_desc texture = {sizeof texture, VK_IMAGE_LAYOUT_GENERAL,
                                                  .image_view = vulkan.textures[k].image.view};
            trp_vk_name_resource(vulkan.gpus[i], k + 1, texture.image_view ? &texture : NULL, NULL);
        }
    }
}

static VkResult finish_for_troupe(void *user, trp_gpu *gpu)
{
    (void)user;
    if (vulkan_works() && trp_vk_record_compute(gpu, vulkan.commands, NULL) == TRP_OK)
        vulkan_wait();
    return vulkan.device.message_count > 0 ? VK_ERROR_VALIDATION_FAILED_EXT : vulkan.device.failure;
}

static trp_gpu **find_gpu(const trp_gpu *gpu)
{
    for (uint32_t i = 0; i < VULKAN_MOST_GPUS; i++) {
        if (vulkan.gpus[i] == gpu)
            return &vulkan.gpus[i];
    }
    return NULL;
}

static trp_status create_gpu(const trp_gl_desc *wishes, trp_gpu **gpu, trp_error *err)
{
    trp_gpu **place = find_gpu(NULL);
    if (!place)
        return fail_with(err, TRP_ERR_LIMIT, "too many scenes are open");
    VkPhysicalDeviceFeatures2 features = vulkan.device.features;
    features.features.shaderInt64 &= !(wishes->flags & TRP_GL_NO_EXTENSIONS);
    trp_vk_desc desc = vulkan_describe(&vulkan.device);
    desc.frames_in_flight = 1;
    desc.features = &features;
    desc.pipeline_cache = vulkan.cache;
    desc.allocator = wishes->allocator;
    desc.max_gpu_bytes = wishes->max_gpu_bytes;
    desc.max_block_bytes = wishes->max_block_bytes;
    desc.finish = finish_for_troupe;
    const trp_status status = trp_vk_create(&desc, place, err);
    vulkan_tell_gpus();
    *gpu = *place;
    return status;
}

static void destroy_gpu(trp_gpu *gpu)
{
    trp_gpu **place = gpu ? find_gpu(gpu) : NULL;
    if (!place)
        return;
    vulkan_wait();
    trp_gpu_destroy(gpu);
    *place = NULL;
}

static const char *renderer(void)
{
    return vulkan.device.properties.deviceName;
}

static void get_size(uint32_t *width, uint32_t *height)
{
    *width = vulkan.target->size.width;
    *height = vulkan.target->size.height;
}

static void clear(const float *rgba, const float *depth)
{
    VkClearAttachment clears[2];
    uint32_t count = 0;
    if (rgba)
        clears[count++] =
            (VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {rgba[0], rgba[1], rgba[2], rgba[3]}}};
    if (depth)
        clears[count++] = (VkClearAttachment){VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil.depth = *depth}};
    if (!vulkan_works() || count == 0)
        return;
    vulkan_begin_pass();
    vkCmdClearAttachments(vulkan.commands, count, clears, 1,
                          &(VkClearRect){.rect.extent = vulkan.target->size, .layerCount = 1});
    vulkan_end_pass();
}

static trp_status record(trp_error *err)
{
    trp_status status = vulkan_device_check(&vulkan.device, err);
    for (uint32_t i = 0; i < VULKAN_MOST_GPUS && status == TRP_OK; i++) {
        if (!vulkan.gpus[i] || (status = trp_vk_record_compute(vulkan.gpus[i], vulkan.commands, err)) != TRP_OK)
            continue;
        vulkan_begin_pass();
        status = trp_vk_record_draws(vulkan.gpus[i], vulkan.commands, err);
        vulkan_end_pass();
    }
    return status == TRP_OK ? vulkan_device_check(&vulkan.device, err) : status;
}

static void enter_shadow_map(const graphics_texture *map)
{
    vulkan.target = map ? &vulkan.textures[map->name - 1].target : &vulkan.picture;
    vulkan_tell_gpus();
    clear(NULL, map ? &(const float){1} : NULL);
}

static const graphics_api VULKAN_GRAPHICS = {BACKEND_VULKAN,
                                             renderer,
                                             create_gpu,
                                             destroy_gpu,
                                             get_size,
                                             clear,
                                             record,
                                             flush,
                                             finish,
                                             vulkan_make_texture,
                                             vulkan_free_texture,
                                             enter_shadow_map,
                                             vulkan_make_painter,
                                             vulkan_free_painter,
                                             vulkan_paint};

/* The depth is attachment 0. */
static VkRenderPass make_pass(uint32_t color_count)
{
    VkAttachmentDescription attachments[2];
    for (uint32_t i = 0; i < 2; i++)
        attachments[i] = (VkAttachmentDescription){.format = i == 0 ? DEPTH_FORMAT : COLOR_FORMAT,
                                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                                   .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = color_count,
                                          .pColorAttachments = &(VkAttachmentReference){1, VK_IMAGE_LAYOUT_GENERAL},
                                          .pDepthStencilAttachment =
                                              &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_GENERAL}};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 1 + color_count,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass};
    VkRenderPass pass = VK_NULL_HANDLE;
    vulkan_ok(&vulkan.device, vkCreateRenderPass(vulkan.device.device, &info, NULL, &pass));
    return pass;
}

void vulkan_make_framebuffer(vulkan_target *target, const VkImageView *views)
{
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = target->pass,
                                          .attachmentCount = 1U + target->has_color,
                                          .pAttachments = views,
                                          .width = target->size.width,
                                          .height = target->size.height,
                                          .layers = 1};
    if (vulkan_works())
        vulkan_ok(&vulkan.device, vkCreateFramebuffer(vulkan.device.device, &info, NULL, &target->framebuffer));
}

static trp_status make_picture(VkExtent2D size, trp_error *err)
{
    vulkan_device *device = &vulkan.device;
    const uint32_t side = device->properties.limits.maxImageDimension2D;
    if (size.width == 0 || size.height == 0 || size.width > side || size.height > side)
        return fail_with(err, TRP_ERR_LIMIT, "a picture of %u x %u is outside the driver's limits of 1 to %u a side",
                         size.width, size.height, side);
    const VkPipelineCacheCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    vulkan_ok(device, vkCreatePipelineCache(device->device, &empty, NULL, &vulkan.cache));
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    vulkan_ok(device, vkCreateFence(device->device, &fence, NULL, &vulkan.fence));
    vulkan.commands = vulkan_begin_commands(device);
    vulkan.color = vulkan_make_image(device, vulkan.commands, COLOR_FORMAT, size, VK_SAMPLE_COUNT_1_BIT);
    vulkan.depth = vulkan_make_image(device, vulkan.commands, DEPTH_FORMAT, size, VK_SAMPLE_COUNT_1_BIT);
    vulkan.shadow_pass = make_pass(0);
    vulkan.picture = (vulkan_target){.pass = make_pass(1), .size = size, .has_color = true};
    vulkan_make_framebuffer(&vulkan.picture, (const VkImageView[]){vulkan.depth.view, vulkan.color.view});
    vulkan.target = &vulkan.picture;
    return vulkan_device_check(device, err);
}

trp_status vulkan_host_open(uint32_t width, uint32_t height, trp_error *err)
{
    vulkan = (vulkan_host){0};
    trp_status status = vulkan_device_open(&vulkan.device, err);
    if (status == TRP_OK)
        status = make_picture((VkExtent2D){width, height}, err);
    if (status == TRP_OK)
        graphics = &VULKAN_GRAPHICS;
    else
        vulkan_host_close();
    return status;
}

void vulkan_host_close(void)
{
    VkDevice device = vulkan.device.device;
    if (device) {
        vkDeviceWaitIdle(device);
        vkDestroyFramebuffer(device, vulkan.picture.framebuffer, NULL);
        vkDestroyRenderPass(device, vulkan.picture.pass, NULL);
        vkDestroyRenderPass(device, vulkan.shadow_pass, NULL);
        vkDestroyFence(device, vulkan.fence, NULL);
        vkDestroyPipelineCache(device, vulkan.cache, NULL);
        vulkan_free(&vulkan.device, &vulkan.color);
        vulkan_free(&vulkan.device, &vulkan.depth);
    }
    vulkan_device_close(&vulkan.device);
    graphics = &opengl_graphics;
}

void vulkan_read_image(VkImage image, VkExtent2D size, size_t pixel_bytes, void *pixels)
{
    const size_t byte_count = pixel_bytes * size.width * size.height;
    vulkan_resource copy = vulkan_make_buffer(&vulkan.device, byte_count);
    if (vulkan_works()) {
        vulkan_copy_image(vulkan.commands, image, size, copy.buffer, true);
        vulkan_wait();
        memcpy(pixels, copy.bytes, byte_count);
    }
    vulkan_free(&vulkan.device, &copy);
}

void vulkan_host_read(uint8_t *pixels)
{
    vulkan_read_image(vulkan.color.image, vulkan.picture.size, 4, pixels);
}
