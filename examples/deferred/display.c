#include "deferred/display.h"

#include <SDL_vulkan.h>

#include "common/example.h"
#include "output/image_output.h"

static void check_vulkan(display *self, VkResult result)
{
    trp_error err;
    vulkan_ok(&self->device, result);
    check(vulkan_device_check(&self->device, &err), &err);
}

static void finish_commands(display *self)
{
    vulkan_submit(&self->device, self->commands, VK_NULL_HANDLE);
    check_vulkan(self, vkQueueWaitIdle(self->device.queue));
    vkFreeCommandBuffers(self->device.device, self->device.pool, 1, &self->commands);
    self->commands = vulkan_begin_commands(&self->device);
}

void open_display(display *self, bool has_window)
{
    const char *extensions[VULKAN_MOST_EXTENSIONS] = {NULL};
    unsigned extension_count = has_window ? VULKAN_MOST_EXTENSIONS : 0;
    *self = (display){.format = has_window ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM, .size = {640, 360}};
    if (has_window) {
        self->window = SDL_CreateWindow("A deferred host: click to select", SDL_WINDOWPOS_UNDEFINED,
                                        SDL_WINDOWPOS_UNDEFINED, 1280, 720, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
        if (!self->window || !SDL_Vulkan_GetInstanceExtensions(self->window, &extension_count, extensions))
            give_up("cannot open a window", SDL_GetError());
    }
    trp_error err;
    check(vulkan_device_open_for_window(&self->device, extensions, extension_count, &err), &err);
    if (!self->device.features_13.dynamicRendering)
        give_up(self->device.properties.deviceName, "this example needs Vulkan 1.3");
    self->commands = vulkan_begin_commands(&self->device);
    if (has_window && !SDL_Vulkan_CreateSurface(self->window, self->device.instance, &self->surface))
        give_up("cannot draw in the window", SDL_GetError());
    if (!has_window)
        self->pictures[0] =
            vulkan_make_image(&self->device, self->commands, self->format, self->size, VK_SAMPLE_COUNT_1_BIT);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    check_vulkan(self, vkCreateFence(self->device.device, &fence, NULL, &self->acquired));
}

static void drop_swapchain(display *self)
{
    check_vulkan(self, vkDeviceWaitIdle(self->device.device));
    for (; self->picture_count > 0; self->picture_count--)
        vkDestroyImageView(self->device.device, self->pictures[self->picture_count - 1].view, NULL);
    vkDestroySwapchainKHR(self->device.device, self->swapchain, NULL);
    self->swapchain = VK_NULL_HANDLE;
}

void close_display(display *self)
{
    if (self->window) {
        drop_swapchain(self);
        vkDestroySurfaceKHR(self->device.instance, self->surface, NULL);
    } else {
        vulkan_free(&self->device, &self->pictures[0]);
    }
    vkDestroyFence(self->device.device, self->acquired, NULL);
    vulkan_device_close(&self->device);
    SDL_Quit();
}

static void make_swapchain(display *self, const VkSurfaceCapabilitiesKHR *allowed)
{
    VkDevice device = self->device.device;
    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = self->surface,
                                           .minImageCount = allowed->minImageCount,
                                           .imageFormat = self->format,
                                           .imageExtent = self->size,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                           .preTransform = allowed->currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR};
    VkImage images[MOST_PICTURES];
    check_vulkan(self, vkCreateSwapchainKHR(device, &info, NULL, &self->swapchain));
    check_vulkan(self, vkGetSwapchainImagesKHR(device, self->swapchain, &self->picture_count, NULL));
    self->picture_count = SDL_min(self->picture_count, MOST_PICTURES);
    check_vulkan(self, vkGetSwapchainImagesKHR(device, self->swapchain, &self->picture_count, images));
    for (uint32_t i = 0; i < self->picture_count; i++) {
        const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            .image = self->pictures[i].image = images[i],
                                            .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                            .format = self->format,
                                            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
        check_vulkan(self, vkCreateImageView(device, &view, NULL, &self->pictures[i].view));
    }
}

/* Makes the swapchain again if the window's size has changed. False while the window has no area. */
static bool fit_swapchain(display *self)
{
    VkSurfaceCapabilitiesKHR allowed;
    int width, height;
    check_vulkan(self, vkGetPhysicalDeviceSurfaceCapabilitiesKHR(self->device.physical, self->surface, &allowed));
    SDL_Vulkan_GetDrawableSize(self->window, &width, &height);
    const VkExtent2D size = allowed.currentExtent.width != UINT32_MAX ? allowed.currentExtent
                                                                      : (VkExtent2D){(uint32_t)width, (uint32_t)height};
    if (size.width == 0 || size.height == 0)
        return false;
    if (!self->swapchain || size.width != self->size.width || size.height != self->size.height) {
        drop_swapchain(self);
        self->size = size;
        make_swapchain(self, &allowed);
    }
    return true;
}

/* False if the swapchain no longer suits the window. */
static bool still_fits(display *self, VkResult result)
{
    if (result == VK_ERROR_OUT_OF_DATE_KHR)
        drop_swapchain(self);
    else if (result != VK_SUBOPTIMAL_KHR)
        check_vulkan(self, result);
    return result != VK_ERROR_OUT_OF_DATE_KHR;
}

VkImageView begin_picture(display *self)
{
    VkDevice device = self->device.device;
    if (!self->window)
        return self->pictures[0].view;
    if (!fit_swapchain(self) ||
        !still_fits(self, vkAcquireNextImageKHR(device, self->swapchain, UINT64_MAX, VK_NULL_HANDLE, self->acquired,
                                                &self->current)))
        return VK_NULL_HANDLE;
    check_vulkan(self, vkWaitForFences(device, 1, &self->acquired, VK_TRUE, UINT64_MAX));
    check_vulkan(self, vkResetFences(device, 1, &self->acquired));
    vulkan_change_layout(self->commands, self->pictures[self->current].image, VK_IMAGE_ASPECT_COLOR_BIT,
                         VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    return self->pictures[self->current].view;
}

void end_picture(display *self)
{
    const VkPresentInfoKHR present = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                      .swapchainCount = 1,
                                      .pSwapchains = &self->swapchain,
                                      .pImageIndices = &self->current};
    if (self->window)
        vulkan_change_layout(self->commands, self->pictures[self->current].image, VK_IMAGE_ASPECT_COLOR_BIT,
                             VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    finish_commands(self);
    if (self->window)
        still_fits(self, vkQueuePresentKHR(self->device.queue, &present));
}

void save_picture(display *self, const char *path)
{
    vulkan_resource copy = vulkan_make_buffer(&self->device, (VkDeviceSize)4 * self->size.width * self->size.height);
    check_vulkan(self, VK_SUCCESS);
    vulkan_copy_image(self->commands, self->pictures[0].image, self->size, copy.buffer, true);
    finish_commands(self);
    trp_error err;
    check(write_png(path, copy.bytes, self->size.width, self->size.height, &err), &err);
    vulkan_free(&self->device, &copy);
}
