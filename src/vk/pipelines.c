/* Programs from the SPIR-V that the build embeds. One that draws has a pipeline for each state and kind of target. */
#include <stdio.h>

#include "base/error.h"
#include "gpu/shader_file.h"
#include "vk/operations.h"

extern const trp_shader_file trp_vk_shaders[];

enum {
    NAME_BYTES = 64
};

/* A program's stages, which point into it. */
typedef struct stage_list {
    VkSpecializationMapEntry entries[TRP_CONSTANT_COUNT];
    VkSpecializationInfo constants;
    VkPipelineShaderStageCreateInfo stages[2];
} stage_list;

static void list_stages(const trp_vk_program *program, VkShaderStageFlagBits first, stage_list *list)
{
    for (uint32_t i = 0; i < TRP_CONSTANT_COUNT; i++)
        list->entries[i] = (VkSpecializationMapEntry){i, i * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
    list->constants =
        (VkSpecializationInfo){TRP_CONSTANT_COUNT, list->entries, sizeof program->constants, program->constants};
    for (size_t i = 0; i < TRP_COUNT_OF(list->stages); i++)
        list->stages[i] =
            (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = i == 0 ? first : VK_SHADER_STAGE_FRAGMENT_BIT,
                                              .module = program->modules[i],
                                              .pName = "main",
                                              .pSpecializationInfo = &list->constants};
}

static trp_status make_module(trp_vk_context *context, const char *name, VkShaderModule *module, trp_error *err)
{
    char compiled[NAME_BYTES];
    snprintf(compiled, sizeof compiled, "%s.spv", name);
    const trp_shader_file *file = trp_find_shader(trp_vk_shaders, compiled);
    if (!file)
        return TRP_FAIL(err, TRP_ERR_GRAPHICS, "shader file '%s' is missing", name);
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = file->size,
                                           .pCode = (const void *)file->bytes};
    VkShaderModule made = VK_NULL_HANDLE;
    TRP_TRY(TRP_VK_CALL(context, err, CreateShaderModule, &info, NULL, &made));
    *module = made;
    return TRP_OK;
}

static trp_status fill_object(trp_vk_context *context, trp_vk_object *object, const trp_program_desc *desc,
                              trp_error *err)
{
    trp_vk_program *program = object->program = trp_alloc(&context->gpu.allocator, 1, sizeof *program);
    if (!program)
        return TRP_FAIL_MEMORY(err);
    memcpy(program->constants, desc->constants, sizeof program->constants);
    program->has_instance_input = desc->has_instance_input;
    TRP_TRY(make_module(context, desc->compute ? desc->compute : desc->vertex, &program->modules[0], err));
    if (!desc->compute)
        return make_module(context, desc->fragment, &program->modules[1], err);

    stage_list list;
    list_stages(program, VK_SHADER_STAGE_COMPUTE_BIT, &list);
    const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                              .stage = list.stages[0],
                                              .layout = context->pipeline_layout};
    return TRP_VK_CALL(context, err, CreateComputePipelines, context->host.pipeline_cache, 1, &info, NULL,
                       &program->compute);
}

trp_status trp_vk_create_program(trp_gpu *gpu, const trp_program_desc *desc, uint32_t *program, trp_error *err)
{
    trp_vk_context *context = trp_vk_of(gpu);
    uint32_t made = 0;
    TRP_TRY(trp_vk_check_gpu(gpu, err));
    TRP_TRY(trp_vk_new_object(context, &made, err));
    const trp_status status = fill_object(context, &context->objects[made], desc, err);
    if (status == TRP_OK)
        *program = made;
    else
        trp_vk_free_object(context, made);
    return status;
}

static VkPipelineColorBlendAttachmentState blend_of(trp_render_state state)
{
    const VkColorComponentFlags all =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    return (VkPipelineColorBlendAttachmentState){.blendEnable = (state & TRP_RENDER_BLEND) != 0,
                                                 .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                                 .colorWriteMask = state & TRP_RENDER_COLOR ? all : 0};
}

