/* The table of names, and when what they stand for can be freed. */
#include "base/desc.h"
#include "vk/operations.h"

enum {
    FIRST_CAPACITY = 2 * TRP_VK_HOST_NAMES,
    IDLE_FRAMES = 120 /* after which staging and descriptors that nothing has needed are freed */
};

trp_status trp_vk_new_object(trp_vk_context *context, uint32_t *name, trp_error *err)
{
    uint32_t found = TRP_MIN(TRP_VK_HOST_NAMES + 1, context->object_count);
    while (found < context->object_count && context->objects[found].life != TRP_VK_FREE)
        found++;
    if (found >= context->object_capacity) {
        const uint32_t capacity = TRP_MAX(2 * context->object_capacity, FIRST_CAPACITY);
        trp_vk_object *grown =
            trp_grow(&context->gpu.allocator, context->objects, context->object_count, capacity, sizeof *grown);
        if (!grown)
            return TRP_FAIL_MEMORY(err);
        context->objects = grown;
        context->object_capacity = capacity;
    }
    context->object_count = TRP_MAX(context->object_count, found + 1);
    context->objects[found].life = TRP_VK_LIVE;
    *name = found;
    return TRP_OK;
}

static void free_program(trp_vk_context *context, trp_vk_program *program)
{
    VkDevice device = context->host.device;
    while (program->graphics) {
        trp_vk_pipeline *freed = program->graphics;
        program->graphics = freed->next;
        context->api.DestroyPipeline(device, freed->pipeline, NULL);
        trp_free(&context->gpu.allocator, freed);
    }
    context->api.DestroyPipeline(device, program->compute, NULL);
    for (size_t i = 0; i < TRP_COUNT_OF(program->modules); i++)
        context->api.DestroyShaderModule(device, program->modules[i], NULL);
    trp_free(&context->gpu.allocator, program);
}

void trp_vk_free_object(trp_vk_context *context, uint32_t name)
{
    const trp_vk_api *api = &context->api;
    VkDevice device = context->host.device;
    trp_vk_object *object = &context->objects[name];
    api->DestroyBuffer(device, object->buffer, NULL);
    api->DestroyImageView(device, object->view, NULL);
    api->DestroyImage(device, object->image, NULL);
    api->DestroyQueryPool(device, object->timestamp, NULL);
    api->DestroyFramebuffer(device, object->framebuffer, NULL);
    api->DestroyDescriptorPool(device, object->descriptors, NULL);
    trp_vk_release(context, &object->memory);
    if (object->program)
        free_program(context, object->program);
    *object = (trp_vk_object){0};
}

static bool has_queued(const trp_vk_context *context)
{
    return context->compute.count > 0 || context->draws.count > 0;
}

void trp_vk_retire(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    (void)kind;
    trp_vk_context *context = trp_vk_of(gpu);
    context->objects[name].life = TRP_VK_RETIRED;
    context->objects[name].last_frame = has_queued(context) ? TRP_VK_QUEUED : context->frame;
}

void trp_vk_date_objects(trp_vk_context *context)
{
    for (uint32_t name = TRP_VK_HOST_NAMES + 1; name < context->object_count && !has_queued(context); name++) {
        if (context->objects[name].last_frame == TRP_VK_QUEUED)
            context->objects[name].last_frame = context->frame;
    }
}

static uint64_t frames_since_use(const trp_vk_context *context, const trp_vk_object *object)
{
    return object->last_frame == TRP_VK_QUEUED ? 0 : context->frame - object->last_frame;
}

/* A query may not be asked before the GPU has reset it, so this goes by the host's word on which frames are over. */
bool trp_vk_has_reached(trp_gpu *gpu, uint32_t timestamp)
{
    const trp_vk_context *context = trp_vk_of(gpu);
    return frames_since_use(context, &context->objects[timestamp]) >= context->host.frames_in_flight;
}

