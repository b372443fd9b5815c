#include "headless/vulkan/device.h"

#include <stdio.h>

#include "failure/failure.h"

enum {
    MOST_DEVICES = 16,
    MOST_FAMILIES = 16
};

bool vulkan_ok(vulkan_device *self, VkResult result)
{
    self->failure = self->failure == VK_SUCCESS ? result : self->failure;
    return self->failure == VK_SUCCESS;
}

trp_status vulkan_device_check(const vulkan_device *self, trp_error *err)
{
    if (self->failure == VK_ERROR_OUT_OF_DEVICE_MEMORY || self->failure == VK_ERROR_OUT_OF_HOST_MEMORY)
        return fail_with(err, TRP_ERR_MEMORY, "Vulkan is out of memory");
    if (self->failure == VK_ERROR_DEVICE_LOST)
        return fail_with(err, TRP_ERR_GRAPHICS, "the Vulkan device was lost");
    if (self->failure != VK_SUCCESS)
        return fail_with(err, TRP_ERR_GRAPHICS, "Vulkan failed with VkResult %d", (int)self->failure);
    if (self->message_count > 0)
        return fail_with(err, TRP_ERR_GRAPHICS, "a Vulkan layer gave %u messages", self->message_count);
    return TRP_OK;
}

static VKAPI_ATTR VkBool32 VKAPI_CALL count_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                    VkDebugUtilsMessageTypeFlagsEXT types,
                                                    const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity;
    (void)types;
    ((vulkan_device *)user)->message_count++;
    fprintf(stderr, "%s\n", data->pMessage);
    return VK_FALSE;
}

static bool open_instance(vulkan_device *self, const char *const *extensions, uint32_t extension_count)
{
    const char *names[1 + VULKAN_MOST_EXTENSIONS] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME};
    for (uint32_t i = 0; i < extension_count; i++)
        names[1 + i] = extensions[i];
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3},
        .enabledExtensionCount = 1 + extension_count,
        .ppEnabledExtensionNames = names};
    if (vkCreateInstance(&info, NULL, &self->instance) != VK_SUCCESS)
        return false;
    const VkDebugUtilsMessengerCreateInfoEXT listening = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = count_message,
        .pUserData = self};
    const PFN_vkCreateDebugUtilsMessengerEXT listen =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(self->instance, "vkCreateDebugUtilsMessengerEXT");
    return vulkan_ok(self, listen(self->instance, &listening, NULL, &self->messenger));
}

static uint32_t rank_of(const VkPhysicalDeviceProperties *properties)
{
    if (properties->apiVersion < VK_API_VERSION_1_2)
        return 0;
    return properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3
           : properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU        ? 1
                                                                          : 2;
}

static bool choose_physical(vulkan_device *self)
{
    VkPhysicalDevice devices[MOST_DEVICES];
    uint32_t count = MOST_DEVICES;
    if (vkEnumeratePhysicalDevices(self->instance, &count, devices) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (rank_of(&properties) > rank_of(&self->properties)) {
            self->physical = devices[i];
            self->properties = properties;
        }
    }
    return self->physical != VK_NULL_HANDLE;
}

/* Those of Troupe's wishes that the device has. */
static void choose_features(vulkan_device *self)
{
    const bool has_1_3 = self->properties.apiVersion >= VK_API_VERSION_1_3;
    VkPhysicalDeviceVulkan13Features has_13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
    VkPhysicalDeviceVulkan12Features has_12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                               .pNext = has_1_3 ? &has_13 : NULL};
    VkPhysicalDeviceFeatures2 has = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &has_12};
    vkGetPhysicalDeviceFeatures2(self->physical, &has);
    self->features_13 =
        (VkPhysicalDeviceVulkan13Features){.sType = has_13.sType, .dynamicRendering = has_13.dynamicRendering};
    self->features_12 = (VkPhysicalDeviceVulkan12Features){.sType = has_12.sType,
                                                           .pNext = has_1_3 ? &self->features_13 : NULL,
                                                           .shaderBufferInt64Atomics = has_12.shaderBufferInt64Atomics};
    self->features = (VkPhysicalDeviceFeatures2){has.sType,
                                                 &self->features_12,
                                                 {.multiDrawIndirect = has.features.multiDrawIndirect,
                                                  .drawIndirectFirstInstance = has.features.drawIndirectFirstInstance,
                                                  .fragmentStoresAndAtomics = has.features.fragmentStoresAndAtomics,
                                                  .independentBlend = has.features.independentBlend,
                                                  .textureCompressionBC = has.features.textureCompressionBC,
                                                  .shaderInt64 = has.features.shaderInt64}};
}

