#include "headless/vulkan/pipeline.h"

enum {
    MOST_BINDINGS = 8
};

vulkan_set vulkan_make_set(vulkan_device *self, VkDescriptorType buffer_type, uint32_t image_count)
{
    vulkan_set made = {.buffer_type = buffer_type};
    const VkDescriptorPoolSize sizes[] = {{buffer_type, 1}, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, image_count}};
    VkDescriptorSetLayoutBinding bindings[MOST_BINDINGS];
    for (uint32_t i = 0; i < 1 + image_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, sizes[i > 0].type, 1, VK_SHADER_STAGE_ALL_GRAPHICS, NULL};
    const VkDescriptorSetLayoutCreateInfo set_layout = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                        .bindingCount = 1 + image_count,
                                                        .pBindings = bindings};
    const VkPushConstantRange size = {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(VkExtent2D)};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &made.layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &size};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = image_count > 0 ? 2 : 1,
                                             .pPoolSizes = sizes};
    if (vulkan_ok(self, vkCreateDescriptorSetLayout(self->device, &set_layout, NULL, &made.layout)) &&
        vulkan_ok(self, vkCreatePipelineLayout(self->device, &layout, NULL, &made.pipeline_layout)) &&
        vulkan_ok(self, vkCreateDescriptorPool(self->device, &pool, NULL, &made.pool))) {
        const VkDescriptorSetAllocateInfo one = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, made.pool, 1,
                                                 &made.layout};
        vulkan_ok(self, vkAllocateDescriptorSets(self->device, &one, &made.set));
    }
    return made;
}

void vulkan_free_set(const vulkan_device *self, const vulkan_set *set)
{
    vkDestroyPipelineLayout(self->device, set->pipeline_layout, NULL);
    vkDestroyDescriptorPool(self->device, set->pool, NULL);
    vkDestroyDescriptorSetLayout(self->device, set->layout, NULL);
}

static void write_binding(const vulkan_device *self, const vulkan_set *set, uint32_t binding,
                          const VkDescriptorBufferInfo *buffer, const VkDescriptorImageInfo *image)
{
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set->set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType =
                                            buffer ? set->buffer_type : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                        .pImageInfo = image,
                                        .pBufferInfo = buffer};
    if (self->failure == VK_SUCCESS)
        vkUpdateDescriptorSets(self->device, 1, &write, 0, NULL);
}

void vulkan_set_buffer(const vulkan_device *self, const vulkan_set *set, VkBuffer buffer)
{
    write_binding(self, set, 0, &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE}, NULL);
}

void vulkan_set_image(const vulkan_device *self, const vulkan_set *set, uint32_t binding, VkImageView image,
                      VkSampler sampler)
{
    write_binding(self, set, binding, NULL, &(VkDescriptorImageInfo){sampler, image, VK_IMAGE_LAYOUT_GENERAL});
}

VkSampler vulkan_make_sampler(vulkan_device *self, VkFilter filter, bool compares)
{
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .compareEnable = compares,
                                      .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    VkSampler sampler = VK_NULL_HANDLE;
    vulkan_ok(self, vkCreateSampler(self->device, &info, NULL, &sampler));
    return sampler;
}

static VkPipeline join_stages(vulkan_device *self, const vulkan_pipeline_desc *desc,
                              const VkPipelineShaderStageCreateInfo stages[2])
{
    VkPipelineColorBlendAttachmentState colors[TRP_VK_MAX_COLORS];
    for (uint32_t i = 0; i < desc->color_count; i++)
        colors[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF};
    const VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                     .colorAttachmentCount = desc->color_count,
                                                     .pColorAttachmentFormats = desc->formats,
                                                     .depthAttachmentFormat =
                                                         desc->uses_depth ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_UNDEFINED};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = desc->uses_depth,
                                                         .depthWriteEnable = desc->uses_depth,
                                                         .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = desc->pass ? NULL : &rendering,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState = &assembly,
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &depth,
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = desc->color_count,
                                                   .pAttachments = colors},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = 2,
                .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
        .layout = desc->layout,
        .renderPass = desc->pass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    vulkan_ok(self, vkCreateGraphicsPipelines(self->device, desc->cache, 1, &info, NULL, &pipeline));
    return pipeline;
}

VkPipeline vulkan_make_pipeline(vulkan_device *self, const vulkan_pipeline_desc *desc)
{
    VkPipelineShaderStageCreateInfo stages[2];
    for (uint32_t i = 0; i < 2; i++) {
        const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = desc->spirv[i].size,
                                               .pCode = (const void *)desc->spirv[i].bytes};
        stages[i] = (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                      .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT
                                                                      : VK_SHADER_STAGE_FRAGMENT_BIT,
                                                      .pName = "main"};
        vulkan_ok(self, vkCreateShaderModule(self->device, &code, NULL, &stages[i].module));
    }
    VkPipeline pipeline = self->failure == VK_SUCCESS ? join_stages(self, desc, stages) : VK_NULL_HANDLE;
    for (uint32_t i = 0; i < 2; i++)
        vkDestroyShaderModule(self->device, stages[i].module, NULL);
    return pipeline;
}
