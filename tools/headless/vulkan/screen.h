/* Shaders that cover the screen, as a deferred renderer's do, drawn with dynamic rendering. */
#ifndef HEADLESS_VULKAN_SCREEN_H
#define HEADLESS_VULKAN_SCREEN_H

#include "headless/vulkan/pipeline.h"

enum {
    SCREEN_IMAGES = 4
};

typedef struct screen_shader {
    vulkan_set inputs;
    VkSampler samplers[2]; /* nearest and linear */
    VkPipeline pipeline;
} screen_shader;

/* A storage block at binding 0, and then as many sampler2Ds as the shader has, in the general layout. */
typedef struct screen_inputs {
    VkBuffer buffer;
    VkImageView images[SCREEN_IMAGES];
    bool is_filtered[SCREEN_IMAGES];
} screen_inputs;

/* The desc needs no layout. Free it whether or not this succeeds. */
screen_shader screen_shader_make(vulkan_device *device, vulkan_pipeline_desc desc, uint32_t image_count);
void screen_shader_free(const vulkan_device *device, const screen_shader *shader);

/* These bracket draws into images. The depth may be null. It is cleared to 1, and colours to 0. */
void screen_begin(VkCommandBuffer commands, VkExtent2D size, const VkImageView *colors, uint32_t color_count,
                  VkImageView depth, VkAttachmentLoadOp load);
void screen_end(VkCommandBuffer commands);

/* The GPU must have finished the shader's last draw. */
void screen_bind(const vulkan_device *device, VkCommandBuffer commands, const screen_shader *shader,
                 const screen_inputs *inputs);

/* Binds, and draws one triangle. */
void screen_draw(const vulkan_device *device, VkCommandBuffer commands, const screen_shader *shader,
                 const screen_inputs *inputs);

#endif
