#include "headless/vulkan/screen.h"

screen_shader screen_shader_make(vulkan_device *device, vulkan_pipeline_desc desc, uint32_t image_count)
{
    screen_shader made = {.inputs = vulkan_make_set(device, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, image_count),
                          .samplers = {vulkan_make_sampler(device, VK_FILTER_NEAREST, false),
                                       vulkan_make_sampler(device, VK_FILTER_LINEAR, false)}};
    desc.layout = made.inputs.pipeline_layout;
    made.pipeline = vulkan_make_pipeline(device, &desc);
    return made;
}

void screen_shader_free(const vulkan_device *device, const screen_shader *shader)
{
    vkDestroyPipeline(device->device, shader->pipeline, NULL);
    vulkan_free_set(device, &shader->inputs);
    for (uint32_t i = 0; i < 2; i++)
        vkDestroySampler(device->device, shader->samplers[i], NULL);
}

static VkRenderingAttachmentInfo attachment(VkImageView view, VkAttachmentLoadOp load, float value)
{
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = load,
                                       .clearValue.depthStencil.depth = value};
}

void screen_begin(VkCommandBuffer commands, VkExtent2D size, const VkImageView *colors, uint32_t color_count,
                  VkImageView depth, VkAttachmentLoadOp load)
{
    VkRenderingAttachmentInfo attachments[TRP_VK_MAX_COLORS];
    for (uint32_t i = 0; i < color_count; i++)
        attachments[i] = attachment(colors[i], load, 0);
    const VkRenderingAttachmentInfo depth_attachment = attachment(depth, load, 1);
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = size,
                                  .layerCount = 1,
                                  .colorAttachmentCount = color_count,
                                  .pColorAttachments = attachments,
                                  .pDepthAttachment = depth ? &depth_attachment : NULL};
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){0, 0, (float)size.width, (float)size.height, 0, 1});
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void screen_end(VkCommandBuffer commands)
{
    vkCmdEndRendering(commands);
    vulkan_barrier(commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
}

void screen_bind(const vulkan_device *device, VkCommandBuffer commands, const screen_shader *shader,
                 const screen_inputs *inputs)
{
    vulkan_set_buffer(device, &shader->inputs, inputs->buffer);
    for (uint32_t i = 0; i < SCREEN_IMAGES && inputs->images[i]; i++)
        vulkan_set_image(device, &shader->inputs, 1 + i, inputs->images[i], shader->samplers[inputs->is_filtered[i]]);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shader->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shader->inputs.pipeline_layout, 0, 1,
                            &shader->inputs.set, 0, NULL);
}

void screen_draw(const vulkan_device *device, VkCommandBuffer commands, const screen_shader *shader,
                 const screen_inputs *inputs)
{
    screen_bind(device, commands, shader, inputs);
    vkCmdDraw(commands, 3, 1, 0, 0);
}
