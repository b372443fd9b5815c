/* The Vulkan functions that troupe_vk calls, which it takes from the host's loader. */
#ifndef TRP_VK_FUNCTIONS_H
#define TRP_VK_FUNCTIONS_H

#include <troupe/vk.h>

#define TRP_VK_INSTANCE_FUNCTIONS(X)     \
    X(GetPhysicalDeviceProperties)       \
    X(GetPhysicalDeviceMemoryProperties) \
    X(GetDeviceProcAddr)

#define TRP_VK_DEVICE_FUNCTIONS(X) \
    X(AllocateDescriptorSets)      \
    X(AllocateMemory)              \
    X(BindBufferMemory)            \
    X(BindImageMemory)             \
    X(CmdBeginRenderPass)          \
    X(CmdBindDescriptorSets)       \
    X(CmdBindIndexBuffer)          \
    X(CmdBindPipeline)             \
    X(CmdBindVertexBuffers)        \
    X(CmdBlitImage)                \
    X(CmdCopyBuffer)               \
    X(CmdCopyBufferToImage)        \
    X(CmdDispatch)                 \
    X(CmdDispatchIndirect)         \
    X(CmdDraw)                     \
    X(CmdDrawIndexed)              \
    X(CmdDrawIndexedIndirect)      \
    X(CmdEndRenderPass)            \
    X(CmdFillBuffer)               \
    X(CmdPipelineBarrier)          \
    X(CmdPushConstants)            \
    X(CmdResetQueryPool)           \
    X(CmdSetScissor)               \
    X(CmdSetViewport)              \
    X(CmdWriteTimestamp)           \
    X(CreateBuffer)                \
    X(CreateComputePipelines)      \
    X(CreateDescriptorPool)        \
    X(CreateDescriptorSetLayout)   \
    X(CreateFramebuffer)           \
    X(CreateGraphicsPipelines)     \
    X(CreateImage)                 \
    X(CreateImageView)             \
    X(CreatePipelineLayout)        \
    X(CreateQueryPool)             \
    X(CreateRenderPass)            \
    X(CreateSampler)               \
    X(CreateShaderModule)          \
    X(DestroyBuffer)               \
    X(DestroyDescriptorPool)       \
    X(DestroyDescriptorSetLayout)  \
    X(DestroyFramebuffer)          \
    X(DestroyImage)                \
    X(DestroyImageView)            \
    X(DestroyPipeline)             \
    X(DestroyPipelineLayout)       \
    X(DestroyQueryPool)            \
    X(DestroyRenderPass)           \
    X(DestroySampler)              \
    X(DestroyShaderModule)         \
    X(FreeMemory)                  \
    X(GetBufferMemoryRequirements) \
    X(GetImageMemoryRequirements)  \
    X(GetQueryPoolResults)         \
    X(MapMemory)                   \
    X(ResetDescriptorPool)         \
    X(UpdateDescriptorSets)

typedef struct trp_vk_api {
#define TRP_VK_FIELD(name) PFN_vk##name name;
    TRP_VK_INSTANCE_FUNCTIONS(TRP_VK_FIELD)
    TRP_VK_DEVICE_FUNCTIONS(TRP_VK_FIELD)
#undef TRP_VK_FIELD
} trp_vk_api;

#endif