uint32_t trp_vk_find_room(trp_vk_context *context, bool for_descriptors, uint64_t size)
{
    uint32_t idle = 0;
    for (uint32_t name = TRP_VK_HOST_NAMES + 1; name < context->object_count; name++) {
        const trp_vk_object *object = &context->objects[name];
        if (object->life != TRP_VK_RECYCLED || (object->descriptors != VK_NULL_HANDLE) != for_descriptors)
            continue;
        const uint64_t age = frames_since_use(context, object);
        if (age == 0 && size <= object->size - object->used)
            return name;
        /* The smallest, so that one made for a large upload is left idle and freed. */
        if (age >= context->host.frames_in_flight && size <= object->size &&
            (idle == 0 || object->size < context->objects[idle].size))
            idle = name;
    }
    context->objects[idle].used = 0;
    return idle;
}

void trp_vk_begin_frame(trp_gpu *gpu)
{
    if (trp_vk_check_gpu(gpu, NULL) != TRP_OK)
        return;
    trp_vk_context *context = trp_vk_of(gpu);
    trp_vk_date_objects(context);
    context->frame++;
    uint32_t idle = 0;
    for (uint32_t name = TRP_VK_HOST_NAMES + 1; name < context->object_count; name++) {
        const trp_vk_object *object = &context->objects[name];
        const uint64_t age = frames_since_use(context, object);
        if (object->life == TRP_VK_RETIRED && age >= context->host.frames_in_flight)
            trp_vk_free_object(context, name);
        else if (object->life == TRP_VK_RECYCLED && age >= IDLE_FRAMES)
            idle = name;
    }
    /* One in a frame, since a driver may take tens of milliseconds to free the staging of a large crowd at once. */
    if (idle != 0)
        trp_vk_free_object(context, idle);
}

trp_status trp_vk_name_resource(trp_gpu *gpu, uint32_t name, const trp_vk_resource_desc *desc, trp_error *err)
{
    TRP_TRY(trp_vk_check_gpu(gpu, err));
    trp_vk_resource_desc given;
    TRP_TRY(TRP_DESC_COPY(trp_vk_resource_desc, &given, desc, err));
    if (name == 0 || name > TRP_VK_HOST_NAMES)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT, "a resource's name must be from 1 to %d, not %u", TRP_VK_HOST_NAMES,
                        name);
    const bool is_buffer = given.buffer != VK_NULL_HANDLE && given.buffer_size > 0;
    const bool is_image = given.image_view != VK_NULL_HANDLE && given.layout != VK_IMAGE_LAYOUT_UNDEFINED;
    if (desc && is_buffer == is_image)
        return TRP_FAIL(err, TRP_ERR_ARGUMENT,
                        "a resource is either a buffer and its size, or an image view and its layout");
    trp_vk_of(gpu)->objects[name] = (trp_vk_object){TRP_VK_LIVE, .size = given.buffer_size, .buffer = given.buffer,
                                                    .view = given.image_view, .layout = given.layout};
    return TRP_OK;
}

/* An empty one, unless the name is live. */
static const trp_vk_object *named(const trp_gpu *gpu, uint32_t name)
{
    const trp_vk_context *context = (const trp_vk_context *)gpu;
    return &context->objects[name < context->object_count && context->objects[name].life == TRP_VK_LIVE ? name : 0];
}

VkBuffer trp_vk_buffer(const trp_gpu *gpu, uint32_t name)
{
    return trp_vk_check_gpu(gpu, NULL) == TRP_OK ? named(gpu, name)->buffer : VK_NULL_HANDLE;
}

bool trp_vk_host_has(trp_gpu *gpu, trp_gpu_object kind, uint32_t name)
{
    return (kind == TRP_GPU_BUFFER && named(gpu, name)->buffer != VK_NULL_HANDLE) ||
           (kind == TRP_GPU_TEXTURE && named(gpu, name)->view != VK_NULL_HANDLE);
}

uint64_t trp_vk_host_buffer_size(trp_gpu *gpu, uint32_t buffer)
{
    return named(gpu, buffer)->size;
}