/* Vulkan promises a family with both, if there is one with graphics. */
static uint32_t find_family(const vulkan_device *self)
{
    const VkQueueFlags both = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = MOST_FAMILIES, family = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(self->physical, &count, families);
    while (family + 1 < count && (families[family].queueFlags & both) != both)
        family++;
    return family;
}

trp_status vulkan_device_open(vulkan_device *self, trp_error *err)
{
    return vulkan_device_open_for_window(self, NULL, 0, err);
}

trp_status vulkan_device_open_for_window(vulkan_device *self, const char *const *extensions, uint32_t extension_count,
                                         trp_error *err)
{
    *self = (vulkan_device){0};
    if (!open_instance(self, extensions, extension_count) || !choose_physical(self))
        return fail_with(err, TRP_ERR_GRAPHICS,
                         "there is no Vulkan 1.2 device: install a graphics driver, or Mesa's for software rendering");
    choose_features(self);
    const uint32_t family = find_family(self);
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &(const float){1}};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &self->features,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = extension_count > 0,
                                     .ppEnabledExtensionNames = &(const char *){VK_KHR_SWAPCHAIN_EXTENSION_NAME}};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    if (vulkan_ok(self, vkCreateDevice(self->physical, &info, NULL, &self->device))) {
        vkGetDeviceQueue(self->device, family, 0, &self->queue);
        vulkan_ok(self, vkCreateCommandPool(self->device, &pool, NULL, &self->pool));
    }
    return vulkan_device_check(self, err);
}

void vulkan_device_close(vulkan_device *self)
{
    if (self->device) {
        vkDestroyCommandPool(self->device, self->pool, NULL);
        vkDestroyDevice(self->device, NULL);
    }
    if (self->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(self->instance, "vkDestroyDebugUtilsMessengerEXT"))(
            self->instance, self->messenger, NULL);
    vkDestroyInstance(self->instance, NULL);
    *self = (vulkan_device){.message_count = self->message_count, .failure = self->failure};
}

trp_vk_desc vulkan_describe(const vulkan_device *self)
{
    return (trp_vk_desc){.struct_size = sizeof(trp_vk_desc),
                         .get_function = vkGetInstanceProcAddr,
                         .instance = self->instance,
                         .physical_device = self->physical,
                         .device = self->device,
                         .features = &self->features};
}

VkCommandBuffer vulkan_begin_commands(vulkan_device *self)
{
    const VkCommandBufferAllocateInfo one = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = self->pool, .commandBufferCount = 1};
    const VkCommandBufferBeginInfo once = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkCommandBuffer commands = NULL;
    if (vulkan_ok(self, vkAllocateCommandBuffers(self->device, &one, &commands)))
        vulkan_ok(self, vkBeginCommandBuffer(commands, &once));
    return commands;
}

void vulkan_submit(vulkan_device *self, VkCommandBuffer commands, VkFence fence)
{
    const VkSubmitInfo one = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    if (self->failure == VK_SUCCESS && vulkan_ok(self, vkEndCommandBuffer(commands)))
        vulkan_ok(self, vkQueueSubmit(self->queue, 1, &one, fence));
}

void vulkan_barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after)
{
    const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_MEMORY_WRITE_BIT,
                                    VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, before, after, 0, 1, &memory, 0, NULL, 0, NULL);
}
