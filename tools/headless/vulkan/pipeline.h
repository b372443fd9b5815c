/* Pipelines with no vertex buffers, and the one descriptor set of each. A failure is noted in the device, and what was
 * made is still to be freed. */
#ifndef HEADLESS_VULKAN_PIPELINE_H
#define HEADLESS_VULKAN_PIPELINE_H

#include "headless/shader_text.h"
#include "headless/vulkan/device.h"

typedef struct vulkan_set {
    VkDescriptorType buffer_type;
    VkDescriptorSetLayout layout;
    VkPipelineLayout pipeline_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} vulkan_set;

/* Its bindings are a buffer and then up to seven images. The vertex stage may be pushed a VkExtent2D. */
vulkan_set vulkan_make_set(vulkan_device *self, VkDescriptorType buffer_type, uint32_t image_count);
void vulkan_free_set(const vulkan_device *self, const vulkan_set *set);
void vulkan_set_buffer(const vulkan_device *self, const vulkan_set *set, VkBuffer buffer);
void vulkan_set_image(const vulkan_device *self, const vulkan_set *set, uint32_t binding, VkImageView image,
                      VkSampler sampler);

/* It clamps to the edges. */
VkSampler vulkan_make_sampler(vulkan_device *self, VkFilter filter, bool compares);

typedef struct vulkan_pipeline_desc {
    shader_text spirv[2]; /* of the vertex and fragment stages */
    VkPipelineLayout layout;
    VkPipelineCache cache;
    VkRenderPass pass; /* null: dynamic rendering into `formats`, and a float depth if that is used */
    const VkFormat *formats;
    uint32_t color_count;
    bool uses_depth;
} vulkan_pipeline_desc;

/* It draws triangle strips, with the viewport and the scissor that are set then. */
VkPipeline vulkan_make_pipeline(vulkan_device *self, const vulkan_pipeline_desc *desc);

#endif
