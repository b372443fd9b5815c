/* Making a trp_gpu in the host's device: its functions, features and limits. */
#include "base/desc.h"
#include "vk/operations.h"

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    MOST_FRAMES_IN_FLIGHT = 16,
    BLANK_BUFFER_BYTES = 16384, /* as large as any uniform block */
    GROUP_COUNT = 65535,
    SHARED_BYTES = 16384
};

static const char LOST[] = "the Vulkan device was lost";

trp_status trp_vk_check(trp_vk_context *context, VkResult result, const char *what, trp_error *err)
{
    switch (result) {
    case VK_SUCCESS:
        return TRP_OK;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return TRP_FAIL(err, TRP_ERR_MEMORY, "out of memory in %s", what);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return TRP_FAIL(err, TRP_ERR_MEMORY, "out of GPU memory: the driver refused %s", what);
    case VK_ERROR_DEVICE_LOST:
        context->is_lost = true;
        return TRP_FAIL(err, TRP_ERR_GRAPHICS, LOST);
    default:
        return TRP_FAIL(err, TRP_ERR_GRAPHICS, "%s failed with VkResult %d", what, (int)result);
    }
}

trp_status trp_vk_check_gpu(const trp_gpu *gpu, trp_error *err)
{
    if (!gpu || gpu->backend->begin != trp_vk_begin)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "the trp_gpu is NULL, or not from trp_vk_create");
    return ((const trp_vk_context *)gpu)->is_lost ? TRP_FAIL(err, TRP_ERR_GRAPHICS, LOST) : TRP_OK;
}

static trp_status load_functions(trp_vk_api *api, const trp_vk_desc *desc, trp_error *err)
{
    const char *missing = NULL;
#define LOAD(loader, owner, name)                        \
    api->name = (PFN_vk##name)loader(owner, "vk" #name); \
    missing = api->name ? missing : "vk" #name;
#define LOAD_FROM_INSTANCE(name) LOAD(desc->get_function, desc->instance, name)
#define LOAD_FROM_DEVICE(name) LOAD(api->GetDeviceProcAddr, desc->device, name)
    TRP_VK_INSTANCE_FUNCTIONS(LOAD_FROM_INSTANCE)
    if (api->GetDeviceProcAddr) {
        TRP_VK_DEVICE_FUNCTIONS(LOAD_FROM_DEVICE)
    }
    return missing ? TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "get_function gives no %s", missing) : TRP_OK;
}

/* NULL if the host's chain has no struct of that type. */
static const void *chained(const VkPhysicalDeviceFeatures2 *features, VkStructureType type)
{
    const VkBaseInStructure *link = features->pNext;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static bool has_wide_atomics(const VkPhysicalDeviceFeatures2 *features)
{
    const VkPhysicalDeviceVulkan12Features *core =
        chained(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceShaderAtomicInt64Features *own =
        chained(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_ATOMIC_INT64_FEATURES);
    return features->features.shaderInt64 &&
           ((core && core->shaderBufferInt64Atomics) || (own && own->shaderBufferInt64Atomics));
}

static bool has_dynamic_rendering(const VkPhysicalDeviceFeatures2 *features)
{
    const VkPhysicalDeviceVulkan13Features *core =
        chained(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES);
    const VkPhysicalDeviceDynamicRenderingFeatures *own =
        chained(features, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES);
    return (core && core->dynamicRendering) || (own && own->dynamicRendering);
}

static trp_status check_device(const VkPhysicalDeviceProperties *device, const VkPhysicalDeviceFeatures *features,
                               trp_error *err)
{
    if (device->apiVersion < VK_API_VERSION_1_2)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "Vulkan 1.2 is needed, and the device has %u.%u",
                        VK_API_VERSION_MAJOR(device->apiVersion), VK_API_VERSION_MINOR(device->apiVersion));
#define NEED_FEATURE(name) \
    if (!features->name)   \
    return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the device must be made with the feature " #name)
    NEED_FEATURE(multiDrawIndirect);
    NEED_FEATURE(drawIndirectFirstInstance);
    NEED_FEATURE(fragmentStoresAndAtomics);
    NEED_FEATURE(independentBlend);

    /* Each other limit that we rely on is one that Vulkan promises, or is kept in trp_gpu_limits. */
    const struct {
        const char *name;
        uint32_t has, needed;
    } limits[] = {
#define LIMIT(name, needed) {#name, device->limits.name, needed}
        LIMIT(maxPerStageDescriptorStorageBuffers, TRP_GPU_STORAGE_SLOTS),
        LIMIT(maxFragmentCombinedOutputResources, TRP_GPU_STORAGE_SLOTS + 1),
        LIMIT(maxComputeSharedMemorySize, SHARED_BYTES), LIMIT(maxComputeWorkGroupCount[0], GROUP_COUNT)};
    for (size_t i = 0; i < TRP_COUNT_OF(limits); i++) {
        if (limits[i].has < limits[i].needed)
            return TRP_FAIL(err, TRP_ERR_UNSUPPORTED, "the device's %s is %u, and %u is needed", limits[i].name,
                            limits[i].has, limits[i].needed);
    }
    return TRP_OK;
}

static void read_limits(trp_vk_context *context, const VkPhysicalDeviceProperties *device)
{
    const VkPhysicalDeviceLimits *limits = &device->limits;
    context->gpu.limits = (trp_gpu_limits){
        .max_block_bytes = limits->maxStorageBufferRange,
        .block_alignment = (uint32_t)TRP_MAX(limits->minStorageBufferOffsetAlignment, 16),
        .max_texture_side = limits->maxImageDimension2D,
        .max_viewport_side = TRP_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight),
        .max_group_threads = TRP_MIN(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]),
        .has_wide_atomics = has_wide_atomics(context->host.features),
        .has_bc_textures = context->host.features->features.textureCompressionBC,
        .is_software = device->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .has_timestamps = limits->timestampComputeAndGraphics,
        .has_depth_from_zero = true,
        .has_top_row_first = true,
        .defers_draws = true};
    context->nanoseconds_per_tick = limits->timestampComputeAndGraphics ? limits->timestampPeriod : 0;
    context->allocation_limit = limits->maxMemoryAllocationCount;
    context->image_granularity = TRP_MAX(limits->bufferImageGranularity, 1);
    context->has_dynamic_rendering = has_dynamic_rendering(context->host.features);
    context->api.GetPhysicalDeviceMemoryProperties(context->host.physical_device, &context->memory_types);
}

