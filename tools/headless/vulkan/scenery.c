/* Textures and painters on Vulkan. */
#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/vulkan/host_state.h"

struct graphics_painter {
    vulkan_resource uniforms;
    uint32_t uniform_bytes;
    VkSampler samplers[PAINTER_TEXTURES];
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
};

static bool ok(VkResult result)
{
    return vulkan_ok(&vulkan.device, result);
}

static void write_image(VkImage image, VkExtent2D size, const float *values)
{
    const size_t byte_count = sizeof *values * size.width * size.height;
    vulkan_resource staging = vulkan_make_buffer(&vulkan.device, byte_count);
    if (vulkan_works()) {
        memcpy(staging.bytes, values, byte_count);
        vulkan_copy_image(vulkan.commands, image, size, staging.buffer, false);
        vulkan_wait();
    }
    vulkan_free(&vulkan.device, &staging);
}

trp_status vulkan_make_texture(uint32_t width, uint32_t height, const float *values, graphics_texture *texture,
                               trp_error *err)
{
    *texture = (graphics_texture){.width = width, .height = height};
    uint32_t index = 0;
    while (index < VULKAN_MOST_TEXTURES && vulkan.textures[index].image.image)
        index++;
    if (index == VULKAN_MOST_TEXTURES)
        return fail_with(err, TRP_ERR_LIMIT, "too many textures are open");
    texture->name = index + 1;
    vulkan_texture *made = &vulkan.textures[index];
    const VkExtent2D size = {width, height};
    made->image = vulkan_make_image(&vulkan.device, vulkan.commands,
                                    values ? VK_FORMAT_R32_SFLOAT : VK_FORMAT_D32_SFLOAT, size, VK_SAMPLE_COUNT_1_BIT);
    made->target = (vulkan_target){.pass = vulkan.shadow_pass, .size = size};
    if (values)
        write_image(made->image.image, size, values);
    else
        vulkan_make_framebuffer(&made->target, &made->image.view);
    vulkan_tell_gpus();
    return vulkan_device_check(&vulkan.device, err);
}

void vulkan_free_texture(graphics_texture *texture)
{
    if (texture->name == 0)
        return;
    vulkan_texture *freed = &vulkan.textures[texture->name - 1];
    vulkan_wait();
    vkDestroyFramebuffer(vulkan.device.device, freed->target.framebuffer, NULL);
    vulkan_free(&vulkan.device, &freed->image);
    vulkan_tell_gpus();
    *texture = (graphics_texture){0};
}

static void make_sampler(bool compares, VkSampler *sampler)
{
    const VkFilter filter = compares ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .compareEnable = compares,
                                      .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    ok(vkCreateSampler(vulkan.device.device, &info, NULL, sampler));
}

static bool make_set(const painter_desc *desc, graphics_painter *made)
{
    VkDevice device = vulkan.device.device;
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
                                          {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, PAINTER_TEXTURES}};
    VkDescriptorSetLayoutBinding bindings[1 + PAINTER_TEXTURES];
    for (uint32_t i = 0; i <= PAINTER_TEXTURES; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, sizes[i > 0].type, 1, VK_SHADER_STAGE_ALL_GRAPHICS, NULL};
    const VkDescriptorSetLayoutCreateInfo set_layout = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                        .bindingCount = 1 + PAINTER_TEXTURES,
                                                        .pBindings = bindings};
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &made->set_layout};
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 2, .pPoolSizes = sizes};
    if (!ok(vkCreateDescriptorSetLayout(device, &set_layout, NULL, &made->set_layout)) ||
        !ok(vkCreatePipelineLayout(device, &layout, NULL, &made->layout)) ||
        !ok(vkCreateDescriptorPool(device, &pool, NULL, &made->pool)))
        return false;
    const VkDescriptorSetAllocateInfo one = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, made->pool, 1,
                                             &made->set_layout};
    if (!ok(vkAllocateDescriptorSets(device, &one, &made->set)))
        return false;
    for (uint32_t i = 0; i <= PAINTER_TEXTURES && (i == 0 || desc->textures[i - 1]); i++) {
        VkDescriptorImageInfo image = {0};
        if (i > 0)
            image = (VkDescriptorImageInfo){made->samplers[i - 1],
                                            vulkan.textures[desc->textures[i - 1]->name - 1].image.view,
                                            VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = made->set,
                                            .dstBinding = i,
                                            .descriptorCount = 1,
                                            .descriptorType = bindings[i].descriptorType,
                                            .pImageInfo = &image,
                                            .pBufferInfo =
                                                &(VkDescriptorBufferInfo){made->uniforms.buffer, 0, VK_WHOLE_SIZE}};
        vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    }
    return true;
}

