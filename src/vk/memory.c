/* Device memory, from the host or else from the driver. */
#include "base/error.h"
#include "vk/operations.h"

static const VkMemoryPropertyFlags MAPPABLE =
    VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

/* Drivers list the types with the fewest properties first. */
static uint32_t first_type(const trp_vk_context *context, uint32_t allowed, VkMemoryPropertyFlags wanted)
{
    for (uint32_t type = 0; type < context->memory_types.memoryTypeCount; type++) {
        if (allowed >> type & 1 && (context->memory_types.memoryTypes[type].propertyFlags & wanted) == wanted)
            return type;
    }
    return TRP_NONE;
}

static trp_status allocate_from_driver(trp_vk_context *context, VkDeviceSize size, uint32_t type, bool is_mapped,
                                       trp_vk_memory *memory, trp_error *err)
{
    if (context->allocation_count == context->allocation_limit)
        return TRP_FAIL(err, TRP_ERR_MEMORY,
                        "the device's maxMemoryAllocationCount of %u is used up: give trp_vk_desc an allocator",
                        context->allocation_limit);
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, size, type};
    VkDeviceMemory made = VK_NULL_HANDLE;
    TRP_TRY(TRP_VK_CALL(context, err, AllocateMemory, &info, NULL, &made));
    memory->memory = made;
    context->allocation_count++;
    return is_mapped ? TRP_VK_CALL(context, err, MapMemory, made, 0, VK_WHOLE_SIZE, 0, &memory->mapped) : TRP_OK;
}

trp_status trp_vk_allocate(trp_vk_context *context, VkMemoryRequirements needs, bool is_mapped, trp_vk_object *object,
                           trp_error *err)
{
    const VkMemoryPropertyFlags best =
        is_mapped ? MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    uint32_t type = first_type(context, needs.memoryTypeBits, best);
    if (type == TRP_NONE)
        type = first_type(context, needs.memoryTypeBits, is_mapped ? MAPPABLE : 0);
    if (type == TRP_NONE)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the device has no type of memory that suits");
    if (!context->host.allocate)
        return allocate_from_driver(context, needs.size, type, is_mapped, &object->memory, err);

    needs.memoryTypeBits = UINT32_C(1) << type;
    needs.alignment = TRP_MAX(needs.alignment, TRP_CACHE_LINE);
    const trp_vk_memory_request request = {sizeof request, is_mapped, needs, object->buffer, object->image};
    trp_vk_memory given = {0};
    TRP_TRY(trp_vk_check(context, context->host.allocate(context->host.user, &request, &given), "the host's allocate",
                         err));
    object->memory = given;
    if (is_mapped && !given.mapped)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the host's allocate did not map the memory for staging");
    return TRP_OK;
}

void trp_vk_release(trp_vk_context *context, const trp_vk_memory *memory)
{
    if (memory->memory == VK_NULL_HANDLE)
        return;
    if (context->host.release) {
        context->host.release(context->host.user, memory);
        return;
    }
    context->api.FreeMemory(context->host.device, memory->memory, NULL);
    context->allocation_count--;
}