static trp_status make_shared_objects(trp_vk_context *context, trp_error *err)
{
    const VkRenderPassCreateInfo empty = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                          .subpassCount = 1,
                                          .pSubpasses = &(VkSubpassDescription){0}};
    uint32_t name = 0;
    while (name < TRP_VK_HOST_NAMES)
        TRP_TRY(trp_vk_new_object(context, &name, err));
    TRP_TRY(trp_vk_create_layouts(context, err));
    TRP_TRY(TRP_VK_CALL(context, err, CreateRenderPass, &empty, NULL, &context->empty_pass));
    TRP_TRY(trp_vk_create_buffer(&context->gpu, BLANK_BUFFER_BYTES, NULL, &context->blank_buffer, err));
    TRP_TRY(trp_vk_create_blank_image(context, false, &context->blank_image, err));
    return trp_vk_create_blank_image(context, true, &context->blank_depth, err);
}

static void shut_down(trp_gpu *gpu)
{
    trp_vk_context *context = trp_vk_of(gpu);
    VkDevice device = context->host.device;
    for (uint32_t name = TRP_VK_HOST_NAMES + 1; name < context->object_count; name++)
        trp_vk_free_object(context, name);
    for (uint32_t i = 0; i < TRP_SAMPLER_COUNT; i++)
        context->api.DestroySampler(device, context->samplers[i], NULL);
    context->api.DestroyRenderPass(device, context->empty_pass, NULL);
    context->api.DestroyPipelineLayout(device, context->pipeline_layout, NULL);
    context->api.DestroyDescriptorSetLayout(device, context->set_layout, NULL);
    trp_free(&gpu->allocator, context->objects);
    trp_free(&gpu->allocator, context->compute.commands);
    trp_free(&gpu->allocator, context->draws.commands);
}

static const trp_gpu_backend VULKAN = {.begin = trp_vk_begin,
                                       .end = trp_vk_end,
                                       .shut_down = shut_down,
                                       .get_target = trp_vk_get_target,
                                       .host_has = trp_vk_host_has,
                                       .host_buffer_size = trp_vk_host_buffer_size,
                                       .create_buffer = trp_vk_create_buffer,
                                       .create_texture = trp_vk_create_texture,
                                       .create_program = trp_vk_create_program,
                                       .destroy = trp_vk_retire,
                                       .write_buffer = trp_vk_write_buffer,
                                       .fill_buffer = trp_vk_fill_buffer,
                                       .copy_buffer = trp_vk_copy_buffer,
                                       .write_texture = trp_vk_write_texture,
                                       .stage = trp_vk_stage,
                                       .end_staging = trp_vk_end_staging,
                                       .dispatch = trp_vk_dispatch,
                                       .draw = trp_vk_draw,
                                       .write_timestamp = trp_vk_write_timestamp,
                                       .has_reached = trp_vk_has_reached,
                                       .read_buffer = trp_vk_read_buffer,
                                       .read_timestamp = trp_vk_read_timestamp};

static trp_status check_desc(const trp_vk_desc *desc, trp_error *err)
{
    if (!desc->get_function || !desc->instance || !desc->physical_device || !desc->device || !desc->features)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "trp_vk_create needs get_function, an instance, a physical device, a device and its features");
    if (!desc->allocate != !desc->release)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_vk_desc needs both allocate and release, or neither");
    if (desc->frames_in_flight > MOST_FRAMES_IN_FLIGHT)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "frames_in_flight is %u, and the most is %d", desc->frames_in_flight,
                        MOST_FRAMES_IN_FLIGHT);
    return TRP_OK;
}

trp_status trp_vk_create(const trp_vk_desc *desc, trp_gpu **gpu, trp_error *err)
{
    TRP_TRY(trp_check_runtime_version("troupe_vk", err));
    trp_vk_context loaded = {.object_count = 1};
    trp_vk_desc *host = &loaded.host;
    TRP_TRY(TRP_DESC_COPY(trp_vk_desc, host, desc, err));
    TRP_TRY(check_desc(host, err));
    if (!gpu)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "trp_vk_create needs a place for its result");
    host->frames_in_flight = host->frames_in_flight ? host->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT;
    TRP_TRY(load_functions(&loaded.api, host, err));
    VkPhysicalDeviceProperties device;
    loaded.api.GetPhysicalDeviceProperties(host->physical_device, &device);
    TRP_TRY(check_device(&device, &host->features->features, err));
    read_limits(&loaded, &device);
    TRP_TRY(trp_gpu_init(&loaded.gpu, &VULKAN, host->allocator, host->max_gpu_bytes, host->max_block_bytes, err));

    trp_vk_context *made = trp_alloc(&loaded.gpu.allocator, 1, sizeof *made);
    if (!made)
        return TRP_FAIL_MEMORY(err);
    *made = loaded;
    const trp_status status = make_shared_objects(made, err);
    if (status == TRP_OK)
        *gpu = &made->gpu;
    else
        trp_gpu_destroy(&made->gpu);
    return status;
}
