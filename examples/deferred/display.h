/* Where the pictures go: an SDL2 window's swapchain, or with no window one image, which can be saved. */
#ifndef EXAMPLES_DEFERRED_DISPLAY_H
#define EXAMPLES_DEFERRED_DISPLAY_H

#include <SDL.h>

#include "headless/vulkan/device.h"

enum {
    MOST_PICTURES = 8
};

typedef struct display {
    vulkan_device device;
    SDL_Window *window;
    VkSurfaceKHR surface;
    VkSwapchainKHR swapchain;
    VkFence acquired;
    VkFormat format;
    VkExtent2D size;
    vulkan_resource pictures[MOST_PICTURES];
    uint32_t picture_count, current;
    VkCommandBuffer commands; /* always being recorded */
} display;

/* It must not move. */
void open_display(display *self, bool has_window);
void close_display(display *self);

/* Gives the picture to draw, whose size may have changed; or null if the window cannot show one now. */
VkImageView begin_picture(display *self);
/* Submits the commands, waits for them and shows it. */
void end_picture(display *self);

/* With no window. */
void save_picture(display *self, const char *path);

#endif
