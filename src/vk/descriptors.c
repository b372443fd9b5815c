/* Every program has the same one descriptor set, which holds all of trp_gpu_bindings. */
#include <string.h>

#include "base/error.h"
#include "vk/operations.h"

enum {
    BINDING_COUNT = FIRST_SAMPLER_BINDING + TRP_GPU_TEXTURE_UNITS,
    SETS_PER_POOL = 64
};

_Static_assert(FIRST_UNIFORM_BINDING == TRP_GPU_STORAGE_SLOTS && FIRST_TEXTURE_BINDING == FIRST_UNIFORM_BINDING + 1 &&
                   FIRST_SAMPLER_BINDING == FIRST_TEXTURE_BINDING + TRP_GPU_TEXTURE_UNITS,
               "the shaders number their bindings as here");

static VkDescriptorType type_of(uint32_t binding)
{
    if (binding < FIRST_TEXTURE_BINDING)
        return binding < FIRST_UNIFORM_BINDING ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    return binding < FIRST_SAMPLER_BINDING ? VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLER;
}

static trp_status make_sampler(trp_vk_context *context, trp_gpu_sampler kind, trp_error *err)
{
    static const VkSamplerAddressMode WRAPS[] = {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                                 VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
    const bool is_map = kind < TRP_SAMPLER_TEXELS;
    const trp_map map = trp_sampler_map(kind);
    const VkFilter filter = (is_map ? map.nearest : kind == TRP_SAMPLER_TEXELS) ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = is_map ? VK_FILTER_LINEAR : filter,
        .mipmapMode = is_map ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = is_map ? WRAPS[map.wrap_u] : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = is_map ? WRAPS[map.wrap_v] : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .compareEnable = kind >= TRP_SAMPLER_SHADOW,
        .compareOp = kind == TRP_SAMPLER_SHADOW ? VK_COMPARE_OP_LESS_OR_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL,
        .maxLod = VK_LOD_CLAMP_NONE};
    return TRP_VK_CALL(context, err, CreateSampler, &info, NULL, &context->samplers[kind]);
}

trp_status trp_vk_create_layouts(trp_vk_context *context, trp_error *err)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, type_of(i), 1, TRP_VK_STAGES, NULL};
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = BINDING_COUNT,
                                                 .pBindings = bindings};
    TRP_TRY(TRP_VK_CALL(context, err, CreateDescriptorSetLayout, &set, NULL, &context->set_layout));
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &context->set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges =
                                                   &(VkPushConstantRange){TRP_VK_STAGES, 0, sizeof(trp_gpu_job)}};
    TRP_TRY(TRP_VK_CALL(context, err, CreatePipelineLayout, &layout, NULL, &context->pipeline_layout));
    for (uint32_t kind = 0; kind < TRP_SAMPLER_COUNT; kind++)
        TRP_TRY(make_sampler(context, (trp_gpu_sampler)kind, err));
    return TRP_OK;
}

static trp_status make_pool(trp_vk_context *context, uint32_t *name, trp_error *err)
{
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_PER_POOL * TRP_GPU_STORAGE_SLOTS},
                                          {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SETS_PER_POOL},
                                          {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, SETS_PER_POOL * TRP_GPU_TEXTURE_UNITS},
                                          {VK_DESCRIPTOR_TYPE_SAMPLER, SETS_PER_POOL * TRP_GPU_TEXTURE_UNITS}};
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = SETS_PER_POOL,
                                             .poolSizeCount = TRP_COUNT_OF(sizes),
                                             .pPoolSizes = sizes};
    TRP_TRY(trp_vk_new_object(context, name, err));
    VkDescriptorPool pool = VK_NULL_HANDLE;
    const trp_status status = TRP_VK_CALL(context, err, CreateDescriptorPool, &info, NULL, &pool);
    context->objects[*name] = status == TRP_OK
                                  ? (trp_vk_object){TRP_VK_RECYCLED, .size = SETS_PER_POOL, .descriptors = pool}
                                  : (trp_vk_object){0};
    return status;
}

