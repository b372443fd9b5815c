/* A Vulkan host unlike the tool's: it uses dynamic rendering, has frames in flight, and supplies the memory. */
#ifndef TESTS_VK_HOST_H
#define TESTS_VK_HOST_H

#include "gl/support/card.h"
#include "headless/vulkan/device.h"

enum {
    FRAMES = 3
};

typedef struct vk_host {
    vulkan_device device;
    vulkan_resource color, depth, smooth_color, smooth_depth; /* the last two have four samples */
    vulkan_resource copies[FRAMES];                           /* of each frame's picture */
    VkFence fences[FRAMES];
    VkCommandBuffer commands[FRAMES];
    uint32_t frame;
    trp_vk_target_desc target;
    bool keeps_depth; /* frames do not clear it */

    /* Allocations are numbered from 0, and those from first_refused up to end_refused give `refusal`. */
    uint32_t allocations, live_allocations, first_refused, end_refused;
    VkResult refusal;

    trp_asset *card;
    trp_gpu *gpu;
    trp_animator *animator;
    trp_crowd *crowd;
} vk_host;

/* For cmocka_run_group_tests. Closing fails if a layer has said anything. */
int open_host(void **state);
int close_host(void **state);

trp_vk_desc describe_host(vk_host *self);

/* Makes the gpu, with an upright target, and a crowd of cards at the origin. Either desc may be NULL. */
void open_crowd(vk_host *self, const trp_vk_desc *desc, const trp_crowd_desc *crowd, uint32_t count);
void close_crowd(vk_host *self);

/* Waits for the frame that last had this one's place, and gives its command buffer. */
VkCommandBuffer begin_frame(vk_host *self);

/* Records what was queued into a cleared picture, and submits it without waiting. Gives the frame's number. */
uint32_t end_frame(vk_host *self);

/* Waits for one of the last FRAMES frames. */
const picture *picture_of(vk_host *self, uint32_t frame);

/* One whole frame. */
const picture *draw_frame(vk_host *self, const trp_draw_desc *desc);

#endif
