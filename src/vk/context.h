/* The Vulkan back end, which queues commands for the host to record, and frees nothing that a frame may use. */
#ifndef TRP_VK_CONTEXT_H
#define TRP_VK_CONTEXT_H

#include "base/memory.h"
#include "vk/command.h"

/* In place of a frame's number, for what a command uses that has not been recorded yet. */
#define TRP_VK_QUEUED UINT64_MAX

typedef struct trp_vk_pipeline {
    struct trp_vk_pipeline *next;
    VkPipeline pipeline;
    trp_render_state state;
    trp_vk_target_desc target;
} trp_vk_pipeline;

typedef struct trp_vk_program {
    VkShaderModule modules[2];
    uint32_t constants[TRP_CONSTANT_COUNT];
    bool has_instance_input;
    VkPipeline compute;
    trp_vk_pipeline *graphics;
} trp_vk_program;

typedef enum trp_vk_life {
    TRP_VK_FREE,
    TRP_VK_LIVE,
    TRP_VK_RETIRED, /* destroyed as far as its user knows */
    TRP_VK_RECYCLED /* staging or descriptors: used again once their frame is over, and freed if they stay idle */
} trp_vk_life;

/* What a name stands for. Those of its handles that are not null are freed with it, unless it is the host's. */
typedef struct trp_vk_object {
    trp_vk_life life;
    uint64_t last_frame; /* that may use it, unless it is live */
    uint64_t size, used; /* in bytes, or in descriptor sets */
    trp_vk_memory memory;
    VkBuffer buffer;
    VkImage image;
    VkImageView view;
    VkImageLayout layout;
    VkQueryPool timestamp;
    VkFramebuffer framebuffer;
    VkDescriptorPool descriptors;
    trp_vk_program *program;
} trp_vk_object;

typedef struct trp_vk_context {
    trp_gpu gpu;
    trp_vk_api api;
    trp_vk_desc host;
    VkPhysicalDeviceMemoryProperties memory_types;
    float nanoseconds_per_tick; /* 0 if the device has no timestamps */
    uint64_t last_ticks, ticks; /* the timestamp that was last read, and a count of them that does not wrap */
    VkDeviceSize image_granularity;
    uint32_t allocation_count, allocation_limit; /* of memory from the driver */
    bool has_dynamic_rendering;
    bool is_lost;

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    VkRenderPass empty_pass;
    VkSampler samplers[TRP_SAMPLER_COUNT];
    uint32_t blank_buffer, blank_image, blank_depth; /* for what a shader declares and does not read */
    uint32_t empty_framebuffer, empty_width, empty_height;

    trp_vk_object *objects; /* by name, from 1; the table moves when it grows */
    uint32_t object_count, object_capacity;
    uint64_t frame;

    trp_vk_target_desc target; /* its struct_size is 0 until the host sets it */
    trp_vk_queue compute, draws;
    bool draws_await_compute;
    uint32_t unrecorded_frames; /* that have drawn since the compute work was last recorded */
    uint64_t drawn_frame;
    uint32_t draws_at_begin;
    trp_gpu_range staged;
    VkDescriptorSet set; /* of the call in hand, for set_bindings; or null */
    trp_gpu_bindings set_bindings;
} trp_vk_context;

static inline trp_vk_context *trp_vk_of(trp_gpu *gpu)
{
    return (trp_vk_context *)gpu;
}

/* Turns a result into a status, and remembers a lost device. `what` is the function's name. */
trp_status trp_vk_check(trp_vk_context *context, VkResult result, const char *what, trp_error *err);

/* Calls one of the device's functions, whose other arguments follow. */
#define TRP_VK_CALL(context, err, name, ...) \
    trp_vk_check(context, (context)->api.name((context)->host.device, __VA_ARGS__), "vk" #name, err)

/* For the public calls. */
trp_status trp_vk_check_gpu(const trp_gpu *gpu, trp_error *err);

#endif