static void make_pipeline(const VkPipelineShaderStageCreateInfo stages[2], bool uses_depth, graphics_painter *made)
{
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){.sType =
                                                          VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &(
            VkPipelineDepthStencilStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = uses_depth,
                                                   .depthWriteEnable = uses_depth,
                                                   .depthCompareOp = VK_COMPARE_OP_LESS},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                   .attachmentCount = 1,
                                                   .pAttachments =
                                                       &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = 2,
                .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}},
        .layout = made->layout,
        .renderPass = vulkan.picture.pass};
    ok(vkCreateGraphicsPipelines(vulkan.device.device, vulkan.cache, 1, &info, NULL, &made->pipeline));
}

trp_status vulkan_make_painter(const painter_desc *desc, graphics_painter **painter, trp_error *err)
{
    graphics_painter *made = *painter = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory(err);
    made->uniform_bytes = desc->uniform_bytes;
    made->uniforms = vulkan_make_buffer(&vulkan.device, desc->uniform_bytes);
    for (uint32_t i = 0; i < PAINTER_TEXTURES; i++)
        make_sampler(desc->compares[i], &made->samplers[i]);
    VkPipelineShaderStageCreateInfo stages[2];
    for (uint32_t i = 0; i < 2; i++) {
        const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                               .codeSize = desc->spirv[i].size,
                                               .pCode = (const void *)desc->spirv[i].bytes};
        stages[i] = (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                      .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT
                                                                      : VK_SHADER_STAGE_FRAGMENT_BIT,
                                                      .pName = "main"};
        ok(vkCreateShaderModule(vulkan.device.device, &code, NULL, &stages[i].module));
    }
    if (vulkan_works() && make_set(desc, made))
        make_pipeline(stages, desc->uses_depth, made);
    for (uint32_t i = 0; i < 2; i++)
        vkDestroyShaderModule(vulkan.device.device, stages[i].module, NULL);
    return vulkan_device_check(&vulkan.device, err);
}

void vulkan_free_painter(graphics_painter *painter)
{
    if (!painter)
        return;
    VkDevice device = vulkan.device.device;
    vulkan_wait();
    vkDestroyPipeline(device, painter->pipeline, NULL);
    vkDestroyPipelineLayout(device, painter->layout, NULL);
    vkDestroyDescriptorPool(device, painter->pool, NULL);
    vkDestroyDescriptorSetLayout(device, painter->set_layout, NULL);
    for (uint32_t i = 0; i < PAINTER_TEXTURES; i++)
        vkDestroySampler(device, painter->samplers[i], NULL);
    vulkan_free(&vulkan.device, &painter->uniforms);
    free(painter);
}

void vulkan_paint(const graphics_painter *painter, const void *uniforms, uint32_t vertex_count, uint32_t strip_count)
{
    const VkPipelineStageFlags shaders = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    if (!vulkan_works())
        return;
    vulkan_barrier(vulkan.commands, shaders, VK_PIPELINE_STAGE_TRANSFER_BIT);
    vkCmdUpdateBuffer(vulkan.commands, painter->uniforms.buffer, 0, painter->uniform_bytes, uniforms);
    vulkan_barrier(vulkan.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, shaders);
    vulkan_begin_pass();
    vkCmdBindPipeline(vulkan.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, painter->pipeline);
    vkCmdBindDescriptorSets(vulkan.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, painter->layout, 0, 1, &painter->set, 0,
                            NULL);
    vkCmdDraw(vulkan.commands, vertex_count, strip_count, 0, 0);
    vulkan_end_pass();
}