static trp_status build_graphics(trp_vk_context *context, const trp_vk_program *program, trp_vk_pipeline *made,
                                 trp_error *err)
{
    const trp_vk_target_desc *target = &made->target;
    const trp_render_state state = made->state;
    if (target->render_pass == VK_NULL_HANDLE && !context->has_dynamic_rendering)
        return TRP_FAIL(err, TRP_ERR_UNSUPPORTED,
                        "the target has no render_pass, and trp_vk_desc's features lack dynamicRendering");
    stage_list list;
    list_stages(program, VK_SHADER_STAGE_VERTEX_BIT, &list);
    const VkPipelineVertexInputStateCreateInfo input = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = program->has_instance_input,
        .pVertexBindingDescriptions =
            &(VkVertexInputBindingDescription){0, sizeof(uint32_t), VK_VERTEX_INPUT_RATE_INSTANCE},
        .vertexAttributeDescriptionCount = program->has_instance_input,
        .pVertexAttributeDescriptions = &(VkVertexInputAttributeDescription){.format = VK_FORMAT_R32_UINT}};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    /* Vulkan judges a winding with y down, so it calls each by the other's name. */
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = state & TRP_RENDER_CULL ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = state & TRP_RENDER_CLOCKWISE ? VK_FRONT_FACE_COUNTER_CLOCKWISE : VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = target->samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = (state & TRP_RENDER_DEPTH_TEST) != 0,
        .depthWriteEnable = (state & TRP_RENDER_DEPTH_WRITE) != 0,
        .depthCompareOp =
            state & TRP_RENDER_REVERSED_DEPTH ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState colors[TRP_VK_MAX_COLORS] = {blend_of(state)};
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = target->color_count,
                                                       .pAttachments = colors};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkPipelineRenderingCreateInfo formats = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                   .colorAttachmentCount = target->color_count,
                                                   .pColorAttachmentFormats = target->color_formats,
                                                   .depthAttachmentFormat = target->depth_format,
                                                   .stencilAttachmentFormat = target->stencil_format};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .pNext = target->render_pass == VK_NULL_HANDLE ? &formats : NULL,
                                               .stageCount = TRP_COUNT_OF(list.stages),
                                               .pStages = list.stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = context->pipeline_layout,
                                               .renderPass = target->render_pass,
                                               .subpass = target->subpass};
    return TRP_VK_CALL(context, err, CreateGraphicsPipelines, context->host.pipeline_cache, 1, &info, NULL,
                       &made->pipeline);
}

bool trp_vk_same_kind_of_target(const trp_vk_target_desc *a, const trp_vk_target_desc *b)
{
    return a->render_pass == b->render_pass && a->subpass == b->subpass && a->color_count == b->color_count &&
           memcmp(a->color_formats, b->color_formats, a->color_count * sizeof *a->color_formats) == 0 &&
           a->depth_format == b->depth_format && a->stencil_format == b->stencil_format && a->samples == b->samples;
}

trp_status trp_vk_find_pipeline(trp_vk_context *context, trp_vk_program *program, trp_render_state state,
                                VkPipeline *pipeline, trp_error *err)
{
    const trp_vk_target_desc empty = {.render_pass = context->empty_pass, .samples = VK_SAMPLE_COUNT_1_BIT};
    const trp_vk_target_desc *target = state & TRP_RENDER_NO_TARGET ? &empty : &context->target;
    trp_vk_pipeline *found = program->graphics;
    while (found && (found->state != state || !trp_vk_same_kind_of_target(&found->target, target)))
        found = found->next;
    if (!found) {
        found = trp_alloc(&context->gpu.allocator, 1, sizeof *found);
        if (!found)
            return TRP_FAIL_MEMORY(err);
        *found = (trp_vk_pipeline){.next = program->graphics, .state = state, .target = *target};
        const trp_status status = build_graphics(context, program, found, err);
        if (status != TRP_OK) {
            trp_free(&context->gpu.allocator, found);
            return status;
        }
        program->graphics = found;
    }
    *pipeline = found->pipeline;
    return TRP_OK;
}
