/* The inside of the one headless context on Vulkan. Tests reach it for what graphics.h does not offer. */
#ifndef HEADLESS_VULKAN_HOST_STATE_H
#define HEADLESS_VULKAN_HOST_STATE_H

#include "headless/graphics.h"
#include "headless/vulkan/device.h"

enum {
    VULKAN_MOST_GPUS = 8,
    VULKAN_MOST_TEXTURES = 8,
    VULKAN_MOST_SUBMITS = 16
};

typedef struct vulkan_target {
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    VkExtent2D size;
    bool has_color;
} vulkan_target;

/* A texture's name is its index plus 1. */
typedef struct vulkan_texture {
    vulkan_resource image;
    vulkan_target target; /* of a shadow map */
} vulkan_texture;

typedef struct vulkan_host {
    vulkan_device device;
    VkPipelineCache cache;
    VkRenderPass shadow_pass;
    vulkan_resource color, depth;
    vulkan_target picture;
    const vulkan_target *target;
    vulkan_texture textures[VULKAN_MOST_TEXTURES];
    trp_gpu *gpus[VULKAN_MOST_GPUS];

    VkCommandBuffer commands; /* always being recorded, outside a render pass */
    VkCommandBuffer submitted[VULKAN_MOST_SUBMITS];
    uint32_t submitted_count;
    VkFence fence; /* of vulkan_wait */
} vulkan_host;

extern vulkan_host vulkan;

/* After a failure nothing more may be recorded. */
static inline bool vulkan_works(void)
{
    return vulkan.device.failure == VK_SUCCESS;
}

/* Submits all that has been recorded, and waits for it. */
void vulkan_wait(void);

/* Waits for a colour image, and copies it. */
void vulkan_read_image(VkImage image, VkExtent2D size, size_t pixel_bytes, void *pixels);

/* These bracket draws into the target, and set the viewport. */
void vulkan_begin_pass(void);
void vulkan_end_pass(void);

/* Gives every trp_gpu the target and the textures' names. */
void vulkan_tell_gpus(void);

void vulkan_make_framebuffer(vulkan_target *target, const VkImageView *views);

/* scenery.c has these operations of graphics_api. */
trp_status vulkan_make_texture(uint32_t width, uint32_t height, const float *values, graphics_texture *texture,
                               trp_error *err);
void vulkan_free_texture(graphics_texture *texture);
trp_status vulkan_make_painter(const painter_desc *desc, graphics_painter **painter, trp_error *err);
void vulkan_free_painter(graphics_painter *painter);
void vulkan_paint(const graphics_painter *painter, const void *uniforms, uint32_t vertex_count, uint32_t strip_count);

#endif