static trp_status take_set(trp_vk_context *context, VkDescriptorSet *set, trp_error *err)
{
    uint32_t name = trp_vk_find_room(context, true, 1);
    if (name == 0)
        TRP_TRY(make_pool(context, &name, err));
    trp_vk_object *pool = &context->objects[name];
    if (pool->used == 0)
        TRP_TRY(TRP_VK_CALL(context, err, ResetDescriptorPool, pool->descriptors, 0));
    pool->used++;
    pool->last_frame = TRP_VK_QUEUED;
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, pool->descriptors,
                                              1, &context->set_layout};
    return TRP_VK_CALL(context, err, AllocateDescriptorSets, &info, set);
}

static VkDescriptorBufferInfo describe_range(const trp_vk_context *context, trp_gpu_range range)
{
    if (range.size == 0)
        return (VkDescriptorBufferInfo){context->objects[context->blank_buffer].buffer, 0, VK_WHOLE_SIZE};
    return (VkDescriptorBufferInfo){context->objects[range.buffer].buffer, range.offset, range.size};
}

static VkDescriptorImageInfo describe_map(const trp_vk_context *context, trp_gpu_map map)
{
    const uint32_t blank = map.sampler >= TRP_SAMPLER_SHADOW ? context->blank_depth : context->blank_image;
    const trp_vk_object *image = &context->objects[map.texture ? map.texture : blank];
    return (VkDescriptorImageInfo){context->samplers[map.sampler], image->view, image->layout};
}

static void write_set(const trp_vk_context *context, VkDescriptorSet set)
{
    const trp_gpu_bindings *bindings = &context->gpu.bindings;
    VkDescriptorBufferInfo buffers[FIRST_TEXTURE_BINDING];
    VkDescriptorImageInfo images[TRP_GPU_TEXTURE_UNITS];
    for (uint32_t i = 0; i < FIRST_TEXTURE_BINDING; i++)
        buffers[i] = describe_range(context, i < FIRST_UNIFORM_BINDING ? bindings->storage[i] : bindings->uniforms);
    for (uint32_t i = 0; i < TRP_GPU_TEXTURE_UNITS; i++)
        images[i] = describe_map(context, bindings->maps[i]);

    /* A write runs on through the bindings that follow its first. */
    const uint32_t firsts[] = {0, FIRST_UNIFORM_BINDING, FIRST_TEXTURE_BINDING, FIRST_SAMPLER_BINDING, BINDING_COUNT};
    VkWriteDescriptorSet writes[TRP_COUNT_OF(firsts) - 1];
    for (size_t i = 0; i < TRP_COUNT_OF(writes); i++)
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = set,
                                           .dstBinding = firsts[i],
                                           .descriptorCount = firsts[i + 1] - firsts[i],
                                           .descriptorType = type_of(firsts[i]),
                                           .pImageInfo = images,
                                           .pBufferInfo = &buffers[TRP_MIN(firsts[i], FIRST_UNIFORM_BINDING)]};
    context->api.UpdateDescriptorSets(context->host.device, TRP_COUNT_OF(writes), writes, 0, NULL);
}

static bool same_bindings(const trp_gpu_bindings *a, const trp_gpu_bindings *b)
{
    bool same = trp_gpu_same_range(a->uniforms, b->uniforms) && memcmp(a->maps, b->maps, sizeof a->maps) == 0;
    for (uint32_t i = 0; same && i < TRP_GPU_STORAGE_SLOTS; i++)
        same = trp_gpu_same_range(a->storage[i], b->storage[i]);
    return same;
}

trp_status trp_vk_describe_bindings(trp_vk_context *context, VkDescriptorSet *set, trp_error *err)
{
    if (context->set == VK_NULL_HANDLE || !same_bindings(&context->gpu.bindings, &context->set_bindings)) {
        VkDescriptorSet taken = VK_NULL_HANDLE;
        TRP_TRY(take_set(context, &taken, err));
        write_set(context, taken);
        context->set = taken;
        context->set_bindings = context->gpu.bindings;
    }
    *set = context->set;
    return TRP_OK;
}
