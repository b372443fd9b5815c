#include "failure/failure.h"
#include "headless/gbuffer/gbuffer_api.h"
#include "headless/vulkan/host_state.h"
#include "headless/vulkan/screen.h"

DECLARE_SHADER(gbuffer_vert_spv);
DECLARE_SHADER(gbuffer_usual_frag_spv);
DECLARE_SHADER(gbuffer_exact_frag_spv);

typedef struct vulkan_gbuffer {
    gbuffer base;
    VkExtent2D size;
    screen_shader shader;
    vulkan_resource targets[EXACT_TARGETS], depth;
} vulkan_gbuffer;

static trp_status open_targets(gbuffer *base, trp_error *err)
{
    VkFormat formats[EXACT_TARGETS] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                       VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R16G16_SFLOAT};
    vulkan_gbuffer *self = (vulkan_gbuffer *)base;
    if (!vulkan.device.features_13.dynamicRendering)
        return fail_with(err, TRP_ERR_UNSUPPORTED, "this G-buffer needs Vulkan 1.3's dynamic rendering");
    self->size = (VkExtent2D){base->width, base->height};
    for (uint32_t i = 0; i < base->target_count; i++) {
        formats[i] = base->is_exact ? VK_FORMAT_R32G32B32A32_SFLOAT : formats[i];
        self->targets[i] =
            vulkan_make_image(&vulkan.device, vulkan.commands, formats[i], self->size, VK_SAMPLE_COUNT_1_BIT);
    }
    self->depth =
        vulkan_make_image(&vulkan.device, vulkan.commands, VK_FORMAT_D32_SFLOAT, self->size, VK_SAMPLE_COUNT_1_BIT);
    const shader_text fragment =
        base->is_exact ? SHADER_TEXT(gbuffer_exact_frag_spv) : SHADER_TEXT(gbuffer_usual_frag_spv);
    self->shader = screen_shader_make(&vulkan.device,
                                      (vulkan_pipeline_desc){.spirv = {SHADER_TEXT(gbuffer_vert_spv), fragment},
                                                             .formats = formats,
                                                             .color_count = base->target_count,
                                                             .uses_depth = true},
                                      0);
    return vulkan_device_check(&vulkan.device, err);
}

static void close_targets(gbuffer *base)
{
    vulkan_gbuffer *self = (vulkan_gbuffer *)base;
    vulkan_wait();
    screen_shader_free(&vulkan.device, &self->shader);
    for (uint32_t i = 0; i < EXACT_TARGETS; i++)
        vulkan_free(&vulkan.device, &self->targets[i]);
    vulkan_free(&vulkan.device, &self->depth);
}

static void begin(const vulkan_gbuffer *self, uint32_t first_target, VkAttachmentLoadOp load)
{
    VkImageView views[EXACT_TARGETS];
    for (uint32_t i = 0; i < EXACT_TARGETS; i++)
        views[i] = self->targets[i].view;
    screen_begin(vulkan.commands, self->size, views + first_target, self->base.target_count - first_target,
                 self->depth.view, load);
}

static void clear(const gbuffer *base)
{
    if (!vulkan_works())
        return;
    begin((const vulkan_gbuffer *)base, base->first_cleared, VK_ATTACHMENT_LOAD_OP_CLEAR);
    screen_end(vulkan.commands);
}

static void fill(const gbuffer *base, trp_gpu *gpu, uint32_t surfaces, uint32_t tile_count)
{
    const vulkan_gbuffer *self = (const vulkan_gbuffer *)base;
    if (!vulkan_works())
        return;
    begin(self, 0, VK_ATTACHMENT_LOAD_OP_LOAD);
    screen_bind(&vulkan.device, vulkan.commands, &self->shader,
                &(screen_inputs){.buffer = trp_vk_buffer(gpu, surfaces)});
    vkCmdPushConstants(vulkan.commands, self->shader.inputs.pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0,
                       sizeof self->size, &self->size);
    vkCmdDraw(vulkan.commands, 4, tile_count, 0, 0);
    screen_end(vulkan.commands);
}

static void read_target(const gbuffer *base, uint32_t target, float *rgba)
{
    const vulkan_gbuffer *self = (const vulkan_gbuffer *)base;
    vulkan_read_image(self->targets[target].image, self->size, sizeof(float[4]), rgba);
}

const gbuffer_api gbuffer_vulkan = {sizeof(vulkan_gbuffer), open_targets, close_targets, clear, fill, read_target};
