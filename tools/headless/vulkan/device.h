/* A Vulkan device with no display, and plain buffers and images in it. Layers are chosen in the environment, as with
 * VK_INSTANCE_LAYERS, and what they say is printed and counted. */
#ifndef HEADLESS_VULKAN_DEVICE_H
#define HEADLESS_VULKAN_DEVICE_H

#include <troupe/vk.h>

enum {
    VULKAN_MOST_EXTENSIONS = 8 /* for a window */
};

/* The features point into it, so it must not move. */
typedef struct vulkan_device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceFeatures2 features;
    VkPhysicalDeviceVulkan12Features features_12;
    VkPhysicalDeviceVulkan13Features features_13; /* dynamicRendering, where the device has it */
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    uint32_t message_count;
    VkResult failure; /* the first */
} vulkan_device;

/* Takes a graphics card if there is one, and software otherwise. Close it whether or not this succeeds. */
trp_status vulkan_device_open(vulkan_device *self, trp_error *err);
/* The same with swapchains, if it is given the instance extensions that a window needs. */
trp_status vulkan_device_open_for_window(vulkan_device *self, const char *const *extensions, uint32_t extension_count,
                                         trp_error *err);
void vulkan_device_close(vulkan_device *self);

/* Notes a result, and gives whether all have been successes. */
bool vulkan_ok(vulkan_device *self, VkResult result);

/* Fails if a call has, or a layer has complained. */
trp_status vulkan_device_check(const vulkan_device *self, trp_error *err);

/* With no memory, cache or callbacks. */
trp_vk_desc vulkan_describe(const vulkan_device *self);

/* A buffer that the CPU can reach, or an image. Zero is neither. */
typedef struct vulkan_resource {
    VkDeviceMemory memory;
    VkBuffer buffer;
    void *bytes;
    VkImage image;
    VkImageView view;
} vulkan_resource;

vulkan_resource vulkan_make_buffer(vulkan_device *self, VkDeviceSize size);

/* It is for every use, in the general layout once the commands have run. */
vulkan_resource vulkan_make_image(vulkan_device *self, VkCommandBuffer commands, VkFormat format, VkExtent2D size,
                                  VkSampleCountFlagBits samples);
void vulkan_change_layout(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect, VkImageLayout from,
                          VkImageLayout to);
/* Records a copy of a whole colour image to a buffer, for the CPU to read, or else from one. */
void vulkan_copy_image(VkCommandBuffer commands, VkImage image, VkExtent2D size, VkBuffer buffer, bool to_buffer);
void vulkan_free(const vulkan_device *self, vulkan_resource *resource);

/* One that has been begun. */
VkCommandBuffer vulkan_begin_commands(vulkan_device *self);
/* Ends and submits them. fence may be null. */
void vulkan_submit(vulkan_device *self, VkCommandBuffer commands, VkFence fence);

/* Makes the earlier stages' writes visible to the later stages. */
void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after);

#endif
