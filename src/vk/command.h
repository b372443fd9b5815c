/* A command that waits for the host to record it. It holds handles alone, so recording it cannot fail. */
#ifndef TRP_VK_COMMAND_H
#define TRP_VK_COMMAND_H

#include "gpu/backend.h"
#include "vk/functions.h"

#define TRP_VK_STAGES (VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

typedef enum trp_vk_command_kind {
    TRP_VK_UPLOAD, /* a copy from staging */
    TRP_VK_COPY,
    TRP_VK_FILL,
    TRP_VK_OPEN_IMAGE, /* gives a new image the layout in which shaders read it, and to which the next two return it */
    TRP_VK_WRITE_IMAGE,
    TRP_VK_MAKE_MIPMAP,
    TRP_VK_DISPATCH,
    TRP_VK_DRAW,
    TRP_VK_RESET_TIMESTAMP,
    TRP_VK_WRITE_TIMESTAMP
} trp_vk_command_kind;

typedef struct trp_vk_transfer {
    VkBuffer from, to;
    VkBufferCopy bytes;
    uint32_t word; /* to fill with */
} trp_vk_transfer;

typedef struct trp_vk_image_write {
    VkImage image;
    VkImageAspectFlags aspect;
    uint32_t level;
    trp_gpu_rectangle rectangle; /* for a mipmap, the whole of level 0 */
    VkBuffer from;
    VkDeviceSize offset;
} trp_vk_image_write;

/* A dispatch or a draw. */
typedef struct trp_vk_run {
    VkPipeline pipeline;
    VkDescriptorSet set;
    trp_gpu_job job;
    uint32_t count, instance_count; /* of workgroups, vertices or indirect draws */
    VkBuffer indirect, indices, instances;
    VkDeviceSize indirect_offset;
    VkViewport viewport;
    VkFramebuffer empty_framebuffer; /* for a draw with no target */
    bool overlaps;
} trp_vk_run;

typedef struct trp_vk_command {
    trp_vk_command_kind kind;
    union {
        trp_vk_transfer transfer;
        trp_vk_image_write image;
        trp_vk_run run;
        VkQueryPool timestamp;
    };
} trp_vk_command;

typedef struct trp_vk_queue {
    trp_vk_command *commands;
    uint32_t count, capacity;
} trp_vk_queue;

#endif
