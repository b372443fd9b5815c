/* Troupe inside the host's Vulkan 1.2 device. Link `troupe_vk`, which links no Vulkan library. It never submits or
 * waits: crowds and sprite batches queue their work, and two calls record it into the host's command buffers.
 *
 *     trp_vk_begin_frame(gpu);
 *     trp_vk_set_target(gpu, &target, &err);          for each render pass that Troupe draws in:
 *     trp_crowd_draw(crowd, &draw, &err);             once at most for each crowd and sprite batch
 *     trp_vk_record_compute(gpu, commands, &err);     outside the pass
 *     trp_vk_record_draws(gpu, commands, &err);       inside it
 *
 * Submit every one of the command buffers, once and in the order of these calls, to one queue that has graphics and
 * compute. Once the device is lost, every call that would use it fails with TRP_ERR_GRAPHICS, and all that is left is
 * to destroy. */
#ifndef TROUPE_VK_H
#define TROUPE_VK_H

#include <troupe/gpu.h>
#include <vulkan/vulkan_core.h>

/* What Troupe asks of the host's allocator. It may gain fields. */
typedef struct trp_vk_memory_request {
    uint32_t struct_size;
    VkBool32 is_staging;        /* then it must come back mapped */
    VkMemoryRequirements needs; /* its memoryTypeBits name one type */
    VkBuffer buffer;            /* one of these two, which Troupe then binds to it */
    VkImage image;
} trp_vk_memory_request;

/* A piece of the host's memory. The layout is frozen. */
typedef struct trp_vk_memory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* at that offset, for staging; it stays mapped */
    void *handle; /* the host's own, such as a VmaAllocation */
} trp_vk_memory;

typedef struct trp_vk_desc {
    uint32_t struct_size;
    uint32_t frames_in_flight; /* see trp_vk_begin_frame; 0: 2 */
    PFN_vkGetInstanceProcAddr get_function;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;

    /* Those that the device was made with, and their chain. Troupe needs multiDrawIndirect, drawIndirectFirstInstance,
     * fragmentStoresAndAtomics and independentBlend. It is faster with shaderInt64 and shaderBufferInt64Atomics, and
     * block-compressed textures need textureCompressionBC. Only trp_vk_create reads them. */
    const VkPhysicalDeviceFeatures2 *features;
    VkPipelineCache pipeline_cache; /* may be VK_NULL_HANDLE */

    const trp_allocator *allocator; /* these three are as in trp_gl_desc */
    uint64_t max_gpu_bytes;
    uint64_t max_block_bytes;

    /* Both or neither. NULL: vkAllocateMemory. */
    VkResult (*allocate)(void *user, const trp_vk_memory_request *request, trp_vk_memory *memory);
    void (*release)(void *user, const trp_vk_memory *memory);

    /* For the calls that wait for the GPU, such as trp_crowd_get_stats, which without it are TRP_ERR_UNSUPPORTED.
     * It calls trp_vk_record_compute, submits that after all that has been recorded, and waits for it. */
    VkResult (*finish)(void *user, trp_gpu *gpu);
    void *user;
} trp_vk_desc;

/* The caller destroys *gpu with trp_gpu_destroy, once the device has finished with it. Crowds and sprite batches may
 * be destroyed at any time. Errors: TRP_ERR_UNSUPPORTED, naming what the device lacks; _MEMORY; _GRAPHICS. */
TRP_API trp_status trp_vk_create(const trp_vk_desc *desc, trp_gpu **gpu, trp_error *err);

/* Call it every frame, once the GPU has finished what was recorded frames_in_flight frames ago. Memory that only that
 * frame still used is then freed or used again. */
TRP_API void trp_vk_begin_frame(trp_gpu *gpu);

enum {
    TRP_VK_MAX_COLORS = 8,
    TRP_VK_HOST_NAMES = 64
};

typedef struct trp_vk_target_desc {
    uint32_t struct_size;
    uint32_t subpass;
    VkRenderPass render_pass; /* VK_NULL_HANDLE: dynamic rendering, which must be among the features */

    /* As the host's own draws have it, in whole pixels. A negative height turns the picture over, in views and shadow
     * maps too, and stands an OpenGL-style camera upright. A draw with views takes only that and the depths from it. */
    VkViewport viewport;

    /* The attachments, whichever way the pass is made. Troupe writes colour 0 and the depth. */
    uint32_t color_count;
    VkFormat color_formats[TRP_VK_MAX_COLORS];
    VkFormat depth_format, stencil_format; /* VK_FORMAT_UNDEFINED: none */
    VkSampleCountFlagBits samples;         /* 0: 1 */
} trp_vk_target_desc;

/* Describes the render pass that the next draws are for. Each kind of pass has its pipelines built on first use.
 * While draws wait to be recorded, only the viewport may change. */
TRP_API trp_status trp_vk_set_target(trp_gpu *gpu, const trp_vk_target_desc *desc, trp_error *err);

/* Records the uploads and the compute passes of all that has been queued, with barriers before and after. */
TRP_API trp_status trp_vk_record_compute(trp_gpu *gpu, VkCommandBuffer commands, trp_error *err);

/* Then records the draws. After either call, bind your pipeline, descriptor sets, vertex and index buffers again, and
 * set your push constants and dynamic state. */
TRP_API trp_status trp_vk_record_draws(trp_gpu *gpu, VkCommandBuffer commands, trp_error *err);

/* A buffer or an image of the host's. */
typedef struct trp_vk_resource_desc {
    uint32_t struct_size;
    VkImageLayout layout; /* that the image is in when the compute passes and the draws read it */
    VkImageView image_view;
    VkBuffer buffer; /* for storage */
    VkDeviceSize buffer_size;
} trp_vk_resource_desc;

/* Gives it a name from 1 to TRP_VK_HOST_NAMES, for fields such as placement_buffer, shadow_texture and depth_texture.
 * A draw takes what the name stands for at the time. desc NULL frees the name. */
TRP_API trp_status trp_vk_name_resource(trp_gpu *gpu, uint32_t name, const trp_vk_resource_desc *desc, trp_error *err);

/* The buffer behind a name that a crowd gave, as in trp_visible_lists; VK_NULL_HANDLE if there is none. It can be
 * bound for storage, for vertices or for indirect commands. */
TRP_API VkBuffer trp_vk_buffer(const trp_gpu *gpu, uint32_t name);

#endif
