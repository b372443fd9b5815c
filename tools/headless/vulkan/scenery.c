/* Textures and painters on Vulkan. */
#include <stdlib.h>
#include <string.h>

#include "failure/failure.h"
#include "headless/vulkan/host_state.h"
#include "headless/vulkan/pipeline.h"

struct graphics_painter {
    vulkan_resource uniforms;
    uint32_t uniform_bytes;
    VkSampler samplers[PAINTER_TEXTURES];
    vulkan_set inputs;
    VkPipeline pipeline;
};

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

trp_status vulkan_make_painter(const painter_desc *desc, graphics_painter **painter, trp_error *err)
{
    graphics_painter *made = *painter = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory(err);
    made->uniform_bytes = desc->uniform_bytes;
    made->uniforms = vulkan_make_buffer(&vulkan.device, desc->uniform_bytes);
    made->inputs = vulkan_make_set(&vulkan.device, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, PAINTER_TEXTURES);
    vulkan_set_buffer(&vulkan.device, &made->inputs, made->uniforms.buffer);
    for (uint32_t i = 0; i < PAINTER_TEXTURES && desc->textures[i]; i++) {
        made->samplers[i] = vulkan_make_sampler(
            &vulkan.device, desc->compares[i] ? VK_FILTER_LINEAR : VK_FILTER_NEAREST, desc->compares[i]);
        vulkan_set_image(&vulkan.device, &made->inputs, 1 + i, vulkan.textures[desc->textures[i]->name - 1].image.view,
                         made->samplers[i]);
    }
    made->pipeline =
        vulkan_make_pipeline(&vulkan.device, &(vulkan_pipeline_desc){.spirv = {desc->spirv[0], desc->spirv[1]},
                                                                     .layout = made->inputs.pipeline_layout,
                                                                     .cache = vulkan.cache,
                                                                     .pass = vulkan.picture.pass,
                                                                     .color_count = 1,
                                                                     .uses_depth = desc->uses_depth});
    return vulkan_device_check(&vulkan.device, err);
}

void vulkan_free_painter(graphics_painter *painter)
{
    if (!painter)
        return;
    VkDevice device = vulkan.device.device;
    vulkan_wait();
    vkDestroyPipeline(device, painter->pipeline, NULL);
    vulkan_free_set(&vulkan.device, &painter->inputs);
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
    vkCmdBindDescriptorSets(vulkan.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, painter->inputs.pipeline_layout, 0, 1,
                            &painter->inputs.set, 0, NULL);
    vkCmdDraw(vulkan.commands, vertex_count, strip_count, 0, 0);
    vulkan_end_pass();
}
