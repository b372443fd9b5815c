/* device.h's buffers and images. */
#include "headless/vulkan/device.h"

static VkDeviceMemory allocate(vulkan_device *self, VkMemoryRequirements needs, VkMemoryPropertyFlags wanted)
{
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(self->physical, &types);
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size, 0};
    /* Vulkan promises both kinds that are asked for here. */
    while (!(needs.memoryTypeBits >> info.memoryTypeIndex & 1) ||
           (types.memoryTypes[info.memoryTypeIndex].propertyFlags & wanted) != wanted)
        info.memoryTypeIndex++;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    return vulkan_ok(self, vkAllocateMemory(self->device, &info, NULL, &memory)) ? memory : VK_NULL_HANDLE;
}

vulkan_resource vulkan_make_buffer(vulkan_device *self, VkDeviceSize size)
{
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    vulkan_resource made = {0};
    if (!vulkan_ok(self, vkCreateBuffer(self->device, &info, NULL, &made.buffer)))
        return made;
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(self->device, made.buffer, &needs);
    made.memory = allocate(self, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    if (made.memory && vulkan_ok(self, vkBindBufferMemory(self->device, made.buffer, made.memory, 0)))
        vulkan_ok(self, vkMapMemory(self->device, made.memory, 0, VK_WHOLE_SIZE, 0, &made.bytes));
    return made;
}

void vulkan_change_layout(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                          VkImageLayout to)
{
    const VkImageMemoryBarrier change = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                         .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                         .oldLayout = from,
                                         .newLayout = to,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = image,
                                         .subresourceRange = {aspect, 0, 1, 0, 1}};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    vkCmdPipelineBarrier(commands, all, all, 0, 0, NULL, 0, NULL, 1, &change);
}

void vulkan_copy_image(VkCommandBuffer commands, VkImage image, VkExtent2D size, VkBuffer buffer, bool to_buffer)
{
    const VkImageLayout layout =
        to_buffer ? VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkBufferImageCopy all = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {size.width, size.height, 1}};
    vulkan_change_layout(commands, image, VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_LAYOUT_GENERAL, layout);
    if (to_buffer)
        vkCmdCopyImageToBuffer(commands, image, layout, buffer, 1, &all);
    else
        vkCmdCopyBufferToImage(commands, buffer, image, layout, 1, &all);
    vulkan_change_layout(commands, image, VK_IMAGE_ASPECT_COLOR_BIT, layout, VK_IMAGE_LAYOUT_GENERAL);
    const VkMemoryBarrier for_cpu = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &for_cpu, 0, NULL,
                         0, NULL);
}

vulkan_resource vulkan_make_image(vulkan_device *self, VkCommandBuffer commands, VkFormat format, VkExtent2D size,
                                  VkSampleCountFlagBits samples)
{
    const bool is_depth = format == VK_FORMAT_D32_SFLOAT;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = format,
        .extent = {size.width, size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = samples,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (is_depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
    vulkan_resource made = {0};
    if (!vulkan_ok(self, vkCreateImage(self->device, &info, NULL, &made.image)))
        return made;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(self->device, made.image, &needs);
    made.memory = allocate(self, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    const VkImageSubresourceRange all = {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = made.image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = all};
    if (made.memory && vulkan_ok(self, vkBindImageMemory(self->device, made.image, made.memory, 0)) &&
        vulkan_ok(self, vkCreateImageView(self->device, &view, NULL, &made.view)))
        vulkan_change_layout(commands, made.image, all.aspectMask, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    return made;
}

void vulkan_free(const vulkan_device *self, vulkan_resource *resource)
{
    vkDestroyBuffer(self->device, resource->buffer, NULL);
    vkDestroyImageView(self->device, resource->view, NULL);
    vkDestroyImage(self->device, resource->image, NULL);
    vkFreeMemory(self->device, resource->memory, NULL);
    *resource = (vulkan_resource){0};
}
